package phrase

import (
	"slices"

	"handoff/internal/concept"
)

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
	for to = i; to+1 < len(s.clauses); to++ {
		next := s.clauses[to+1]
		if s.depth(next) > s.depth(s.clauses[i]) || next.isCondition() {
			continue
		}
		listed := next.opens(alternative) || next.continuesList(s.span) || next.opens(joiner) && !next.opens(turn, adverb) && len(next.span) <= 4
		goesOn := next.mood == fragment && (next.opens(preposition, example, gerund, only) || next.hasLiteral() && len(next.span) <= 3 || next.seeksConsent())
		inList := next.inherited || (goesOn || listed && next.mood != statement) && !next.negative && !next.opens(negation)
		if !inList || !s.isJoined(to+1) || s.depth(next) < s.depth(s.clauses[i]) {
			break
		}
	}
	return from, to
}

// depth returns how many parentheses hold a clause.
func (s sentence) depth(c clause) (depth int) {
	for _, t := range s.span[:s.offset(c)] {
		switch t.text {
		case "(":
			depth++
		case ")":
			depth--
		}
	}
	return depth
}

// leadsIn reports whether a clause only sets the scene for the next: "if it fails, …", "on main, …".
func (s sentence) leadsIn(c clause) bool {
	if c.mood != fragment {
		return c.mood == dependent
	}
	isLabel := len(c.span) <= 2 && !c.hasLiteral() && s.depth(c) == 0 // "Fridays, …"
	return c.opens(preposition) || isLabel && !c.opens(participle) || !s.isEnglish()
}

func (s sentence) endsInColon(last int) bool {
	return last == len(s.clauses)-1 && s.opensList(s.clauses[last])
}

// opensList is true of "never commit:", whose objects are still to come.
func (s sentence) opensList(c clause) bool {
	end := s.offset(c) + len(c.span)
	return end < len(s.span) && s.span[end].isColon() && !s.span[end+1:].opens(forbid) && !c.hasLiteral() && !c.has(concept.Main)
}

func (c clause) isCondition() bool {
	rest := c.skip(joiner, negation)
	return rest.opens(condition, before, concept.Except) && !rest.opens(reason) && rest[0].text != "even"
}

// isJoined reports whether no more than a comma or the end of an aside parts the clause at i from the one before.
func (s sentence) isJoined(i int) bool {
	previous := s.span[s.offset(s.clauses[i])-1]
	return previous.kind != pause || previous.isComma() || previous.text == ")"
}

// between returns the ban that some clauses hold, or nothing if they only describe.
func (s sentence) between(from, to int) span {
	for i := from; i <= to; i++ {
		if s.restrains(s.clauses[i]) {
			if s.describes(i) {
				return nil
			}
			break
		}
	}
	return s.bare(s.span[s.offset(s.clauses[from]) : s.offset(s.clauses[to])+len(s.clauses[to].span)])
}

// describes reports whether the clause at i is about something other than the agent:
// "it must not push", "it is read-only, so no commits".
func (s sentence) describes(i int) bool {
	c := s.clauses[i]
	if c.mood == duty && s.isEnglish() {
		return !c.topic.has(you) && !c.body.has(participle) && (c.topic.hasLiteral() || c.topic.opens(subject))
	}
	if c.mood != fragment || !c.body.opens(none) || s.has(before) && s.seeksConsent() {
		return false
	}
	return c.has(participle) || slices.ContainsFunc(s.clauses[:i], func(earlier clause) bool {
		isLabel := earlier.mood == fragment && (earlier.has(concept.Rule, process, none) || c.hasLiteral())
		return !earlier.directs() && !isLabel
	})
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
