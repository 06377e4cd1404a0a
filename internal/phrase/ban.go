package phrase

import "handoff/internal/concept"

// readBan reads "do not …", "you must not …" and "I don't want …".
func (s sentence) readBan(c clause) Reading {
	lasting := c.has(never) || s.has(standing)
	if s.bansNothing(c, lasting) {
		return Reading{}
	}
	object := c.body.main()
	if at := object.index(before); at > 0 && s.isEnglish() {
		object = object[:at]
	}
	namesObject := len(object.without(function, act, deictic, lead, standing)) > 0 || object.has(process, pressing)
	selfContained := namesObject && !object.pointsAtSomething() || object.hasLiteral()
	namesStep := object.skip(you, function).opens(act) || object.has(process) || !s.isEnglish() && object.has(act)
	ofTheWork := namesStep && !c.has(product) && s.isOnlyAbout(c)
	needsWord := s.has(approval) || s.has(confirm) && s.has(before)
	sure := c.addressesAgent() && selfContained && !s.isTentative(c) && !s.aboutProduct() && (lasting || ofTheWork || needsWord)
	return Reading{Rail, sure}
}

func (c clause) addressesAgent() bool {
	return c.mood == order || c.topic.has(you) && !c.topic.has(condition) || c.body.opens(you) || len(c.topic) == 0 && c.mood == duty
}

// bansNothing is true of a bare "don't", and of what the program is not to do.
func (s sentence) bansNothing(c clause, lasting bool) bool {
	ofProduct := s.aboutProduct() && !c.has(process) && !c.topic.opens(you)
	if len(c.body.without(function)) == 0 && !c.body.has(deictic) || ofProduct {
		return true
	}
	switch {
	case c.mood == order:
		return c.body.opens(product) && !c.body.opens(act) && !lasting || s.asked && !s.has(polite) && len(s.clauses) == 1
	case c.addressesAgent():
		return s.asked
	case c.mood == duty:
		atHand := c.topic.pointsAtSomething() && !c.has(pressing, private) || c.topic.opens(subject) && !c.has(process, pressing, private)
		return c.topic.has(product) && !c.has(private) || atHand || s.asked || !c.has(process, act, never, private, pressing, every)
	default:
		atHand := c.body[:min(2, len(c.body))].pointsAtSomething()
		return (c.has(product) || atHand) && !c.has(process, pressing) && !lasting
	}
}

// isOnlyAbout is false where a ban is one part of a request for the moment: "don't stash, rebase onto it".
func (s sentence) isOnlyAbout(ban clause) bool {
	return ban.has(process) || ban.hasLiteral() || !s.anyClause(func(c clause) bool { return c.mood == order && !c.negative && !c.has(only) })
}

// isSureBareBan is true of "no force pushes" and "no commits without my word", and not of the report "no commits".
func (s sentence) isSureBareBan(c clause) bool {
	setsRule := c.has(gerund, standing, concept.ForcePush) || s.seeksConsent()
	return c.mood == fragment && c.body.opens(none) && setsRule && !s.isTentative(c) && len(s.deeds(c.span, false)) > 0
}
