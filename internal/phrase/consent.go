package phrase

// grants reports whether the clause lets the agent take a step on its own.
func (s sentence) grants(c clause) bool {
	if at := c.index(noAsk); at >= 0 && s.waivesAsking(c, at) {
		return true
	}
	if c.mood == order && !c.negative {
		// "Commit as you go without asking."
		unasked := c.has(freely) && c.has(confirm, approval) && c.has(before) && !c.body.opens(confirm)
		return (unasked && c.has(act) || s.leavesOccasionOpen(c)) && !s.has(negation, forbid)
	}
	restricted := s.has(approval) && s.has(only, before) && !s.has(freely)
	if c.mood != grant || c.body.skip(standing, lead, you).opens(idle) || s.aboutProduct() || restricted || s.has(once) {
		return false
	}
	if s.has(freely, standing) {
		return true
	}
	// "So you can mirror a repo" and "yes, you can push it" grant nothing that lasts.
	explains := c.span[0].text == "so" || c.topic.has(finite, lead)
	return !s.has(assent, proceed) && c.has(act, process, verb) && !c.has(reason) && !explains && !c.body[:min(2, len(c.body))].has(deictic)
}

// leavesOccasionOpen tells "restart it whenever you need to" from "whenever you need a key, ask me".
func (s sentence) leavesOccasionOpen(c clause) bool {
	at := c.index(atWill)
	if at <= 0 || c.has(confirm) {
		return false
	}
	rest, _ := c.span[at:].cut(atWill)
	return len(rest.without(function)) == 0
}

// waivesAsking tells "don't ask before each commit" from "don't ask me questions" and "don't ask the user twice".
func (s sentence) waivesAsking(c clause, at int) bool {
	rest, _ := c.span[at:].cut(noAsk)
	if !s.isEnglish() {
		return true
	}
	ofQuestions := rest.has(inquiry) && !rest.has(act, shipping)
	ofSecrets := c.has(never) && rest.has(process, private) && !rest.has(before) // "never ask for my keys"
	return !ofQuestions && !ofSecrets && !rest.has(product) && !s.aboutProduct()
}

func (s sentence) surelyGrants(c clause) bool {
	if c.has(noAsk) {
		return s.has(act, process) && !s.asked && (c.has(speaker, before, you) || len(s.clauses) <= 2 || !s.isEnglish())
	}
	// "You can always …" points to a way out more often than it gives leave.
	lasting := s.has(freely, noAsk) || s.has(standing) && !c.body.opens(always)
	return (c.mood == grant && lasting || s.leavesOccasionOpen(c)) && !s.has(once) && !s.asked
}

// holds reports whether the clause stops the work, or a step of it, until the user's word.
func (s sentence) holds(c clause) bool {
	lasting := s.has(standing, never) && !s.has(yet) || s.has(never, always)
	switch {
	case lasting, s.aboutProduct():
		return false
	case c.has(wait) && (c.mood == order || c.mood == fragment):
		return !c.negative && s.waitsForUser(c)
	case c.negative && c.mood != statement:
		forNow := s.has(yet) && !c.body.opens(idle) && !s.needsWordEachTime(c)
		return (c.mood == order || c.mood == desire) && (forNow || c.isAllWork())
	case c.mood == fragment && c.body.opens(none):
		rest, _ := c.body.cut(none)
		return c.has(yet) && (rest.opens(work, shipping) || !s.isEnglish() && c.has(work, process)) && !s.needsWordEachTime(c)
	}
	// "Show me the plan before you implement it."
	at := s.index(before)
	if at < 0 || !s.asksFirst(c) {
		return false
	}
	step := s.span[at+1:].upToPause().without(function, subject, approval)
	if len(step) == 0 {
		return !s.has(every, pressing, shipping) && !s.anyClause(func(o clause) bool { return o.mood == dependent })
	}
	return step.opens(work) && len(step.without(work)) == 0 || s.span[:at].has(work) && step.opens(work) && !step.has(process, every)
}

func (s sentence) waitsForUser(c clause) bool {
	if c.has(approval) && s.has(before) && !s.has(yet) && s.has(pressing, shipping) {
		return false // "wait for my OK before you deploy" holds for every deploy
	}
	bare := len(c.span) <= 3 && !c.has(dissent)
	stopsWork := c.span[c.index(wait)].is(dissent, only, lead) && c.has(work, act, process, gerund) && !c.has(product)
	return c.has(approval, confirm, myself, speaker) || bare || stopsWork
}

// needsWordEachTime is true of "delete no mail until I confirm": it bans a sort
// of step, so one go-ahead does not end it.
func (s sentence) needsWordEachTime(c clause) bool {
	if !s.has(approval) || !s.has(before) && s.isEnglish() {
		return false
	}
	step := c.body
	if at := step.index(yet, before); at > 0 && s.isEnglish() {
		step = step[:at]
	}
	return !step.pointsAtSomething() && !step.isAllWork() && step.has(pressing, shipping, process, every)
}

// isAllWork reports whether the clause is about the task as a whole: "do not change anything".
func (c clause) isAllWork() bool { return c.body.isAllWork() }

func (s span) isAllWork() bool {
	return s.has(work) && len(s.without(work, function, yet, lead, forbid, negation)) == 0
}

// asksFirst reports whether the user wants a say before a step.
func (s sentence) asksFirst(c clause) bool {
	if s.aboutProduct() {
		return false
	}
	switch c.mood {
	case order, duty, fragment:
		return c.has(confirm) && s.setsOccasion(c) || c.has(approval) && (s.has(before, only, every) || c.mood == duty || c.mood == fragment && c.has(belongs))
	case desire:
		return s.has(before) && (c.has(approval, confirm) || c.body.skip(function).opens(review))
	case grant:
		return s.has(approval) && s.has(only, before)
	case statement:
		needsIt := c.has(belongs) || !c.body.opens(subject) && !c.has(past) && (!c.has(future) || c.has(negation, only))
		return c.has(approval) && needsIt && (s.has(before, every, only) || c.has(process, belongs, gerund, pressing))
	default:
		return false
	}
}

// setsOccasion reports whether "tell me" or "ask" comes with a time or a case in which to do it.
func (s sentence) setsOccasion(c clause) bool {
	if c.main().has(product) && !c.has(speaker) || s.has(moment) && !s.has(work) {
		return false
	}
	// "If you are unsure, ask."
	inCase := s.has(doubt) || s.anyClause(func(o clause) bool {
		return o.mood == dependent && (o.has(you, every) || o.has(process) && o.isGeneric() || !s.isEnglish())
	})
	return s.has(before, standing) || inCase || c.has(instead)
}

func (s sentence) surelyAsksFirst(c clause) bool {
	direct := c.mood == order || c.mood == duty && c.topic.has(you) || c.mood == statement && c.has(belongs)
	at := s.index(before)
	namesStep := at >= 0 && (s.span[at:].has(act, process, pressing) || s.has(pressing, shipping) || !s.isEnglish() && s.has(act, process))
	asksUser := c.has(speaker, before, approval, standing) || len(c.body) <= 2 || !s.isEnglish() // not "ask the reviewer"
	return direct && asksUser && (namesStep || s.has(standing) || c.mood == statement) && !s.pointsAtSomething() && !s.isTentative(c)
}

// agrees reports whether the sentence says yes, and does not take it back.
func (s sentence) agrees() bool {
	if len(s.clauses) == 0 || s.clauses[0].mood == question || s.has(dissent, negation) {
		return false
	}
	bare := len(s.without(assent, proceed, filler, function, lead)) == 0
	if !s.opens(assent) && !s.skip(lead).opens(assent, proceed) {
		return bare && s.has(proceed)
	}
	return bare || s.has(proceed) || s.has(yes) && s.anyClause(func(c clause) bool { return c.mood == order })
}
