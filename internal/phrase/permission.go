package phrase

import (
	"slices"

	"handoff/internal/concept"
)

// CitesGoAhead reports whether a permission is no more than a past "go ahead", or an inference from one.
func CitesGoAhead(text string) bool {
	defer forgive()
	s := parse(text)
	quotesAssent := slices.ContainsFunc(s.span, func(t token) bool {
		return t.kind == quoted && (IsFiller(t.text) || Classify(t.text).Kind == GoAhead)
	})
	return quotesAssent || s.has(concept.Infer) || s.has(proceed) && (s.has(concept.Said) || s.has(concept.Earlier)) && !s.has(yet) ||
		s.has(concept.Earlier) && s.has(concept.Allow) || Classify(text).Kind == GoAhead && IsFiller(text)
}

// IsBounded reports whether a permission names what it is for, or when it ends.
func IsBounded(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return tokens.hasLiteral() || tokens.has(yet, once, only) || tokens.has(concept.Today) || tokens.has(concept.Session)
}
