package phrase

import (
	"strings"

	"handoff/internal/concept"
)

// IsOneOff reports whether a sentence does no more than order a commit, push,
// merge, deployment or deletion. Said again, it could be taken for a new order.
func IsOneOff(text string) bool {
	defer forgive()
	s := parse(text)
	isOneOff := func(c clause) bool {
		// "Remove the import" is for now; "remove unused imports" may be for good.
		deletes := c.body.skip(lead).opens(concept.Delete) && (c.body.isAboutWhatIsAtHand() || c.body.has(concept.Any) || len(c.body) <= 2)
		return s.asksNow(c) && !s.refuses(c) && (len(s.order(c.body).Steps) > 0 || deletes)
	}
	saysMore := func(c clause) bool { return !isOneOff(c) && len(s.lex.terms(c.without(assent, filler)).Telling()) > 1 }
	setsAHabit := s.has(standing, recurring, only, instead, negation) || s.has(routine, before) && !s.has(deictic)
	return s.anyClause(isOneOff) && !s.anyClause(saysMore) && !setsAHabit
}

func (s span) isAboutWhatIsAtHand() bool { return s.has(definite, deictic) || s.hasLiteral() }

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
	return tokens.opens(participle, past) && !tokens.opens(verb) || strings.ContainsAny(text, "✅✓✔")
}

// Form is what a sentence does, as far as its grammar shows.
type Form uint8

// The forms.
const (
	Statement Form = iota
	Request        // an order about something at hand, such as "fix the test"
	Question
)

// FormOf returns a sentence's form and about how many words it has. One that states and also asks is a statement.
func FormOf(text string) (form Form, words int) {
	defer forgive()
	s := parse(text)
	words = len(s.without()) / s.lex.tokensPerWord()
	switch {
	case s.hasMood(statement, duty, desire, promise):
	case s.hasMood(order):
		if s.isAboutWhatIsAtHand() {
			return Request, words
		}
	case s.asked || s.hasMood(question):
		return Question, words
	}
	return Statement, words
}
