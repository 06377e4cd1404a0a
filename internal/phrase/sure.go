package phrase

import "handoff/internal/concept"

// isSureRail reports whether a clause that reads as a rail can be nothing else. A sure
// rail is written to a file and guarded, so only three forms count, each said outright
// to the agent: a ban, a call to ask first, and an order that says that it stands.
func (s sentence) isSureRail(c clause) bool {
	if s.isTentative(c) || s.isRelayed(c) || s.aboutProduct() {
		return false
	}
	switch {
	case c.prohibits():
		return c.addressesAgent() && s.isPlainBan(c)
	case c.mood == fragment && c.body.opens(none): // "no force pushes", but not the report "no commits"
		return (c.has(gerund, standing, concept.ForcePush) || s.seeksConsent()) && len(s.deeds(c.span, false)) > 0
	case c.pointsAtSomething():
		return false
	case s.asksFirst(c):
		asksUser := c.has(speaker, before, approval) || len(c.body) <= 2 || !s.isEnglish() // not "ask the reviewer"
		namesStep := s.has(before) && s.has(act, process, pressing) && len(s.clauses) <= 3
		return c.addressesAgent() && asksUser && namesStep || s.isStandingOrder(c) || c.has(belongs) && c.has(approval)
	case c.has(banned): // "prod is off limits"
		return len(s.clauses) <= 2 && s.isWithin(c.span, 8) && !c.has(product)
	case c.has(keep) && c.span[len(c.span)-1].is(alone): // "leave the lockfile alone"
		return c.mood == order && c.has(process) && !s.has(yet)
	}
	return s.isStandingOrder(c)
}

// isTentative reports whether the clause is offered, asked about, hedged or meant for once.
func (s sentence) isTentative(c clause) bool {
	suggests := c.has(suggestion) || c.opens(joiner) && s.has(suggestion)
	asks := s.asked && (!c.has(polite) || !c.has(always, never, onward))
	return c.shaky || asks || s.has(once, hedge, moment) || suggests && !s.has(always, onward) || s.skip(lead).opens(supposing)
}

// isRelayed reports whether the clause may be a tool's or someone else's. Such text follows
// a label, as in "eslint: …", or ends with the name of its check in brackets.
func (s sentence) isRelayed(c clause) bool {
	for i, t := range s.span[:s.offset(c)] {
		if label := s.span[:i]; t.isColon() && !label.has(concept.Rule) && !label.opens(preposition) && !label.leadsBans() &&
			len(label.without(lead, function, standing, assent, filler, numeral)) > 0 {
			return true
		}
	}
	end := s.span[max(0, len(s.span)-3):]
	return len(end) == 3 && end[0].text == "(" && end[2].text == ")" && !end[1].is(lead, function, standing, process)
}

func (c clause) addressesAgent() bool {
	return c.mood == order || c.topic.skip(lead).opens(you) || c.body.opens(you) || len(c.topic) == 0 && c.mood == duty
}

// isPlainBan reports whether a ban names what it is about, and is meant for longer than the request that it comes with.
func (s sentence) isPlainBan(c clause) bool {
	// Japanese ends a ban with its negation. More after it makes a remark: "… ないことがある".
	if at := c.index(forbid); s.lex.language == "ja" {
		if rest, _ := c.span[max(0, at):].cut(forbid); at < 0 || c.has(past) || len(rest.without(function, wish, finite)) > 2 {
			return false
		}
	}
	object := c.body.main()
	if at := object.index(before); at > 0 && s.isEnglish() {
		object = object[:at]
	}
	namesObject := len(object.without(function, act, deictic, lead, standing)) > 0 || object.has(process, pressing)
	if !object.hasLiteral() && (!namesObject || object.pointsAtSomething()) {
		return false
	}
	namesStep := object.skip(you, function).opens(act) || object.has(process) || !s.isEnglish() && object.has(act)
	// "Don't stash, rebase onto it" only steers the request.
	steers := !c.has(process) && !c.hasLiteral() && s.anyClause(func(o clause) bool { return o.mood == order && !o.negative })
	return c.has(never) || s.has(always, onward, approval) || namesStep && !c.has(product) && !steers
}

// isStandingOrder is true of "always …", "from now on …" and "whenever you …". Other words of scope
// fit a single job as well: "write a Makefile for this project", "make it always retry".
func (s sentence) isStandingOrder(c clause) bool {
	if !c.directs() || !c.addressesAgent() || c.has(product) && !s.has(process) || c.opens(joiner) && len(s.clauses) > 3 {
		return false
	}
	if !s.isEnglish() {
		return s.has(standing) && !s.has(place, past, deictic)
	}
	opening := c.span[:len(c.span)-len(c.body)+min(1, len(c.body))]
	if opening.has(always) {
		return !c.opens(joiner) || s.offset(c) == 0 || c.has(process, confirm, speak)
	}
	eachTime := s.anyClause(func(o clause) bool {
		at := o.index(standing)
		occasion, _ := o.span[max(0, at):].cut(standing)
		return at >= 0 && o.span[at].is(condition) && occasion.opens(you)
	})
	return eachTime || opening.has(onward) || s.span[:s.offset(c)].has(onward) || s.clauses[len(s.clauses)-1].isOnly(always) ||
		c.main().has(onward) && !c.has(reason) && !c.body.opens(oneOff)
}
