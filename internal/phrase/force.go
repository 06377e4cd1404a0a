package phrase

import (
	"strings"

	"handoff/internal/concept"
)

// Force is how strongly, and for how long, a sentence binds.
type Force struct {
	Forbids   bool // it has a negation or a ban
	Hedged    bool // "where possible", "prefers"
	Excepted  bool // "unless", "without asking"
	Lasting   bool // "always", "never", "from now on"
	Temporary bool // "yet", "for now", "this time"
	Deferred  bool // "later"
}

// ForceOf reads the force of a sentence, whoever speaks it.
func ForceOf(text string) Force {
	defer forgive()
	tokens, _ := read(text)
	return tokens.force()
}

func (s span) force() Force {
	bareBan := s.has(none) && !s.has(concept.Without) || s.has(keep) && s[s.index(keep):].has(alone)
	return Force{
		Forbids:   s.has(forbid, negation, never, mustNot, banned, unwish) || bareBan,
		Hedged:    s.has(hedge),
		Excepted:  s.has(before, approval, concept.Except),
		Lasting:   s.has(never) || s.anyToken(func(t token) bool { return t.is(standing) && !t.is(place) }),
		Temporary: s.has(yet, once),
		Deferred:  s.has(later),
	}
}

func (m *Meaning) readForce(s span) {
	m.Force = s.force()
	m.Forbids = m.Forbids || s.has(concept.Ban)
	m.Absolute = s.isAbsolute()
	m.Prefers = m.Hedged && !s.anyToken(func(t token) bool { return t.is(hedge) && !t.is(prefer) })
	m.Unless = s.has(concept.Except) || s.anyToken(func(t token) bool { return t.text == "without" && !t.is(standing) })
	asksUser := s.has(confirm, concept.Ask, concept.Allow, concept.Explicit)
	m.Consent = s.has(approval) || asksUser && (m.Unless || s.has(before, only, must, concept.Require))
	m.Abandons, m.Universal = s.has(concept.Abandon), s.has(concept.Any)
	m.Bounded = m.Temporary || s.has(concept.Today, concept.Session, concept.Tomorrow, concept.ThisWeek, concept.Hour)
	m.Reports = s.has(past, measured)
	m.Commands = s.has(forbid, concept.Ban) && !s.has(idle) || s.skip(lead, assent).opens(none)
	m.Exclusive, m.Limited = s.has(only), s.has(concept.Limited)
	m.Lists, m.Sparing = s.has(alternative), s.has(concept.Sparing)
	m.readPermission(s)
	binds := m.Forbids || m.Absolute || m.Consent || m.Lasting || s.has(must, only)
	m.IsRule = binds && !m.Allows
}

func (m *Meaning) readPermission(s span) {
	unasked := s.has(freely) && s.has(confirm, approval, concept.Ask, concept.Allow) || s.goesWithoutConsent()
	m.Waives = s.has(noAsk) || unasked && !m.Forbids
	restricts := m.Forbids || s.has(only, concept.Require, must, before)
	m.Authorises = m.Waives || s.has(may, concept.Allow, concept.Fine) && !restricts
	m.Allows = m.Authorises || s.has(concept.Can) && !restricts
	wasApproved := s.anyToken(func(t token) bool { return t.is(concept.Allow) && t.is(participle) })
	m.Permits = m.Authorises && (!wasApproved || s.has(concept.Fine))
	m.Standing = s.has(concept.Blanket)
	isOpenEnded := m.Lasting || s.has(concept.Blanket, atWill, freely) || s.has(concept.Allow) && s.has(concept.Can)
	m.Blanket = m.Waives || m.Allows && (isOpenEnded || s.hasStepsInGeneral())
}

// goesWithoutConsent is true of "without further review", in either order of words.
func (s span) goesWithoutConsent() bool {
	at := s.index(concept.Without)
	if at >= 0 && s[at].isCharacter() {
		const charactersBefore, charactersAfter = 4, 6 // two and three words
		return s[max(0, at-charactersBefore):min(len(s), at+charactersAfter)].has(confirm, approval, concept.Ask, concept.Allow)
	}
	return at >= 0 && s[at:].first(near).has(confirm, approval, review, concept.Ask, concept.Allow)
}

// hasStepsInGeneral tells "deploys" from "the two deploys" and "deploys 4 and 5", which are past or at hand.
func (s span) hasStepsInGeneral() bool {
	for i, t := range s {
		if !t.is(steps...) || !strings.HasSuffix(t.text, "s") {
			continue
		}
		lead := s[:i].last(2)
		for len(lead) > 0 && lead.has(concept.Allow, concept.User) { // the "the" of "the user" points at no step
			lead = lead[1:]
		}
		if !lead.has(determiner, definite, deictic) && !lead.hasNumber() && !s[i+1:].first(1).hasNumber() {
			return true
		}
	}
	return false
}

// isAbsolute is true of "must" and "never", unless they describe: "I need to", "it always fails".
func (s span) isAbsolute() bool {
	for i, t := range s {
		isOwnNeed := s[:i].closes(speaker) && t.is(must) && t.text != "must"
		describes := isOwnNeed || s[i+1:].opens(inflected, finite) && !s[i+1:].opens(verb, participle)
		if t.is(mustNot, banned, concept.Ban, concept.Insist) || t.is(never, always, must) && t.text != "should" && !describes {
			return true
		}
	}
	return false
}
