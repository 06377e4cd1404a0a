package phrase

// defers reports whether the clause puts a piece of work off.
func (s sentence) defers(c clause) bool {
	idles := c.body.opens(idle) && !c.body.opens(subject) || !s.isEnglish() && c.has(idle)
	if idles && c.has(forbid) && c.has(yet) {
		return true // "don't worry about the docs for now"
	}
	at := c.index(later)
	if at < 0 || c.refusesDelay(at) && s.isEnglish() {
		return false
	}
	switch c.mood {
	case order, promise, grant:
		return !s.aboutProduct() && !c.without(later).has(standing)
	case fragment:
		return !s.aboutProduct() && !c.has(standing) && s.isWithin(c.span, 7)
	case statement:
		planned := c.body.opens(you) && c.body[1:].opens(future) || !s.isEnglish() && c.has(you, future)
		saidOfIt := c.span[at].is(finite) || c.span[at].length(later) > 1 && c.span[at].is(function) // "can wait", "on hold"
		return planned || saidOfIt || !c.span[at].is(someday) && c.has(finite) && !c.has(past, product) && c.span[at].length(later) > 1
	default:
		return false
	}
}

// refusesDelay is true of "don't put it off" and "no reason to defer".
func (c clause) refusesDelay(at int) bool {
	return c.negative && c.mood == order && !c.body.opens(idle) || c.body.opens(none) && !c.span[at].is(none)
}

// surelyDefers needs a short, direct clause: in a long one "later" is as often about the program.
func (s sentence) surelyDefers(c clause) bool {
	at := c.index(later)
	if at < 0 || s.asked || len(s.content()) == 0 || !s.isWithin(c.span, 12) || len(s.clauses) > 3 {
		return false
	}
	// "Send it tomorrow" and "revisit your findings" may be orders like any other.
	onlyATime := c.span[at].is(someday) && !c.has(keep, you, suggestion)
	return c.mood != statement && !onlyATime && (c.mood != fragment || len(c.without(later, function, hedge)) > 0)
}
