# Turns a folder into a C table of EmbeddedFile. Included, it defines adder_embed();
# run as a script, it writes the table.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(adder_embed target table folder)
    set(folder "${PROJECT_SOURCE_DIR}/${folder}")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
    string(TOLOWER "${table}" stem)
    set(output "${PROJECT_BINARY_DIR}/generated/${stem}.c")
    # The list is a dependency too, so that removing a file rebuilds the table.
    file(CONFIGURE OUTPUT "${output}.list" CONTENT "${files}")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" "-DTABLE=${table}" "-DFOLDER=${folder}" "-DOUTPUT=${output}"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${files} "${output}.list" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endfunction()
  return()
endif()

file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(index 0)
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const uint8_t file${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", {file${index}, sizeof file${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/embedded.h\"\n${arrays}"
     "const EmbeddedFile ${TABLE}[] = {\n${rows}    {NULL, {NULL, 0}},\n};\n")
