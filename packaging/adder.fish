# Completion for adder. Flags come from its --help and targets from `adder build --list`, so that
# they always match the installed program.

function __adder_offers
    set -l words (commandline -opc)
    set -l names build clean dap debug disassemble disk gen init lsp run setup test
    set -l command
    if contains -- "$words[2]" $names
        set command $words[2]
        test $command = disk; and set command $words[2..3]
    end

    switch $words[-1]
        case --platform
            string join \n chip8 schip xochip
        case --syntax
            string join \n beebasm octo
        case --diagnostics
            string join \n text json
        case --tracks
            string join \n 40 80
        case --variant
            $words[1] build --list 2>/dev/null | string replace -rf '.*:' ''
        case '*'
            if string match -q -- '-*' (commandline -ct)
                for line in ($words[1] $command --help 2>/dev/null | string match -- '  -*')
                    set -l about (string replace -r '.*  ' '' -- $line)
                    for flag in (string match -r -- '^  (?:-\S+ )+' $line | string match -ra -- '-[^ ,]+')
                        echo $flag\t$about
                    end
                end
                echo --help\t'show the help'
            else if test (count $words) = 1
                string join \n $names
            else if contains -- "$command" build clean run debug
                $words[1] build --list 2>/dev/null
            else if contains -- "$command" init disk setup; and test (count $words) = 2
                $words[1] $command --help | string replace -rf '^  ([a-z]\S*).*  (.*)' '$1\t$2'
            end
    end
end

complete -c adder -a '(__adder_offers)'
complete -c adder -n '__fish_seen_subcommand_from build clean; and not __fish_prev_arg_in -C --then' -f
