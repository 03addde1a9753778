#!/usr/bin/env bash
# Completion for adder. Flags come from its --help and targets from `adder build --list`, so that
# they always match the installed program.

# _adder_flags PROGRAM [COMMAND [ACTION]]
_adder_flags() {
    "$@" --help 2>/dev/null | awk '/^  -/ {
        for (i = 1; $i ~ /^-./; i++) { sub(/,$/, "", $i); print $i }
    }'
    echo --help
}

# The words that a command's help lists: templates, or actions.
_adder_choices() {
    "$@" --help 2>/dev/null | awk '/^  [a-z]/ { print $1 }'
}

_adder() {
    # Bash splits words at the colon of TARGET:VARIANT, so the line is split afresh.
    local line=${COMP_LINE:0:COMP_POINT} words
    read -ra words <<<"$line"
    [[ $line != *[[:space:]] ]] || words+=("")
    local count=${#words[@]} program=${words[0]/#\~/$HOME} command=() offer='' files=false
    local word=${words[count - 1]} before=${words[count - 2]}
    local commands='build clean dap debug disassemble disk gen init lsp run setup test'
    if ((count > 2)) && [[ " $commands " == *" ${words[1]} "* ]]; then
        command=("${words[1]}")
        [[ ${words[1]} != disk || $count == 3 ]] || command+=("${words[2]}")
    fi

    case $before in
    --platform) offer='chip8 schip xochip' ;;
    --syntax) offer='beebasm octo' ;;
    --diagnostics) offer='text json' ;;
    --tracks) offer='40 80' ;;
    --variant) offer=$("$program" build --list 2>/dev/null | sed -n 's/.*://p' | sort -u) ;;
    -C | -I | --then) files=true ;;
    *)
        case $word/${command[*]} in
        -*) offer=$(_adder_flags "$program" "${command[@]}") ;;
        */build | */clean) offer=$("$program" build --list 2>/dev/null) ;;
        */run | */debug) offer=$("$program" build --list 2>/dev/null) files=true ;;
        */init | */disk | */setup)
            ((count > 3)) || offer=$(_adder_choices "$program" "${command[@]}")
            ;;
        *)
            files=true
            ((count > 2)) || offer=$commands
            ;;
        esac
        ;;
    esac

    mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$word")
    [[ $word != *:* || $COMP_WORDBREAKS != *:* ]] || COMPREPLY=("${COMPREPLY[@]#*:}")
    # With nothing else to offer, bash's own completion of file names takes over.
    if $files && ((${#COMPREPLY[@]} > 0)); then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}

complete -o default -F _adder adder
