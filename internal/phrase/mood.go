package phrase

// mood is what a clause does.
type mood uint8

const (
	statement mood = iota
	fragment       // has no verb: "tabs, not spaces"
	dependent      // "if it fails", "before you push"
	question
	order   // "push it", "can you push", "do not push"
	duty    // "you must", "commits should"
	desire  // "I want"
	promise // "I will"
	grant   // "you can"
)

func (s sentence) analyse(c *clause) {
	c.body = s.afterOpeners(c.span)
	if s.isEnglish() {
		c.analyseFixedOrder()
	} else {
		c.analyseFreeOrder()
	}
}

// afterOpeners drops the words before the verb that leave the mood as it is.
func (s sentence) afterOpeners(part span) span {
	for {
		if rest, ok := part.cut(lead); ok && !part.opens(forbid) && rest.opens(forbid, ensure) {
			return rest // "please do not" holds no "please do"
		}
		afterProceed, proceeds := part.cut(proceed)
		if part.opens(forbid, polite, may, ensure, unwish, intend, none, myself) || proceeds && !afterProceed.opens(joiner) {
			return part
		}
		rest, ok := part.cut(lead, joiner, assent, standing, only, yet, proceed)
		// Some words for "not yet" hold the negation.
		if !ok || part[0].length(condition) >= len(part)-len(rest) || part.opens(yet) && !s.isEnglish() {
			return part
		}
		if part.opens(verb) && part[0].length(lead, assent) == 1 && len(rest) > 0 {
			return part // "look at the log"
		}
		part = rest
	}
}

// analyseFixedOrder reads a clause of a language in which the first words set the mood.
func (c *clause) analyseFixedOrder() {
	if rest, ok := c.body.cut(polite); ok {
		c.mood, c.body = order, rest.skip(lead, standing, only)
		if c.body.opens(forbid, negation) && !c.body.opens(ensure) {
			c.negate()
		}
		if !c.body.opens(ensure) {
			return
		}
	}
	if rest, ok := c.body.cut(ensure); ok {
		c.mood, c.body = order, rest.skip(function, standing)
		if inner := rest.skip(you, relative); inner.opens(forbid) && (len(inner) == len(rest) || rest.skip(relative).opens(you)) {
			c.body = inner
			c.negate()
		}
		return
	}
	isNounClause := c.body.opens(relative) && c.body[1:].opens(you, speaker) && c.body[1:].has(finite) // "what I earn is private"
	switch {
	case c.body.opens(asking) && c.body[0].length(asking) > c.body[0].length(forbid) && !isNounClause:
		c.mood = question
	case c.body.opens(forbid), c.dropsAuxiliary():
		c.negate()
	case c.body.opens(condition):
		c.mood = dependent
	case c.body.opens(verb, proceed, wait) && !c.isAboutItsFirstWord(), c.hasUnlistedVerb():
		c.mood = order
	default:
		c.analyseWithSubject()
	}
}

// dropsAuxiliary is true of a learner's ban: "please not delete it", "no use globals".
func (c clause) dropsAuxiliary() bool {
	return c.body.opens(negation) && len(c.body) > 2 && c.body[1].is(act) && c.body[1].is(plainVerb) && !c.body.has(finite)
}

// negate reads what follows "do not" or "never", which is an order only if the verb can be one.
func (c *clause) negate() {
	marker := c.body.first(max(1, c.body[0].length(forbid, negation, never)))
	rest := c.body[len(marker):].skip(standing, lead)
	if marker.closes(gerund) {
		rest = c.body[len(marker)-1:]
	}
	takesNoun := marker.has(verb) && !marker.has(negation) || len(marker) > 1 && marker[0].text == "hands"
	c.body, c.negative, c.mood = rest, true, order
	mayBeAnAct := rest.opens(plainVerb) || marker.has(never) && rest.opens(verb)
	forbidsNothing := rest.opens(idle) && (rest[0].length(idle) > 1 || !mayBeAnAct)
	reports := rest.opens(inflected, finite) && !rest.opens(verb) || marker.opens(none) && rest.main().has(finite)
	qualified := c.openers().closes(adverb) // "don't just agree" asks for more
	if !takesNoun && !qualified && (forbidsNothing || reports) {
		c.mood = statement
	}
}

// hasUnlistedVerb knows an imperative by its place: "always lowercase them", "watermark every photo".
func (c clause) hasUnlistedVerb() bool {
	if len(c.body) < 2 || c.body[0].kind != word || c.body.main().has(finite, must) ||
		c.body.opens(function, inflected, gerund, subject, determiner, negation, none, idle, filler, preposition, limit, every, idiom, dissent) {
		return false
	}
	rest := c.body[1:]
	hasObject := len(rest) > 1 && rest.opens(determiner, object) && !rest.opens(relative, standing)
	return hasObject || c.openers().has(always)
}

// isAboutItsFirstWord tells "commit messages are short" from "commit the fix".
func (c clause) isAboutItsFirstWord() bool {
	rest := c.body[1:].main()
	at := rest.index(finite, must, mustNot, forbid)
	takesClause := rest.opens(relative) && !rest.opens(deictic) || c.body.opens(embedding, confirm)
	if at < 0 || takesClause || c.body.opens(plainVerb) && at > 0 {
		return false
	}
	pluralObject := rest.opens(function) && rest[at].is(inflected) && !rest[at].is(function) // "count the calls"
	return at == 0 || !rest[:at].has(subject) && !pluralObject
}

// analyseWithSubject looks for the first word that gives a statement some force.
func (c *clause) analyseWithSubject() {
	for i, t := range c.body {
		rest := c.body[i:]
		switch {
		case t.is(unwish):
			if after, _ := rest.cut(unwish); rest[:len(rest)-len(after)].has(never) && after.opens(past, inflected) && !after.opens(verb) {
				return // "we never got a reply"
			}
			c.mood, c.negative = desire, true
		case t.is(mustNot):
			c.mood, c.negative = duty, true
		case t.is(may):
			c.mood = grant
			if after, _ := rest.cut(may); after.opens(negation, only) {
				c.mood, c.negative = duty, true
			}
		case t.is(must):
			c.mood, c.negative = duty, c.body[:i].opens(negation)
		case t.is(wish) && i == 0:
			c.mood = desire
		case t.is(intend) && i == 0:
			c.mood = promise
		case t.is(condition, embedding) && i > 0 && c.body[:i].has(finite), t.is(asking) && t.is(relative):
			return
		default:
			continue
		}
		c.topic = c.body[:i]
		c.body, _ = rest.cut(unwish, mustNot, may, must, wish, intend)
		return
	}
	if !c.body.has(finite) && !c.body.opens(subject) {
		c.mood = fragment
	}
}

// analyseFreeOrder reads a clause of a language in which an ending or a particle, anywhere, sets the mood.
func (c *clause) analyseFreeOrder() {
	s := c.body
	// "The report never opens" has a subject; "the folder, never touch" has a step.
	stated := s.main().has(finite, subject) || s.has(idle) || s.opens(definite) && s.has(negation, never) && !s.has(act)
	switch {
	case c.has(polite) && !c.has(may, freely):
		c.mood, c.negative = order, s.has(forbid, negation, never)
	case s.has(asking):
		c.mood = question
	case s.has(unwish):
		c.mood, c.negative = desire, true
	case s.has(noAsk):
		c.mood = grant
	case s.has(ensure):
		c.mood = order
	case s.has(forbid) && !s.has(idle):
		c.mood, c.negative = order, true
	case s.has(mustNot):
		c.mood, c.negative = duty, true
	case s.has(may) && !s.has(negation):
		c.mood = grant
	case s.opens(condition) && !s[0].isCharacter():
		c.mood = dependent
	case s.has(intend):
		c.mood = promise
	case s.has(must):
		c.mood = duty
	case s.has(wish):
		c.mood = desire
	case stated:
	case s.opens(never) && len(s) > 1 && !s.has(past):
		c.mood, c.negative = order, true
	case s.has(verb, proceed, wait):
		c.mood, c.negative = order, s.main().has(negation, never)
	default:
		c.mood = fragment
	}
}
