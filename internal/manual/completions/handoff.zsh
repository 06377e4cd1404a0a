#compdef handoff
# Completion for handoff in zsh. Save it as _handoff in a folder of $fpath.

local -a lines
lines=(${(f)"$(${~words[1]} __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})
compset -P 1 '-*='

case $lines[1] in
:files) _files ;;
:folders) _files -/ ;;
*)
	lines=("${(@)lines/$'\t'/:}")
	_describe handoff lines
	;;
esac
