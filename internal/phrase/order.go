package phrase

import "handoff/internal/concept"

// readOrder tells an order that lasts from one for the moment.
func (s sentence) readOrder(c clause) Reading {
	if s.aboutProduct() || c.shaky && !c.has(standing) {
		return Reading{}
	}
	general := !c.pointsAtSomething() && !c.has(product)
	switch {
	case s.lasts(c):
		return Reading{Rail, (general || s.has(process) && !c.pointsAtSomething()) && !s.isTentative(c) && s.isStandingOrder(c)}
	case c.has(keep) && c.has(alone, myself):
		return Reading{Rail, general && !s.has(yet) && !s.isTentative(c) && c.span[len(c.span)-1].is(alone) && c.has(process)}
	case s.isRoutine(c):
		return Reading{Rail, general && s.has(every) && c.has(process) && c.has(routine) && !s.isTentative(c)}
	case s.isProposal(c):
	case s.keepsState(c), s.narrowsWork(c), s.setsForm(c), s.picksTool(c), s.coversEveryCase(c):
		return Reading{Kind: Rail}
	}
	if c.body.opens(proceed) || c.body.skip(function).opens(shipping) && s.isWithin(c.body, 8) {
		return Reading{GoAhead, true}
	}
	return Reading{}
}

// isProposal is true of "could we use a map?" and "let's keep it simple for now".
func (s sentence) isProposal(c clause) bool {
	return s.has(suggestion) && s.asked && !c.has(ensure, keep) || s.has(once) || c.has(yet) && c.pointsAtSomething()
}

// lasts reports whether a word of scope governs the clause: in it, or alone before it.
func (s sentence) lasts(c clause) bool {
	if main := c.main(); main.has(standing) {
		at := main.index(standing)
		// In "add a test so it holds in future", the scope belongs to the purpose.
		ofPurpose := s.isEnglish() && main[:at].has(reason)
		opening := at < len(c.span)-len(c.body)
		oneEdit := main[at].is(place) && c.body.opens(oneOff)
		toAgent := c.has(process, you) || !c.body.opens(product) && (opening || !main[at].is(always, place) && !c.body.opens(oneOff))
		return !ofPurpose && !oneEdit && (toAgent || !c.has(product))
	}
	return s.anyClause(func(o clause) bool {
		if !o.has(standing) {
			return false
		}
		alone := o.mood == fragment && len(o.without(standing, lead, function, assent, hedge)) <= 1
		return alone || o.mood == dependent || o.mood == order && o.span[o.index(standing)].is(condition) && o.has(you, speaker)
	})
}

// isStandingOrder is true of "always …" and "from now on …", but not of "rename it everywhere" or "always write "x" to it".
func (s sentence) isStandingOrder(c clause) bool {
	at := s.index(standing)
	afterRequest := c.opens(joiner) && s.span[at].is(always) && !c.has(process, confirm, speak) || c.opens(joiner) && len(s.clauses) > 3
	return !s.span[at].is(place) && !afterRequest && (c.has(act, process, speak, verb) || !s.isEnglish())
}

// isRoutine is true of "run the tests before you commit" and "after each change, update the log".
func (s sentence) isRoutine(c clause) bool {
	if c.has(product) && !s.has(you, process) && (!s.has(recurring) || c.body.opens(product, oneOff)) || s.has(moment) {
		return false
	}
	if s.isUnspaced() {
		return s.has(routine) && s.has(process) && s.has(every, before) && !s.has(deictic)
	}
	if first := s.clauses[0]; first.mood == fragment && first.opens(recurring) && len(first.span) <= 3 {
		return true // "every Friday, …"
	}
	for i, t := range s.span {
		if occasion, ok := s.span[i:].cut(routine); ok && s.recurs(occasion.upToPause(), t) {
			return true
		}
	}
	return false
}

// recurs reports whether what follows "before" or "when" is a sort of occasion, not one event.
func (s sentence) recurs(occasion span, opener token) bool {
	if s.isEnglish() {
		for _, c := range s.clauses { // the order may follow without a comma
			if at := cap(occasion) - cap(c.span); at > 0 && at < len(occasion) {
				occasion = occasion[:at]
			}
		}
	}
	if occasion.opens(every) {
		return !occasion.has(product) || occasion.has(you)
	}
	if occasion.pointsAtSomething() || occasion.has(past) || occasion.has(definite) && !occasion.has(you) {
		return false
	}
	if !s.isEnglish() {
		return occasion.has(process, act, work)
	}
	byAgent := occasion.opens(gerund, process) || occasion.opens(you) && occasion[1:].opens(verb)
	indefinite := occasion.has(every, determiner) && !occasion.has(definite)
	return byAgent && (occasion.has(process, act, work, gerund, pressing) || indefinite) || opener.text == "per" && len(occasion) > 0 && s.hasNumber()
}

// keepsState is true of "keep answers short" and "leave my name out".
func (s sentence) keepsState(c clause) bool {
	if c.has(private) && (c.has(keep) || c.body.opens(private) || c.has(prefer)) {
		return !c.has(product) || c.has(keep, every)
	}
	if !s.isEnglish() {
		return c.has(keep) && s.has(manner, limit, process, private)
	}
	if !c.body.opens(keep) || c.body[1:].opens(gerund) && !c.body[1:].opens(every, process) {
		return false
	}
	if c.body[1:].opens(definite) && len(c.body) <= 3 {
		return false // "keep the change" names no state
	}
	qualified := c.has(manner, limit, every, process, speaker)
	return qualified && (!c.has(product) || c.has(limit, process)) || c.isGeneric() && !c.has(product) || c.has(preposition) && !c.has(product, deictic)
}

// narrowsWork is true of "only touch the parser" and "make sure the tests pass".
func (s sentence) narrowsWork(c clause) bool {
	atHand := c.pointsAtSomething() && !c.has(process)
	switch {
	case c.has(prefer):
		return !atHand && !c.has(product) || c.has(process)
	case c.has(product):
		return false
	case c.has(only):
		return (c.has(act, process, pressing) || c.body.opens(speak, plainVerb)) && !atHand && !c.body.opens(oneOff)
	case c.has(instead) && c.has(pressing):
		return !c.span[:c.index(instead)].pointsAtSomething() && !c.has(definite, option) || c.has(gerund) && !c.body[1:].opens(determiner, object)
	case c.has(ensure):
		return c.has(process, manner, every) || c.has(negation) && c.has(pressing) || c.span[c.index(ensure):].has(you) && !c.has(suggestion)
	}
	return false
}

// setsForm is true of "answer in French" and "write at most 200 words".
func (s sentence) setsForm(c clause) bool {
	if c.has(product) || c.pointsAtSomething() || len(c.body) == 0 {
		return false
	}
	what := c.body[1:].skip(object)
	if c.body.opens(oneOff) { // "show amounts in euros", but not "convert the amounts to euros"
		return what.opens(speak) && what.has(manner) && what.has(preposition)
	}
	if what.opens(indefinite) && !what.has(every) {
		return false // "write a short note"
	}
	bounded := c.has(limit) && c.hasNumber() && c.has(process, speak, keep, pressing)
	return c.has(speak) && c.has(manner) && (c.isGeneric() || c.has(every, speaker) || c.body.opens(speak)) ||
		bounded || c.has(limit) && c.hasNumber() && c.isGeneric()
}

// picksTool is true of "use pnpm here" and "use tabs, not spaces", but not of "use the second one".
func (s sentence) picksTool(c clause) bool {
	if !c.has(concept.Use) || c.has(option) || c.has(product) && !c.has(every) || s.isEnglish() && !c.body[:min(1, len(c.body))].has(concept.Use) {
		return false
	}
	if c.body.without(standing, place, hereabouts, complement).has(deictic) {
		return false
	}
	forOneJob := c.has(purpose) && !c.has(every)
	return s.has(instead, negation, manner, every) || !c.has(definite) && !forOneJob
}

// coversEveryCase is true of "cite a source for each claim" and "put new tests in spec/".
func (s sentence) coversEveryCase(c clause) bool {
	if c.body.opens(oneOff) || c.pointsAtSomething() || c.has(product, definite) && !c.has(you, recurring) {
		return false
	}
	if c.has(recurring) {
		return !c.has(product) || c.has(process, you) || c.span[c.index(recurring)+1:].opens(speak)
	}
	main := c.main()
	at := main.index(every)
	return at > 0 && !main[at-1].is(determiner) && c.has(process, speak, you) && c.has(preposition, you)
}
