package phrase

import "strings"

// class is a part that words play. One that starts with "=" is a concept: its
// words are synonyms, across languages too.
type class string

func (c class) isConcept() bool { return strings.HasPrefix(string(c), "=") }

const (
	rewrite  class = "rewrite"
	idiom    class = "idiom"
	function class = "function"
	process  class = "process"
	forbid   class = "forbid"
	reason   class = "reason"
	filler   class = "filler"
)
