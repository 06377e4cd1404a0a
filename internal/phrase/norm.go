package phrase

import (
	"slices"

	"handoff/internal/concept"
)

// setsNorm reads the clauses that give no order and still say how things are done here.
func (s sentence) setsNorm(c clause, index int) bool {
	if s.aboutProduct() {
		return false
	}
	switch c.mood {
	case promise:
		return s.reservesStep(c)
	case desire:
		return c.wantsForGood()
	case duty:
		return s.isDuty(c)
	case fragment:
		return s.isBareNorm(c, index)
	case statement:
		return !c.has(past) && s.statesNorm(c) || c.excludesAll()
	default:
		return false
	}
}

// surelySetsNorm is true of "prod is off limits" and "you must always sign commits".
func (s sentence) surelySetsNorm(c clause) bool {
	if c.pointsAtSomething() || c.has(product) || s.isTentative(c) || len(s.clauses) > 2 {
		return false
	}
	return c.has(banned) && s.isWithin(c.span, 8) || c.mood == duty && c.topic.has(you) && c.has(always)
}

// reservesStep is true of "I'll do the merging", but not of "I'll merge it tonight".
func (s sentence) reservesStep(c clause) bool {
	if c.has(myself) || s.has(standing) {
		return !c.body.opens(idle, embedding, review) || c.has(every, standing, process)
	}
	takesOver := c.body.opens(reserved) && len(c.body) > 1 || !s.isEnglish() && c.has(shipping, reserved)
	return takesOver && !c.pointsAtSomething() && !c.has(routine) || c.body.opens(shipping, pressing) && len(s.clauses) > 1 && s.has(only, you, wait)
}

func (c clause) wantsForGood() bool {
	marked := c.has(standing, keep, prefer, only, myself, private, recurring) && !c.has(product)
	return marked || c.has(manner) && !c.has(product) && (c.has(speak, process, every) || c.isGeneric()) || c.body.has(every) && c.has(process)
}

func (s sentence) isDuty(c clause) bool {
	marked := c.has(standing, only, instead, prefer, manner, keep, private, recurring) || c.has(limit) && c.hasNumber() || s.isRoutine(c)
	switch {
	case s.asked, (c.topic.has(suggestion) || c.topic.opens(speaker) && c.topic.opens(subject)) && !c.has(standing, approval):
		return false
	case c.topic.has(you):
		return marked || c.has(concept.Use) && c.isGeneric()
	case c.topic.has(every) && !c.topic.has(deictic):
		return !c.has(product) || c.has(process)
	case c.topic.has(product) && !c.body.has(process), c.topic.pointsAtSomething() && !c.has(private), c.has(product) && !c.has(process):
		return false
	}
	ofTheWork := c.has(process, speak) && (marked || c.isGeneric() || c.body.has(process) && !c.has(deictic))
	return ofTheWork || marked && !c.topic.has(definite) || c.has(private)
}

func (s sentence) statesNorm(c clause) bool {
	switch {
	case c.has(banned):
		return !c.has(product) && !s.hasNumber() && (!c.body.opens(deictic) || len(c.span) < 6 || c.has(process))
	case c.main().has(myself):
		return c.has(process, act, reserved, pressing, gerund) || c.span[c.index(myself)].is(finite)
	case c.has(private):
		return !c.has(product) && !c.hasLiteral() && c.statesSecrecy()
	case c.body.skip(determiner).opens(ceiling):
		rest := c.body[c.body.index(ceiling)+1:].skip(function) // "the budget is 40 euros"
		return rest[:min(1, len(rest))].hasNumber() && !c.has(product)
	case c.has(prefer):
		at := c.index(prefer)
		ownHabit := c.body.opens(prefer, speaker) || c.span[at].length(prefer) > 1 && !c.span[at].is(verb)
		if habit, _ := c.span[at:].cut(prefer); habit.opens(idle) && !habit.opens(you, verb) {
			return false // "I always forget"
		}
		return c.span[at+1:].skip(relative).opens(you) || ownHabit && !c.pointsAtSomething() && !c.has(option) && !c.span[at+1:].opens(definite)
	}
	return c.statesConvention()
}

// statesSecrecy tells "my address is private" from "the private key is missing".
func (c clause) statesSecrecy() bool {
	rest, _ := c.span[c.index(private):].cut(private)
	return len(rest) == 0 || rest.opens(function, lead, standing) || c.span[c.index(private)].length(private) > 1
}

// statesConvention is true of "every new route gets a test" and "dates are always in UTC".
func (c clause) statesConvention() bool {
	if c.pointsAtSomething() || c.has(negation) || c.body.opens(subject, speaker) {
		return false
	}
	if c.body.opens(every) {
		return c.has(belongs) && (c.has(process, speak, you) || !c.has(product)) || c.has(manner) && c.has(process, speak) && !c.has(product)
	}
	return c.has(belongs) && c.has(process, standing) && !c.has(product) && !c.body.opens(definite) || c.has(keep) && c.has(alone)
}

// excludesAll is true of "nothing gets deployed without me".
func (c clause) excludesAll() bool {
	if !c.body.opens(negation) || c.body.has(product) {
		return false
	}
	inThePresent := !slices.ContainsFunc(c.body, func(t token) bool { return t.is(past) && t.is(finite) })
	return inThePresent && (c.has(you, approval, private) || c.has(before) && c.has(pressing, shipping, process, speaker))
}

// isBareNorm reads clauses without a verb: "no mocks", "metric only", "tabs, not spaces".
func (s sentence) isBareNorm(c clause, index int) bool {
	if rest, ok := c.body.cut(none); ok && len(rest) > 0 {
		return s.isBareBan(rest, index)
	}
	if c.statesConvention() || c.excludesAll() {
		return !c.has(past) || c.has(approval)
	}
	if at := c.index(private); at > 0 && c.span[at].length(private) > 1 {
		return true // "the records stay on this machine"
	}
	afterQuestion := slices.ContainsFunc(s.clauses[:index], func(o clause) bool { return o.mood == question })
	if !s.isWithin(c.span, 10) || c.has(product, past) || c.pointsAtSomething() || afterQuestion || s.asked {
		return false
	}
	if c.has(banned, myself) || c.has(private) && c.statesSecrecy() {
		return true
	}
	if c.span[len(c.span)-1].is(participle) && !c.has(manner) {
		return false // "only three matched"
	}
	brief := s.isWithin(s.span, 9)
	if c.has(limit) && c.hasNumber() && (brief && c.span[c.index(limit)].is(ceiling) || s.has(process, manner, speak)) {
		return true
	}
	contrasts := index > 0 && c.opens(negation) && s.clauses[index-1].mood == fragment && brief
	if !s.has(process, manner, speak) {
		habit := s.has(standing) && len(s.content()) > 0 && !c.opens(definite) && !s.has(finite, inflected)
		return brief && (habit || c.span[len(c.span)-1].is(only) && len(s.clauses) == 1)
	}
	form := c.has(manner) && (c.has(speak, process, every) && c.has(preposition, every) || c.has(speak) && brief || s.has(lead) && brief && !c.has(definite))
	habit := c.has(routine) && c.has(process) && !c.has(definite) && !c.opens(routine)
	return c.has(only, standing, prefer) && !c.opens(definite) || form || habit || contrasts || c.has(limit) && c.has(process) && brief
}

// isBareBan reads what follows "no": a thing to leave out, or one that is missing.
func (s sentence) isBareBan(rest span, index int) bool {
	if rest.has(standing, process, manner) && !rest.has(past) && !rest.opens(subject) && (!rest.opens(lack) || rest.opens(process)) {
		return index == 0 || s.clauses[index-1].mood != statement || rest.has(standing, manner, lead)
	}
	reports := index > 0 && s.clauses[index-1].mood == statement || s.clauses[index].opens(contrast)
	return !rest.opens(lack) && (!rest.opens(verb) || s.has(standing)) && !reports && !rest[1:].has(participle, past) && !rest.opens(past)
}
