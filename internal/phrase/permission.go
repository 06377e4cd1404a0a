package phrase

import (
	"handoff/internal/concept"
)

// CitesGoAhead reports whether a permission is no more than a past "go ahead", or an inference from one.
func CitesGoAhead(text string) bool {
	defer forgive()
	s := parse(text)
	quotesAssent := s.anyToken(func(t token) bool {
		return t.kind == quoted && (IsFiller(t.text) || Classify(t.text).Kind == GoAhead)
	})
	reportsOne := s.has(proceed) && s.has(concept.Said, concept.Earlier) && !s.has(yet)
	looksBack := s.has(concept.Infer) || s.has(concept.Earlier) && s.has(concept.Allow)
	return quotesAssent || reportsOne || looksBack || IsFiller(text) && Classify(text).Kind == GoAhead
}

// IsBounded reports whether a permission names what it is for, or when it ends.
func IsBounded(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return tokens.hasLiteral() || tokens.has(yet, once, only, concept.Today, concept.Session)
}
