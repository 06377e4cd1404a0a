package phrase

// grants reports whether the clause lets the agent take a step on its own.
func (s sentence) grants(c clause) bool {
	if c.has(noAsk) && s.waivesAsking(c) {
		return true
	}
	if c.requests() { // "commit as you go without asking"
		unasked := c.has(freely) && c.has(confirm, approval) && c.has(before) && c.has(act) && !c.body.opens(confirm)
		return (unasked || c.leavesOccasionOpen()) && !s.has(negation, forbid)
	}
	restricted := s.has(once) || s.has(approval) && s.has(only, before) && !s.has(freely)
	if c.mood != grant || c.body.skip(standing, lead, you).opens(idle) || s.aboutProduct() || restricted {
		return false
	}
	// "So you can mirror a repo" and "yes, you can push it" grant nothing that lasts.
	explains := c.span[0].text == "so" || c.topic.has(finite, lead)
	isForNow := s.has(assent, proceed) || c.body.first(2).has(deictic)
	return s.has(freely, standing) || c.has(act, process, verb) && !explains && !isForNow
}

// leavesOccasionOpen tells "restart it whenever you need to" from "whenever you need a key, ask me".
func (c clause) leavesOccasionOpen() bool {
	return c.index(atWill) > 0 && !c.has(confirm) && c.after(atWill).consistsOf(function)
}

// waivesAsking tells "don't ask before each commit" from "don't ask me questions" and "never ask for my keys".
func (s sentence) waivesAsking(c clause) bool {
	rest := c.after(noAsk)
	ofQuestions := rest.has(inquiry) && !rest.has(act, shipping)
	ofSecrets := c.has(never) && rest.has(process, private) && !rest.has(before)
	return !s.isEnglish() || !ofQuestions && !ofSecrets && !rest.has(product) && !s.aboutProduct()
}

func (s sentence) surelyGrants(c clause) bool {
	if c.has(noAsk) {
		return s.has(act, process) && !s.asked && (c.has(speaker, before, you) || len(s.clauses) <= 2 || !s.isEnglish())
	}
	// "You can always …" points to a way out more often than it gives leave.
	lasting := s.has(freely, noAsk) || s.has(standing) && !c.body.opens(always)
	return (c.mood == grant && lasting || c.leavesOccasionOpen()) && !s.has(once) && !s.asked
}

// defers reports whether the clause puts a piece of work off.
func (s sentence) defers(c clause) bool {
	switch {
	case c.body.opens(idle) && c.has(forbid) && c.has(yet): // "don't worry about the docs for now"
		return true
	case !c.has(later), s.isEnglish() && (c.prohibits() || c.body.opens(none)), s.aboutProduct():
		return false
	case c.mood == statement: // "we will add it later", "the theme can wait"
		return c.has(you) && c.has(future) || c.span[c.index(later)].is(finite)
	}
	return !c.inMood(duty, desire) && !c.without(later).has(standing)
}

// surelyDefers needs a short, direct clause: in a long one "later" is as often about the program.
func (s sentence) surelyDefers(c clause) bool {
	const longest, longestVerbless, mostClauses = 12, 7, 3
	at := c.index(later)
	isShort := s.isWithin(c.span, longest) && len(s.clauses) <= mostClauses
	if at < 0 || s.asked || c.mood == statement || !isShort {
		return false
	}
	if c.mood == fragment && (!s.isWithin(c.span, longestVerbless) || c.consistsOf(later, function, hedge)) {
		return false
	}
	// "Send it tomorrow" may be an order like any other.
	onlyATime := c.span[at].is(someday) && !c.has(keep, you, suggestion)
	return !onlyATime && !s.consistsOf(function, lead, assent, proceed, filler, idiom, later, yet, deictic, intend, hedge)
}

// holds reports whether the clause stops the work, or a step of it, until the user's word.
func (s sentence) holds(c clause) bool {
	switch {
	case s.has(standing) && !s.has(yet), s.has(never, always), s.aboutProduct():
		return false
	case c.has(wait) && c.inMood(order, fragment):
		eachTime := c.has(approval) && s.has(before) && !s.has(yet) && s.has(irreversible, shipping) // "wait for my OK before you deploy"
		stopsWork := c.span[c.index(wait)].is(dissent, only, lead) && c.has(work, act, process, gerund)
		isBare := len(c.span) <= 3 && !c.has(dissent) // "hold off, please"
		return !c.negative && !eachTime && (c.has(approval, confirm, myself, speaker) || stopsWork || isBare)
	case c.prohibits():
		return c.mood != duty && (s.has(yet) && !s.needsWordEachTime(c) || c.body.isAllWork())
	case c.isVerblessBan():
		namesWork := c.body.after(none).opens(work, shipping) || !s.isEnglish() && c.has(work, process)
		return c.has(yet) && namesWork && !s.needsWordEachTime(c)
	}
	// "Show me the plan before you implement it."
	at := s.index(before)
	if at < 0 || !s.asksFirst(c) {
		return false
	}
	step := s.span[at+1:].upToPause().without(function, subject, approval)
	if len(step) == 0 {
		return !s.has(every, irreversible, shipping) && !s.hasMood(dependent)
	}
	return step.consistsOf(work)
}

// needsWordEachTime is true of "delete no mail until I confirm": it bans a sort
// of step, so one go-ahead does not end it.
func (s sentence) needsWordEachTime(c clause) bool {
	step := c.body
	if s.isEnglish() {
		step = step.upToFirst(yet, before)
	}
	return s.has(approval) && !step.pointsAtSomething() && !step.isAllWork() && step.has(irreversible, shipping, process, every)
}

// isAllWork reports whether the span is about the task as a whole: "do not change anything".
func (s span) isAllWork() bool {
	return s.has(work) && s.consistsOf(work, function, yet, lead, forbid, negation)
}

// asksFirst reports whether the user wants a say before a step.
func (s sentence) asksFirst(c clause) bool {
	switch {
	case s.aboutProduct(), c.mood == promise:
		return false
	case c.mood == desire:
		return s.has(before) && (c.has(approval, confirm) || c.body.skip(function).opens(review))
	case c.mood == statement:
		narrates := c.body.opens(subject) || c.has(past) || c.has(future) && !c.has(negation, only)
		return c.has(approval) && (c.has(belongs) || !narrates && s.has(before, every, only, process, irreversible))
	case c.has(approval) && (s.has(before, only, every) || c.mood == duty || c.has(belongs)):
		return c.mood != dependent
	}
	// "Tell me" needs a time or a case in which to do it.
	inCase := s.has(before, standing, doubt) || s.anyClause(func(o clause) bool { return o.mood == dependent && (o.has(you, every, process) || !s.isEnglish()) })
	isForNow := c.main().has(product) && !c.has(speaker) || s.has(moment) && !s.has(work)
	return (c.directs() || c.mood == fragment) && c.has(confirm) && inCase && !isForNow
}

// agrees reports whether the sentence says yes, and does not take it back.
func (s sentence) agrees() bool {
	if len(s.clauses) == 0 || s.clauses[0].mood == question || s.has(dissent, negation) {
		return false
	}
	bare := s.consistsOf(assent, proceed, filler, function, lead)
	if !s.opens(assent) && !s.skip(lead).opens(assent, proceed) {
		return bare && s.has(proceed)
	}
	return bare || s.has(proceed) || s.has(yes) && s.hasMood(order)
}
