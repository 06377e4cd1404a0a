package phrase

import "handoff/internal/concept"

// reach returns the first and the last clause that belong with the one at i: its conditions, and the rest of its list.
func (s sentence) reach(i int) (from, to int) {
	from = i
	for from > 0 && s.isJoined(from) && s.leadsIn(s.clauses[from-1]) {
		from--
	}
	// In "commit or push only when I ask", the list comes first.
	for from > 0 && s.clauses[i].opens(alternative) && s.isJoined(from) && s.clauses[from-1].mood == order && !s.clauses[from-1].negative {
		from--
	}
	for to = i; to+1 < len(s.clauses) && (s.isJoined(to+1) || s.clauses[to+1].isCondition()); to++ {
		next := s.clauses[to+1]
		listed := next.opens(alternative) || next.continuesList(s.span) || next.opens(joiner) && !next.opens(turn, adverb) && len(next.span) <= 4
		goesOn := next.mood == fragment && (next.opens(preposition) ||
			next.hasLiteral() && len(next.span) <= 3 || next.opens(gerund, only) || next.seeksConsent())
		if !next.inherited && !next.isCondition() && !goesOn && (!listed || next.mood == statement || next.negative) {
			break
		}
	}
	return from, to
}

// leadsIn reports whether a clause only sets the scene for the next: "if it fails, …", "on main, …".
func (s sentence) leadsIn(c clause) bool {
	return c.mood == dependent || c.mood == fragment && (!c.hasLiteral() || c.opens(preposition) || !s.isEnglish())
}

func (s sentence) endsInColon(last int) bool {
	return last == len(s.clauses)-1 && s.opensList(s.clauses[last])
}

// opensList is true of "never commit:", whose objects are still to come.
func (s sentence) opensList(c clause) bool {
	end := s.offset(c) + len(c.span)
	return end < len(s.span) && s.span[end].isColon() && !c.hasLiteral() && !c.has(concept.Main)
}

func (c clause) isCondition() bool {
	rest := c.skip(joiner, negation)
	return rest.opens(condition, before, concept.Except) && !rest.opens(reason) && rest[0].text != "even"
}

// isJoined reports whether no more than a comma parts the clause at i from the one before.
func (s sentence) isJoined(i int) bool {
	previous := s.span[s.offset(s.clauses[i])-1]
	return previous.kind != pause || previous.isComma()
}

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
		case len(rest) > 1 && rest.opens(condition, before, concept.Except) && rest[1:].seeksConsent() && (i > 0 || len(rest) < len(part)):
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
		isMarker := s[i].is(condition, before, concept.Except)
		if isMarker && !s[i].is(standing, forbid, lead) && (!s[i].is(yet) || s[i].is(condition)) && !s.seeksConsent() {
			return false
		}
	}
	return true
}
