# A script: fills in the man page's commands from the help that the program prints, so that the two
# cannot drift apart. Takes PROGRAM, TEMPLATE, OUTPUT, VERSION and DOCDIR.

function(describe)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  set(last_help "${help}" PARENT_SCOPE)
  string(REPLACE "\\" "\\e" text "\n${help}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  string(REGEX REPLACE "\n([Uu]sage:| +) (adder [^\n]*)" "\n\\\\fB\\2\\\\fR\n.br" text "${text}")
  # An option is its flags, two spaces or more, and its meaning. Other indented lines stay as is.
  string(REGEX REPLACE "\n  (\\\\-[^ \n]*( [^ \n]+)*)  +([^\n]*)" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&\\3"
         text "${text}")
  string(REGEX REPLACE "\n            +" " " text "${text}") # a meaning's second line
  string(REGEX REPLACE "\n( [^\n]*)" "\n.nf\n\\1\n.fi" text "${text}")
  string(REGEX REPLACE "\n\n+" "\n.PP\n" text "${text}")
  string(REPLACE "\n.fi\n.nf" "" text "${text}")
  string(REPLACE ".br\n.PP" ".PP" text "${text}")
  string(REPLACE ".PP\n.TP" ".TP" text "${text}")
  string(JOIN " " title adder ${ARGN})
  set(COMMANDS "${COMMANDS}.SS ${title}${text}" PARENT_SCOPE)
endfunction()

describe()
foreach(command IN ITEMS init build clean run test debug gen setup disassemble lsp dap disk)
  describe(${command})
endforeach()
string(REGEX MATCHALL "\n  [a-z]+" actions "${last_help}")
foreach(action IN LISTS actions)
  string(STRIP "${action}" action)
  describe(disk ${action})
endforeach()

string(STRIP "${COMMANDS}" COMMANDS)
set(AT @)
configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
