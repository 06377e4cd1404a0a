package phrase

import (
	"strings"

	"handoff/internal/concept"
)

// SecondClaim returns where a sentence of a summary starts another claim, as in "…; never push" or "…, and has banned mocks", or -1.
func SecondClaim(text string) (at int) {
	const opening = 60 // bytes; enough to reach the verb
	at = -1
	defer forgive()
	for i := 1; i < len(text)-1; i++ {
		rest := text[i:]
		isJoint := strings.HasPrefix(rest, "; ") || strings.HasPrefix(rest, ", and ") || strings.HasPrefix(rest, " and ")
		if !isJoint || leavesOpen(text[:i]) {
			continue
		}
		next := englishWords(rest[:min(len(rest), opening)]).without(joiner, finite, adverb, concept.Explicit)
		followsRule := rest[0] == ';' && !next.opens(condition, concept.Except) && MeaningOf(text[:i]).binds()
		saysMore := rest[0] != ';' && next.opens(concept.Ban, concept.Insist, concept.Said) && next.opens(participle, concept.Ban)
		if followsRule || saysMore {
			return i
		}
	}
	return -1
}

// leavesOpen reports whether text ends inside a quotation, a code span or a parenthesis.
func leavesOpen(text string) bool {
	return strings.Count(text, `"`)%2 == 1 || strings.Count(text, "`")%2 == 1 || strings.Count(text, "(") > strings.Count(text, ")")
}

func (m Meaning) binds() bool { return m.IsRule || m.Allows }
