#compdef adder
# Flags come from adder's --help and targets from `adder build --list`, so that they always match
# the installed program.

setopt local_options extended_glob
local program=${~words[1]} line flag
local -a names=(build clean dap debug disassemble disk gen init lsp run setup test) command offers

if ((CURRENT > 2 && ${names[(Ie)$words[2]]})); then
  command=($words[2])
  [[ $words[2] == disk ]] && ((CURRENT > 3)) && command+=($words[3])
fi

case $words[CURRENT-1] in
  --platform) compadd chip8 schip xochip; return ;;
  --syntax) compadd beebasm octo; return ;;
  --diagnostics) compadd text json; return ;;
  --tracks) compadd 40 80; return ;;
  --variant) compadd -- ${${(M)${(f)"$($program build --list 2>/dev/null)"}:#*:*}#*:}; return ;;
  -C | -I) _directories; return ;;
  --then) _command_names -e; return ;;
esac

if [[ $PREFIX == -* ]]; then
  for line in ${(M)${(f)"$($program $command --help 2>/dev/null)"}:#  -*}; do
    for flag in ${=line}; do
      [[ $flag == -?* ]] || break
      offers+=("${flag%,}:${line##*  }")
    done
  done
  offers+=('--help:show the help')
  _describe option offers
  return
fi

case "$CURRENT $command" in
  '2 ') compadd -a names; _files ;;
  '3 init' | '3 disk' | '3 setup')
    for line in ${(M)${(f)"$($program $command --help 2>/dev/null)"}:#  [a-z]*}; do
      offers+=("${${=line}[1]}:${line##*  }")
    done
    _describe choice offers
    ;;
  *' build' | *' clean') compadd -- ${(f)"$($program build --list 2>/dev/null)"} ;;
  *' run' | *' debug') compadd -- ${(f)"$($program build --list 2>/dev/null)"}; _files ;;
  *) _files ;;
esac
