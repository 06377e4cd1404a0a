package phrase

import (
	"slices"

	"handoff/internal/concept"
)

// IsOneOff reports whether a sentence does no more than order a commit, push,
// merge, deployment or deletion. Said again, it could be taken for a new order.
func IsOneOff(text string) bool {
	defer forgive()
	s := parse(text)
	isOneOff := func(c clause) bool {
		return s.asksNow(c) && !s.refuses(c) && (len(s.order(c.body).Steps) > 0 || c.body.skip(lead).opens(concept.Delete))
	}
	saysMore := func(c clause) bool { return !isOneOff(c) && len(s.lex.terms(c.without(assent, filler)).Telling()) > 1 }
	return s.anyClause(isOneOff) && !s.anyClause(saysMore)
}

// SaysSomething reports whether a message tells of the task. "ok", "commit this" and "merged" do not.
func SaysSomething(text string) bool {
	defer forgive()
	const longestBare = 120 // bytes
	if len(text) > longestBare {
		return true
	}
	tokens, lex := read(text)
	terms := lex.terms(tokens.without(assent, filler, proceed))
	isAboutAStep := len(terms.Steps()) > 0 && len(terms.Telling().Without(terms.Steps())) <= 1
	return len(terms) > 0 && !isAboutAStep && !IsFiller(text)
}

// OpensWithAnswer reports whether a message starts with a yes or a no, and so needs what came before it.
func OpensWithAnswer(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return tokens.opens(yes, dissent) && !tokens.opens(forbid)
}

// CallsOff reports whether a sentence says that something is not to be done.
func CallsOff(text string) bool {
	defer forgive()
	s := parse(text)
	return !s.asked && s.anyClause(func(c clause) bool {
		refuses := c.prohibits() || c.has(negation) && c.opens(you) && c.has(future)
		return refuses && !c.has(yet, before) || c.skip(lead, assent).opens(callOff) || c.has(concept.Abandon)
	})
}

// ReportsDone reports whether a line of a list tells of finished work, as "Moved the parser" does.
func ReportsDone(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return tokens.opens(participle, past) && !tokens.opens(verb) || slices.ContainsFunc([]rune(text), func(r rune) bool { return r == '✅' || r == '✓' || r == '✔' })
}
