package phrase

import "handoff/internal/concept"

// mayLast reports whether a clause may say how things are done here, and not only what to do next.
// Unless isSureRail agrees, that does no more than rank the sentence, so cue words are enough.
func (s sentence) mayLast(c clause) bool {
	switch {
	case s.aboutProduct():
		return c.prohibits() && (c.has(process) || c.topic.opens(you))
	case c.prohibits():
		return s.bansSomething(c)
	case s.asksFirst(c):
		return true
	}
	switch c.mood {
	case order:
		proposes := s.asked && s.has(suggestion) && !c.has(ensure, keep) || s.has(once) || c.has(yet) && c.pointsAtSomething()
		return s.isScoped(c) || !c.shaky && (s.isRoutine() || !proposes && (c.setsWay() || s.picksTool(c)))
	case duty:
		isOwn := c.topic.opens(speaker) && c.topic.opens(subject) // "I have to leave"
		return !s.asked && !isOwn && s.isDuty(c)
	case desire:
		return !c.has(product) && c.has(standing, keep, prefer, only, myself, private, recurring, manner)
	case promise: // "I'll do the merging", but not "I'll do that tonight"
		return c.has(myself) && !c.body.opens(idle, embedding, review) || c.body.opens(reserved) && !c.pointsAtSomething()
	case statement:
		return !c.has(past) && c.statesNorm() || c.excludesAll()
	case fragment:
		return s.isBareNorm(c)
	default:
		return false
	}
}

// bansSomething is false of a bare "don't", and of what the program is not to do.
func (s sentence) bansSomething(c clause) bool {
	switch {
	case len(c.body.without(function)) == 0 && !c.body.has(deictic):
		return false
	case c.mood == duty && !c.addressesAgent():
		return !s.asked && !c.topic.has(product) && (c.has(process, pressing, private) || !c.topic.opens(subject) && c.has(act, never, every))
	}
	return c.mood == order || !s.asked && (!c.has(product) || c.has(process))
}

// isScoped reports whether a word such as "always" governs the clause: in it, or alone before it.
func (s sentence) isScoped(c clause) bool {
	main := c.main()
	if at := main.index(standing); at >= 0 { // but not "rename it everywhere"
		return at < len(c.span)-len(c.body) || !main[at].is(place, always) || !c.body.opens(oneOff, product)
	}
	return s.anyClause(func(o clause) bool {
		return o.has(standing) && (o.mood == fragment || o.mood == dependent || o.mood == order && o.has(you)) || o.mood == fragment && o.opens(recurring)
	})
}

// isRoutine is true of "run the tests before you commit" and "after each change, update the log".
func (s sentence) isRoutine() bool {
	if s.isUnspaced() { // the occasion comes before its word
		return s.has(routine) && s.has(process) && s.has(every, before) && !s.has(deictic)
	}
	return !s.has(moment) && s.anyClause(func(c clause) bool {
		for i := range c.span {
			when, ok := c.span[i:].cut(routine)
			isOneEvent := when.pointsAtSomething() || when.has(definite) && !when.has(you)
			byAgent := (when.opens(gerund, process, you) || !s.isEnglish()) && when.has(process, act, work, gerund, pressing)
			if ok && (when.opens(every) && !when.has(product) || byAgent && !isOneEvent) {
				return true
			}
		}
		return false
	})
}

// setsWay is true of orders that name a state, a bound or a form: "keep it short", "only touch web/", "answer in French".
func (c clause) setsWay() bool {
	isJob := c.body.opens(oneOff)
	switch {
	case c.has(keep) && c.has(alone, myself, private), c.body.opens(private):
		return true
	case c.has(product) && !c.has(process, you) && (!c.has(recurring) || !c.has(speak)), len(c.body) == 0:
		return false
	case c.body.opens(keep):
		return c.isGeneric() || len(c.body) > 3 && c.has(manner, limit, every, process, speaker, preposition)
	case c.has(ensure):
		return c.has(process, manner, every, pressing) || c.span[c.index(ensure):].has(you)
	case c.pointsAtSomething() && !c.has(process):
		return false
	}
	setsForm := c.has(speak) && c.has(manner) && !c.body[1:].skip(object).opens(indefinite) || c.has(limit) && c.hasNumber() && c.isGeneric()
	return c.has(prefer) || c.has(only) && (!isJob || c.has(process)) || c.has(instead) && c.has(pressing) || !isJob && (setsForm || c.has(recurring))
}

// picksTool is true of "use pnpm here" and "use tabs, not spaces", but not of "use the second one".
func (s sentence) picksTool(c clause) bool {
	if !c.body.opens(concept.Use) || c.has(option, product) || c.without(hereabouts).pointsAtSomething() {
		return false
	}
	return s.has(instead, negation, manner, every) || !c.has(definite, purpose)
}

// isDuty is true of "commits must be signed", but not of "that should be enough".
func (s sentence) isDuty(c clause) bool {
	marked := c.has(standing, only, instead, prefer, manner, keep, private, recurring) || c.has(limit) && c.hasNumber() || s.isRoutine()
	if c.topic.has(you) {
		return marked || c.has(concept.Use)
	}
	return !c.topic.pointsAtSomething() && !c.topic.has(product) && (marked || c.topic.has(every) || c.has(process, speak) && c.isGeneric())
}

// statesNorm is true of "prod is off limits", "deploying is my job", "we use tabs" and "tests go in spec/".
func (c clause) statesNorm() bool {
	switch {
	case c.main().has(myself):
		return c.has(process, act, reserved, pressing, gerund)
	case c.has(private): // but not "the private key is missing"
		rest, _ := c.span[c.index(private):].cut(private)
		return len(rest.without(function, lead, standing)) == 0
	case c.has(product) && !c.has(process):
		return false
	case c.has(banned):
		return !c.hasNumber()
	case c.has(prefer):
		habit, _ := c.span[c.index(prefer):].cut(prefer)
		return c.body.opens(prefer, speaker) && !habit.opens(idle, definite, deictic) || habit.skip(relative).opens(you)
	}
	return c.has(belongs) && !c.body.opens(subject, speaker, definite) && (c.body.opens(every) || c.has(process, standing))
}

// excludesAll is true of "nothing gets deployed without me".
func (c clause) excludesAll() bool {
	return c.body.opens(negation) && !c.body.has(product) && (c.has(you, approval, private) || c.has(before) && c.has(pressing, shipping, process, speaker))
}

// isBareNorm reads clauses without a verb: "no mocks", "metric only", "tabs, not spaces".
func (s sentence) isBareNorm(c clause) bool {
	if rest, ok := c.body.cut(none); ok && len(rest) > 0 {
		followsReport := c.opens(contrast) || s.offset(c) > 0 && s.clauses[0].mood == statement && !rest.has(standing, manner, gerund)
		ofTheWork := rest.opens(process) || rest.has(process, standing) && !rest.opens(lack)
		return !followsReport && !rest.has(past) && (ofTheWork || !rest.opens(lack, verb) && !rest[1:].has(participle))
	}
	if c.has(past) || c.pointsAtSomething() || s.asked || !s.isWithin(c.span, 10) {
		return false
	}
	brief := s.isWithin(s.span, 9) && !s.has(finite, product)
	ofTheWork := s.has(process, manner, speak) && !c.has(product) && !c.opens(definite)
	isMarked := c.span[len(c.span)-1].is(only) || c.has(manner) && s.has(speak, lead) || s.has(standing) && s.has(process, verb)
	return c.statesNorm() || c.excludesAll() || c.has(limit) && c.hasNumber() && (brief || ofTheWork) || ofTheWork && c.has(only, standing, prefer) ||
		brief && (isMarked || c.opens(negation) && s.offset(c) > 0 && ofTheWork)
}
