package phrase

import (
	"slices"

	"handoff/internal/concept"
)

// bans returns what the sentence forbids or reserves for the user, as far as that
// is wholly understood. "Never commit secrets" yields nothing: one word is unknown.
func (s sentence) bans() (deeds []Deed) {
	for i := 0; i < len(s.clauses); i++ {
		if !s.restrains(s.clauses[i]) {
			continue
		}
		from, to := s.banExtent(i)
		if part := s.between(from, to); !part.has(hedge) && part.isUnconditional() && !s.opensList(s.clauses[to]) {
			deeds = append(deeds, s.deeds(part, part.has(yet))...)
		}
		i = to
	}
	return deeds
}

// Grants returns what a permission allows, as far as that is wholly understood.
func Grants(text string) []Deed {
	defer forgive()
	s := parse(text)
	var part span
	for _, c := range s.clauses {
		if c.negative && !c.has(noAsk) || c.opens(contrast) {
			break
		}
		if c.mood != statement || c.has(may, noAsk) {
			part = append(append(part, c.span...), comma)
		}
	}
	return unique(s.deeds(slices.DeleteFunc(part, token.tellsTime), true))
}

// Duties returns what a sentence of an instruction file requires, as far as that is wholly understood.
func Duties(text string) []Deed {
	defer forgive()
	s := parse(text)
	if !s.has(always, must, ensure, every) || s.has(approval, confirm, hedge, only) {
		return nil
	}
	var deeds []Deed
	for _, c := range s.clauses {
		if c.directs() && !c.negative {
			deeds = append(deeds, s.deeds(c.upToFirst(routine, condition), false)...)
		}
	}
	return unique(deeds)
}

func unique(deeds []Deed) (once []Deed) {
	for _, deed := range deeds {
		if !slices.Contains(once, deed) {
			once = append(once, deed)
		}
	}
	return once
}

// restrains reports whether a clause takes a step away from the agent.
func (s sentence) restrains(c clause) bool {
	switch {
	case c.mood == question, c.mood == dependent, c.has(noAsk):
		return false
	case c.prohibits(), c.mood == fragment && c.body.opens(none, never), c.has(banned, myself), c.has(keep) && c.has(alone):
		return true
	}
	waits := c.seeksConsent() && (s.has(before, only) || c.has(approval) && c.mood == statement)
	// "Only commit when I say" has its consent in the next clause.
	return c.mood != grant && (waits || c.has(only) && s.seeksConsent())
}

func (s span) seeksConsent() bool {
	return s.has(approval, confirm, concept.Ask, concept.Allow, concept.User, concept.Explicit) || s.has(concept.Said) && s.has(speaker, you)
}
