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

include_directories("${PROJECT_SOURCE_DIR}")
add_compile_definitions(ADDER_VERSION="${PROJECT_VERSION}" PATH_SEPARATORS="${ADDER_SEPARATORS}")

# The library adder_NAME, from the C files of a folder, over the layers that it may include.
function(adder_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.c")
  list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")
  list(TRANSFORM ARGN PREPEND adder_)
  add_library(adder_${name} STATIC ${sources})
  target_link_libraries(adder_${name} PUBLIC ${ARGN})
endfunction()

adder_layer(base base)
adder_layer(backends backends base)
adder_layer(disk disk base)
adder_layer(macros macros disk)
adder_layer(asm asm backends macros)
adder_layer(machine machine asm)
adder_layer(output output machine)
adder_layer(project project output)
adder_layer(editor editor project)
adder_layer(host host/${ADDER_SYSTEM} base)
adder_layer(cli cli editor host)

target_link_libraries(adder_base PUBLIC ${ADDER_LIBRARIES})
target_sources(adder_host PRIVATE host/native.c host/line_editor.c)
target_compile_definitions(adder_host PRIVATE ${ADDER_SYSTEM_DEFINITIONS})
target_link_libraries(adder_host PRIVATE ${ADDER_SYSTEM_LIBRARIES})
include(cmake/LineEditor.cmake)
target_include_directories(adder_asm SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/generated")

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
  target_sources(adder_asm PRIVATE "${out}/parse.c" "${out}/parse.h" "${out}/scan.c")
  set_source_files_properties("${out}/scan.c" "${out}/parse.c" PROPERTIES COMPILE_OPTIONS
    "-Wno-unused-function;-Wno-unused-parameter;-Wno-sign-compare;-Wno-unused-but-set-variable")
endforeach()

include(cmake/Profile.cmake)

adder_embed(adder_macros LIBRARY_FILES macros/lib)
adder_embed(adder_machine BBC_SCRIPT_FILES machine/bbc/scripts)
adder_embed(adder_output PLAYER_FILES output/player)
adder_embed(adder_cli ASSET_FILES cli/assets)

add_executable(adder cli/main.c)
target_link_libraries(adder PRIVATE adder_cli)
target_link_options(adder PRIVATE ${ADDER_PROGRAM_LINK_OPTIONS})

include(cmake/Install.cmake OPTIONAL)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
