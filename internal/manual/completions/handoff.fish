# Completion for handoff in fish. `handoff __complete` only prints words.

function __handoff_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l flag (string match -r -- '^-[^=]*=' "$word")
    set -l value (string replace -r -- '^-[^=]*=' '' "$word")
    set -l lines (command handoff __complete $words[2..-1] "$word" 2>/dev/null)
    switch "$lines[1]"
        case :files
            set lines (__fish_complete_path "$value")
        case :folders
            set lines (__fish_complete_directories "$value")
    end
    for line in $lines
        printf '%s%s\n' "$flag" $line
    end
end

complete -c handoff -f -a '(__handoff_complete)'
