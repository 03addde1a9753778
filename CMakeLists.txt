cmake_minimum_required(VERSION 3.20)
project(adder VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Cross-assembler and build system for the BBC Micro and CHIP-8")

option(ADDER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ADDER_FUZZ "Also build the libFuzzer targets; needs clang and ADDER_SANITIZE" OFF)
option(ADDER_STATIC "Link the optimised program statically where the libraries allow" ON)
option(ADDER_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests, if cmocka is there" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Toolchain.cmake)
include(cmake/Embed.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS base/*.c backends/*.c macros/*.c disk/*.c asm/*.c)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS
     machine/*.c output/*.c project/*.c editor/*.c host/*.c cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/cli/main\\.c$")

file(GLOB grammars CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" asm/*/parse.y)
foreach(grammar IN LISTS grammars)
  get_filename_component(folder "${grammar}" DIRECTORY)
  get_filename_component(syntax "${folder}" NAME)
  set(out "${PROJECT_BINARY_DIR}/generated/${folder}")
  file(MAKE_DIRECTORY "${out}")
  bison_target(${syntax}_parser "${grammar}" "${out}/parse.c"
               DEFINES_FILE "${out}/parse.h" COMPILE_FLAGS "-Wall -Werror")
  flex_target(${syntax}_scanner "${folder}/scan.l" "${out}/scan.c" COMPILE_FLAGS "-Cfe")
  add_flex_bison_dependency(${syntax}_scanner ${syntax}_parser)
  list(APPEND core_sources "${out}/parse.c" "${out}/parse.h" "${out}/scan.c")
  set_source_files_properties("${out}/scan.c" "${out}/parse.c" PROPERTIES COMPILE_OPTIONS
    "-Wno-unused-function;-Wno-unused-parameter;-Wno-sign-compare;-Wno-unused-but-set-variable")
endforeach()

adder_embed(LIBRARY_FILES "${PROJECT_SOURCE_DIR}/macros/lib" library_table)
adder_embed(ASSET_FILES "${PROJECT_SOURCE_DIR}/cli/assets" asset_table)
adder_embed(PLAYER_FILES "${PROJECT_SOURCE_DIR}/output/player" player_table)

# Everything below cli/: it never touches the host, so an editor can link it.
add_library(adder_core STATIC ${core_sources} "${library_table}")
target_include_directories(adder_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(adder_core SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/generated")
find_package(Threads REQUIRED)
target_link_libraries(adder_core PUBLIC ${ADDER_LIBRARIES} Threads::Threads)
target_compile_definitions(adder_core PUBLIC PATH_SEPARATORS="/")

add_library(adder_cli OBJECT ${cli_sources} "${asset_table}" "${player_table}")
target_compile_definitions(adder_cli PUBLIC ADDER_VERSION="${PROJECT_VERSION}")
target_link_libraries(adder_cli PUBLIC adder_core)
file(GLOB posix_sources CONFIGURE_DEPENDS host/posix/*.c)
set_source_files_properties(${posix_sources} PROPERTIES COMPILE_DEFINITIONS
                            "_GNU_SOURCE;_DARWIN_C_SOURCE")

add_executable(adder cli/main.c)
target_link_libraries(adder PRIVATE adder_cli)
target_link_options(adder PRIVATE ${ADDER_PROGRAM_LINK_OPTIONS})

include(cmake/Install.cmake OPTIONAL)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
