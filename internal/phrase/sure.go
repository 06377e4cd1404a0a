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
	case c.isVerblessBan(): // "no force pushes", but not the report "no commits"
		return (c.has(gerund, standing, concept.ForcePush) || s.seeksConsent()) && len(s.deeds(c.span, false)) > 0
	case c.pointsAtSomething():
		return false
	case s.asksFirst(c):
		asksUser := c.has(speaker, before, approval) || len(c.body) <= 2 || !s.isEnglish() // not "ask the reviewer"
		namesStep := s.has(before) && s.has(act, process, irreversible) && len(s.clauses) <= 3
		return c.addressesAgent() && asksUser && namesStep || s.isStandingOrder(c) || c.has(belongs) && c.has(approval)
	case c.has(banned): // "prod is off limits"
		return len(s.clauses) <= 2 && s.isWithin(c.span, shortClause) && !c.has(product)
	case c.has(keep) && c.closes(alone): // "leave the lockfile alone"
		return c.mood == order && c.has(process) && !s.has(yet)
	}
	return s.isStandingOrder(c)
}

// isTentative reports whether the clause is offered, asked about, hedged or meant for once.
func (s sentence) isTentative(c clause) bool {
	suggests := c.has(suggestion) || c.opens(joiner) && s.has(suggestion)
	asks := s.asked && (!c.has(polite) || !c.has(always, never, onward))
	return c.mayDescribe || asks || s.has(once, hedge, moment) || suggests && !s.has(always, onward) || s.skip(lead).opens(supposing)
}

// isRelayed reports whether the clause may be a tool's or someone else's. Such text follows
// a label, as in "eslint: …", or ends with the name of its check in brackets.
func (s sentence) isRelayed(c clause) bool {
	for i, t := range s.span[:c.start] {
		if t.isColon() && !s.span[:i].isOwnLabel() {
			return true
		}
	}
	end := s.last(3)
	return len(end) == 3 && end[0].text == "(" && end[2].text == ")" && !end[1].is(lead, function, standing, process)
}

// isOwnLabel is true of what users put before their own rules: "rule", "for tests", "never", "one more".
func (s span) isOwnLabel() bool {
	return s.has(concept.Rule) || s.opens(preposition) || s.leadsBans() || s.consistsOf(lead, function, standing, assent, filler, numeral)
}

func (c clause) addressesAgent() bool {
	return c.mood == order || c.topic.skip(lead).opens(you) || c.body.opens(you) || len(c.topic) == 0 && c.mood == duty
}

// isPlainBan reports whether a ban names what it is about, and is meant for longer than the request that it comes with.
func (s sentence) isPlainBan(c clause) bool {
	// Japanese ends a ban with its negation. More after it makes a remark: "… ないことがある".
	const longestEnding = 2 // characters
	if s.lex.language == "ja" && (!c.has(forbid) || c.has(past) || len(c.after(forbid).without(function, wish, finite)) > longestEnding) {
		return false
	}
	object := c.body.main()
	if s.isEnglish() {
		object = object.upToFirst(before)
	}
	namesObject := !object.consistsOf(function, act, deictic, lead, standing) || object.has(process, irreversible)
	if !object.hasLiteral() && (!namesObject || object.pointsAtSomething()) {
		return false
	}
	namesStep := object.skip(you, function).opens(act) || object.has(process) || !s.isEnglish() && object.has(act)
	// "Don't stash, rebase onto it" only steers the request.
	steers := !c.has(process) && !c.hasLiteral() && s.anyClause(clause.requests)
	return c.has(never) || s.has(always, onward, approval) || namesStep && !c.has(product) && !steers
}

// isStandingOrder is true of "always …", "from now on …" and "whenever you …". Other words of scope
// fit a single job as well: "write a Makefile for this project", "make it always retry".
func (s sentence) isStandingOrder(c clause) bool {
	ofTheProduct := c.has(product) && !s.has(process)
	endsLongRequest := c.opens(joiner) && len(s.clauses) > 3
	if !c.directs() || !c.addressesAgent() || ofTheProduct || endsLongRequest {
		return false
	}
	if !s.isEnglish() {
		return s.has(standing) && !s.has(place, past, deictic)
	}
	opening := c.first(len(c.openers()) + 1)
	if opening.has(always) {
		return !c.opens(joiner) || c.start == 0 || c.has(process, confirm, speak)
	}
	eachTime := s.anyClause(func(o clause) bool {
		at := o.index(standing)
		return at >= 0 && o.span[at].is(condition) && o.after(standing).opens(you)
	})
	fromNowOn := opening.has(onward) || s.span[:c.start].has(onward) || c.main().has(onward) && !c.has(reason) && !c.body.opens(oneOff)
	return eachTime || fromNowOn || s.clauses[len(s.clauses)-1].isOnly(always)
}
