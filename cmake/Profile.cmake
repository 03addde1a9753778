# Profile-guided optimisation of the layers that assemble. `./dev build` configures with "generate",
# runs cmake/train, and configures again with "use". Only gcc's profiles are known here.
set(ADDER_PROFILE "" CACHE STRING "Profile-guided optimisation: generate, use, or empty for none")
if(NOT ADDER_PROFILE OR NOT CMAKE_C_COMPILER_ID STREQUAL "GNU"
   OR CMAKE_C_COMPILER_VERSION VERSION_LESS 10)
  return()
endif()

if(ADDER_PROFILE STREQUAL "generate")
  set(flags -fprofile-generate)
  target_link_options(adder_base INTERFACE -fprofile-generate)
else()
  # A function that the training never ran, or that has been edited since, is optimised as usual.
  set(flags -fprofile-use -fprofile-partial-training -fprofile-correction
            -Wno-missing-profile -Wno-coverage-mismatch)
  # Left to itself, gcc would clear and copy small structs with x86's slow string instructions.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND flags -mstringop-strategy=libcall)
  endif()
endif()
foreach(layer IN ITEMS base backends asm)
  target_compile_options(adder_${layer} PRIVATE ${flags})
endforeach()
