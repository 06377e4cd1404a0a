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
		return s.isScoped(c) || !c.mayDescribe && (s.isRoutine() || !proposes && (c.setsWay() || s.picksTool(c)))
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
	case c.body.consistsOf(function) && !c.body.has(deictic):
		return false
	case c.mood == duty && !c.addressesAgent():
		ofTheWork := c.has(process, irreversible, private) || !c.topic.opens(subject) && c.has(act, never, every)
		return ofTheWork && !s.asked && !c.topic.has(product)
	}
	return c.mood == order || !s.asked && (!c.has(product) || c.has(process))
}

// isScoped reports whether a word such as "always" governs the clause: in it, or alone before it.
func (s sentence) isScoped(c clause) bool {
	main := c.main()
	if at := main.index(standing); at >= 0 { // but not "rename it everywhere"
		return at < len(c.openers()) || !main[at].is(place, always) || !c.body.opens(oneOff, product)
	}
	return s.anyClause(func(o clause) bool {
		setsScene := o.inMood(fragment, dependent) || o.mood == order && o.has(you)
		return setsScene && o.has(standing) || o.mood == fragment && o.opens(recurring)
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
			byAgent := (when.opens(gerund, process, you) || !s.isEnglish()) && when.has(process, act, work, gerund, irreversible)
			if ok && (when.opens(every) && !when.has(product) || byAgent && !isOneEvent) {
				return true
			}
		}
		return false
	})
}

// setsWay is true of orders that name a state, a bound or a form: "keep it short", "only touch web/", "answer in French".
func (c clause) setsWay() bool {
	switch {
	case c.has(keep) && c.has(alone, myself, private), c.body.opens(private):
		return true
	case c.has(product) && !c.has(process, you) && (!c.has(recurring) || !c.has(speak)), len(c.body) == 0:
		return false
	case c.body.opens(keep):
		return c.isGeneric() || len(c.body) > 3 && c.has(manner, limit, every, process, speaker, preposition)
	case c.has(ensure):
		return c.has(process, manner, every, irreversible) || c.span[c.index(ensure):].has(you)
	case c.pointsAtSomething() && !c.has(process):
		return false
	}
	if c.has(prefer) || c.has(only) && c.has(process) || c.has(instead) && c.has(irreversible) {
		return true
	}
	setsForm := c.has(speak) && c.has(manner) && !c.body[1:].skip(object).opens(indefinite)
	return !c.body.opens(oneOff) && (setsForm || c.setsLimit() && c.isGeneric() || c.has(only, recurring))
}

func (c clause) setsLimit() bool { return c.has(limit) && c.hasNumber() }

// picksTool is true of "use pnpm here" and "use tabs, not spaces", but not of "use the second one".
func (s sentence) picksTool(c clause) bool {
	if !c.body.opens(concept.Use) || c.has(option, product) || c.without(here).pointsAtSomething() {
		return false
	}
	return s.has(instead, negation, manner, every) || !c.has(definite, purpose)
}

// isDuty is true of "commits must be signed", but not of "that should be enough".
func (s sentence) isDuty(c clause) bool {
	marked := c.has(standing, only, instead, prefer, manner, keep, private, recurring) || c.setsLimit() || s.isRoutine()
	if c.topic.has(you) {
		return marked || c.has(concept.Use)
	}
	return !c.topic.pointsAtSomething() && !c.topic.has(product) && (marked || c.topic.has(every) || c.has(process, speak) && c.isGeneric())
}

// statesNorm is true of "prod is off limits", "deploying is my job", "we use tabs" and "tests go in spec/".
func (c clause) statesNorm() bool {
	switch {
	case c.main().has(myself):
		return c.has(process, act, reserved, irreversible, gerund)
	case c.has(private): // but not "the private key is missing"
		return c.after(private).consistsOf(function, lead, standing)
	case c.has(product) && !c.has(process):
		return false
	case c.has(banned):
		return !c.hasNumber()
	case c.has(prefer):
		habit := c.after(prefer)
		return c.body.opens(prefer, speaker) && !habit.opens(idle, definite, deictic) || habit.skip(relative).opens(you)
	}
	return c.has(belongs) && !c.body.opens(subject, speaker, definite) && (c.body.opens(every) || c.has(process, standing))
}

// excludesAll is true of "nothing gets deployed without me".
func (c clause) excludesAll() bool {
	return c.body.opens(negation) && !c.body.has(product) && (c.has(you, approval, private) || c.has(before) && c.has(irreversible, shipping, process, speaker))
}

// isBareNorm reads clauses without a verb: "no mocks", "metric only", "tabs, not spaces".
func (s sentence) isBareNorm(c clause) bool {
	if rest, ok := c.body.cut(none); ok && len(rest) > 0 {
		followsReport := c.opens(contrast) || c.start > 0 && s.clauses[0].mood == statement && !rest.has(standing, manner, gerund)
		ofTheWork := rest.opens(process) || rest.has(process, standing) && !rest.opens(lack)
		return !followsReport && !rest.has(past) && (ofTheWork || !rest.opens(lack, verb) && !rest[1:].has(participle))
	}
	const longest, longestBrief = 10, 9 // words; more without a verb are a list or a title
	if c.has(past) || c.pointsAtSomething() || s.asked || !s.isWithin(c.span, longest) {
		return false
	}
	brief := s.isWithin(s.span, longestBrief) && !s.has(finite, product)
	ofTheWork := s.has(process, manner, speak) && !c.has(product) && !c.opens(definite)
	isMarked := c.closes(only) || c.has(manner) && s.has(speak, lead) || s.has(standing) && s.has(process, verb)
	switch {
	case c.statesNorm(), c.excludesAll(), brief && (isMarked || c.setsLimit()):
		return true
	case brief && c.opens(negation) && c.start > 0:
		return ofTheWork
	}
	return ofTheWork && (c.setsLimit() || c.has(only, standing, prefer))
}
