package phrase

import (
	"slices"
	"strings"
)

// Bans returns what a sentence forbids or reserves for the user, as far as that
// is wholly understood. "Never commit secrets" yields nothing: one word is unknown.
func Bans(text string) []Deed {
	s := parse(text)
	var deeds []Deed
	for i := 0; i < len(s.clauses); i++ {
		if c := s.clauses[i]; s.restrains(c) {
			from, to := s.reach(i)
			if s.opensList(s.clauses[to]) {
				to = len(s.clauses) - 1
			}
			if part := s.between(from, to); !part.has(hedge) && part.isUnconditional() && !s.endsInColon(to) {
				deeds = append(deeds, s.deeds(part, part.has(yet))...)
			}
			i = to
		}
	}
	return unique(deeds)
}

// Grants returns what a permission allows, as far as that is wholly understood.
func Grants(text string) []Deed {
	s := parse(text)
	var part span
	for _, c := range s.clauses {
		if c.negative && !c.has(noAsk) || c.opens(contrast) {
			break
		}
		if c.mood != statement || c.has(may, noAsk) {
			part = append(append(part, c.span...), token{kind: pause, text: ","})
		}
	}
	return unique(s.deeds(slices.DeleteFunc(part, token.tellsTime), true))
}

// Duties returns what a sentence of an instruction file requires, as far as that is wholly understood.
func Duties(text string) []Deed {
	s := parse(text)
	if !s.has(always, must, ensure, every) || s.has(approval, confirm, hedge, only) {
		return nil
	}
	var deeds []Deed
	for _, c := range s.clauses {
		if part := c.span; (c.mood == order || c.mood == duty) && !c.negative {
			if at := part.index(routine, condition); at > 0 {
				part = part[:at]
			}
			deeds = append(deeds, s.deeds(part, false)...)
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

func (t token) tellsTime() bool {
	concept, _ := t.concept()
	return isNumber(t.text) || t.is(numeral) || strings.HasSuffix(string(concept), "day") ||
		slices.Contains([]class{"=tomorrow", "=minute", "=hour", "=week", "=session", "=during", "=until"}, concept) && !t.is(function)
}

// restrains reports whether a clause takes a step away from the agent.
func (s sentence) restrains(c clause) bool {
	switch {
	case c.mood == question, c.mood == dependent, c.has(noAsk):
		return false
	case c.negative && c.mood != statement, c.mood == fragment && c.body.opens(none, never), c.has(banned, myself), c.has(keep) && c.has(alone):
		return true
	}
	// "Only commit when I say" has its consent in the next clause.
	return c.mood != grant && (c.seeksConsent() && (s.has(before, only) || c.has(approval) && c.mood == statement) || c.has(only) && s.seeksConsent())
}

func (s span) seeksConsent() bool {
	return s.has(approval, confirm) || s.means("ask") || s.means("allow") || s.means("said") && s.has(speaker, you) || s.means("user") || s.means("explicit")
}

// reach returns the first and the last clause that belong with the one at i: its conditions, and the rest of its list.
func (s sentence) reach(i int) (from, to int) {
	for from = i; from > 0 && s.isJoined(from) && (s.clauses[from-1].mood == dependent || s.clauses[from-1].mood == fragment && (!s.clauses[from-1].hasLiteral() || s.clauses[from-1].opens(preposition) || !s.isEnglish())); {
		from--
	}
	// In "commit or push only when I ask", the list comes first.
	for from > 0 && s.clauses[i].opens(alternative) && s.isJoined(from) && s.clauses[from-1].mood == order && !s.clauses[from-1].negative {
		from--
	}
	for to = i; to+1 < len(s.clauses) && (s.isJoined(to+1) || s.clauses[to+1].isCondition()); to++ {
		next := s.clauses[to+1]
		listed := next.opens(alternative) || next.continuesList(s.span) || next.opens(joiner) && !next.opens(turn, adverb) && len(next.span) <= 4
		goesOn := next.mood == fragment && (next.opens(preposition) || next.hasLiteral() && len(next.span) <= 3 || next.opens(gerund, only) || next.seeksConsent())
		if !next.inherited && !next.isCondition() && !goesOn && (!listed || next.mood == statement || next.negative) {
			break
		}
	}
	return from, to
}

func (s sentence) endsInColon(last int) bool {
	return last == len(s.clauses)-1 && s.opensList(s.clauses[last])
}

// opensList is true of "never commit:", whose objects are still to come.
func (s sentence) opensList(c clause) bool {
	end := s.offset(c) + len(c.span)
	return end < len(s.span) && strings.ContainsAny(s.span[end].text, ":：") && s.span[end].kind == pause && !c.hasLiteral() && !c.has("=main")
}

func (c clause) isCondition() bool {
	rest := c.skip(joiner, negation)
	return (rest.opens(condition, before) || rest[:min(len(rest), 1)].means("except")) && !rest.opens(reason) && rest[0].text != "even"
}

// offset returns where a clause starts in its sentence, of which it is a slice.
func (s sentence) offset(c clause) int { return cap(s.span) - cap(c.span) }

// isJoined reports whether no more than a comma parts the clause at i from the one before.
func (s sentence) isJoined(i int) bool {
	previous := s.span[s.offset(s.clauses[i])-1]
	return previous.kind != pause || previous.isComma()
}

func (t token) isComma() bool { return t.kind == pause && strings.ContainsAny(t.text, ",，、") }

// between returns the tokens of some clauses, without a reason or the words of a call for the user's consent.
func (s sentence) between(from, to int) span {
	part := s.span[s.offset(s.clauses[from]) : s.offset(s.clauses[to])+len(s.clauses[to].span)]
	if !s.isEnglish() {
		return part
	}
	var kept span
	for i := 0; i < len(part); i++ {
		rest := part[i:].upToPause()
		switch {
		case i > 0 && rest.opens(condition) && (rest.opens(reason) || rest[0].text == "even"), i > 0 && part[i].text == "even":
			return kept
		case len(rest) > 1 && (rest.opens(condition, before) || rest[:1].means("except")) && rest[1:].seeksConsent() && (i > 0 || len(rest) < len(part)):
			kept, i = append(kept, token{text: "approval", matches: []match{{approval, 1, 1}}}), i+len(rest)-1
		case part[i].text == ":":
		default:
			kept = append(kept, part[i])
		}
	}
	return kept
}

// isUnconditional reports whether a ban depends on nothing, or only on the user's consent.
func (s span) isUnconditional() bool {
	for i := 0; i < len(s); i += max(1, s[i].length(standing, yet, forbid)) {
		isMarker := s[i].is(condition, before) || s[i:i+1].means("except")
		if isMarker && !s[i].is(standing, forbid, lead) && (!s[i].is(yet) || s[i].is(condition)) && !s.seeksConsent() {
			return false
		}
	}
	return true
}
