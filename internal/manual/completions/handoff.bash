# Completion for handoff in bash. `handoff __complete` only prints words.

_handoff() {
	local words=() word line i
	# Bash makes three words of --flag=value.
	for ((i = 1; i < COMP_CWORD; i++)); do
		[[ ${COMP_WORDS[i]} == = && ${COMP_WORDS[i - 1]} == -* ]] || words+=("${COMP_WORDS[i]}")
	done
	word=${COMP_WORDS[COMP_CWORD]}
	if [[ $word == = ]]; then word=; fi

	COMPREPLY=()
	while IFS= read -r line; do
		case $line in
		:files) compopt -o default 2>/dev/null ;;
		:folders) compopt -o dirnames 2>/dev/null ;;
		*) COMPREPLY+=("${line%%$'\t'*}") ;;
		esac
	done < <("${1/#\~\//$HOME/}" __complete "${words[@]}" "$word" 2>/dev/null)
	return 0
}

# Bash 3 has no compopt, so there paths are offered wherever nothing else is.
if type compopt >/dev/null 2>&1; then
	complete -F _handoff handoff
else
	complete -o default -F _handoff handoff
fi
