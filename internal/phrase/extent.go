package phrase

import (
	"slices"

	"handoff/internal/concept"
)

// extent returns the first and the last clause that belong with the one at i: its conditions, and the rest of its list.
func (s sentence) extent(i int) (from, to int) {
	from, to = i, i
	for from > 0 && s.isJoined(from) && s.leadsIn(s.clauses[from-1]) {
		from--
	}
	// In "commit or push only when I ask", the list comes first.
	for from > 0 && s.clauses[i].opens(alternative) && s.isJoined(from) && s.clauses[from-1].requests() {
		from--
	}
	depth := s.depth(s.clauses[i])
	for _, next := range s.clauses[i+1:] {
		isRemark := s.depth(next) > depth || next.isCondition()
		if !isRemark && (s.depth(next) < depth || !s.isJoined(to+1) || !s.extendsList(next)) {
			break
		}
		to++
	}
	return from, to
}

// banExtent is like extent, but takes in all that follows "never commit:".
func (s sentence) banExtent(i int) (from, to int) {
	if from, to = s.extent(i); s.opensList(s.clauses[to]) {
		to = len(s.clauses) - 1
	}
	return from, to
}

// extendsList reports whether a clause adds to the list of the one before it.
func (s sentence) extendsList(c clause) bool {
	// In words, with the joiner; a longer clause says something of its own.
	const longestEntry, longestLiteral = 4, 3
	if c.negative || c.opens(negation) {
		return c.inherited
	}
	isShortEntry := c.opens(joiner) && !c.opens(turn, adverb) && len(c.span) <= longestEntry
	if c.opens(alternative) || c.continuesList(s.span) || isShortEntry {
		return c.mood != statement
	}
	isLiteral := c.hasLiteral() && len(c.span) <= longestLiteral
	return c.mood == fragment && (c.opens(preposition, example, gerund, only) || isLiteral || c.seeksConsent())
}

// depth returns how many parentheses hold a clause.
func (s sentence) depth(c clause) (depth int) {
	for _, t := range s.span[:c.start] {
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

// opensList is true of "never commit:", whose objects are still to come.
func (s sentence) opensList(c clause) bool {
	rest := s.span[c.end():]
	return len(rest) > 0 && rest[0].isColon() && !rest[1:].opens(forbid) && !c.hasLiteral() && !c.has(concept.Main)
}

func (s span) isCondition() bool {
	rest := s.skip(joiner, negation)
	return rest.opens(condition, before, concept.Except) && !rest.opens(reason) && rest[0].text != "even"
}

// isJoined reports whether no more than a comma or the end of an aside parts the clause at i from the one before.
func (s sentence) isJoined(i int) bool {
	previous := s.span[s.clauses[i].start-1]
	return !previous.isStop() || previous.text == ")"
}

// between returns the ban that some clauses hold, or nothing if they only describe.
func (s sentence) between(from, to int) span {
	if at := slices.IndexFunc(s.clauses[from:to+1], s.restrains); at >= 0 && s.describes(from+at) {
		return nil
	}
	return s.reduce(s.span[s.clauses[from].start:s.clauses[to].end()])
}

// describes reports whether the clause at i is about something other than the agent:
// "it must not push", "it is read-only, so no commits".
func (s sentence) describes(i int) bool {
	c := s.clauses[i]
	if c.mood == duty && s.isEnglish() {
		return !c.topic.has(you) && !c.body.has(participle) && (c.topic.hasLiteral() || c.topic.opens(subject))
	}
	if !c.isVerblessBan() || s.has(before) && s.seeksConsent() {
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
		setsNone := s[i].is(standing, forbid, lead) || s[i].is(yet) && !s[i].is(condition)
		if isMarker && !setsNone && !s.seeksConsent() {
			return false
		}
	}
	return true
}
