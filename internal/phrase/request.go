package phrase

import (
	"strings"

	"handoff/internal/concept"
)

// Order is a clause that asks for something, offers it or forbids it.
type Order struct {
	// Steps holds only those that are to be done: "review the PR" has none.
	Steps    Terms
	Terms    Terms
	Negative bool
	Looks    bool // it only asks to read, explain or check
	Waits    bool // for something that the agent cannot bring about: "merge it once Ann approves"

	words     span
	about     string // the path that an "it" stands for
	freeOrder bool   // its language does not put the verb first
}

func (s sentence) order(body span) Order {
	if main := body.upToNext(before, instead, condition); s.isEnglish() && !body.has(concept.Offer) && !body[len(main):].opens(lead) {
		body = main
	}
	verbs := body
	if !body.opens(verb) {
		verbs = body.skip(lead, adverb)
	}
	o := Order{Terms: s.lex.terms(body), words: body.spelled(), freeOrder: !s.isEnglish()}
	o.Looks = verbs.opens(concept.Read, concept.Show, concept.Plan, concept.Examine) && !verbs.opens(concept.Commit)
	o.Steps = o.stepsIn(nil)
	return o
}

// waits reports whether the span has a condition that is not the agent's to meet, as passing tests are.
func (s span) waits() bool {
	for i, t := range s {
		if rest := s[i:]; t.is(provided) && !t.is(lead, atWill, moment, hedge, concept.Offer) && len(rest) > 1 {
			return rest.has(speaker, approval) || !rest[1:].skip(determiner).opens(you, ownCheck)
		}
	}
	return false
}

// waitsAt takes a condition to bear on its own clause and on all that follow, and a clause of its own on the one before.
func (s sentence) waitsAt(i int) bool {
	for j, c := range s.clauses {
		if c.waits() && (j == i || j <= i+1 && c.mood == dependent) {
			return true
		}
	}
	return false
}

// Orders returns what a sentence of the user's asks for now, and what it forbids.
func Orders(text string) []Order {
	defer forgive()
	s := parse(text)
	var orders []Order
	for i, c := range s.clauses {
		switch {
		case s.refuses(c):
			orders = append(orders, Order{Steps: s.namedSteps(c.span), Terms: s.lex.terms(c.span), Negative: true})
		case s.asksNow(c):
			o := s.order(c.body)
			o.Waits = s.waitsAt(i)
			if first := s.clauses[0]; i > 0 && first.span[0].kind != word && len(c.body) > 1 && c.body[1].is(deictic) { // "a.go is wrong, fix it"
				o.about = strings.TrimPrefix(first.span[0].text, "@")
			}
			orders = append(orders, o)
			if at := c.index(before, instead); at > 0 && s.isEnglish() && (c.span[at].text == "without" || c.span[at].is(instead)) {
				orders = append(orders, Order{Steps: s.namedSteps(c.span[at:]), Negative: true})
			}
		}
	}
	return orders
}

// refuses reports whether a clause forbids a step, puts it off or keeps it for the user.
func (s sentence) refuses(c clause) bool {
	if c.prohibits() && !c.has(noAsk) || c.mood == promise || s.putsOff(c) || c.body.opens(concept.Skip) {
		return true
	}
	bareBan := c.opens(none, wait) && len(c.body) > 1 && !c.body[1:].opens(verb, finite)
	return c.mood != statement && (bareBan || c.has(myself)) || c.mood == fragment && c.opens(negation)
}

func (s sentence) putsOff(c clause) bool {
	return !c.inMood(question, statement) && c.main().has(later, someday)
}

func (s sentence) asksNow(c clause) bool {
	const longestOrder = 5 // words; a longer phrase without a verb is a title or a remark
	needsApproval := s.has(approval) && s.has(only, condition)
	asksFirst := c.has(confirm) && s.has(before) && !s.has(noAsk)
	awaitsUser := (needsApproval || asksFirst) && !s.has(freely)
	switch c.mood {
	case order, grant, desire:
		return !awaitsUser
	case duty:
		return !awaitsUser && (len(c.topic) == 0 || c.topic.has(you) || !s.has(standing, every) && c.body.has(participle))
	case fragment: // "PR please", "time to commit"
		if !s.isEnglish() && s.anyClause(clause.requests) {
			return !c.has(negation)
		}
		isSpelled := len(c.body) > 0 && (c.body[0].kind == code || isProgram(c.body[0].text))
		return (isSpelled || s.isWithin(c.span, longestOrder)) && !s.asked && !c.has(negation, past) && !s.hasMood(question)
	default:
		return false
	}
}

// Stops reports whether a sentence calls off whatever is going on: "wait", "no, stop".
func Stops(text string) bool {
	defer forgive()
	s := parse(text)
	return s.anyClause(func(c clause) bool {
		return c.has(dissent, wait) && c.consistsOf(dissent, wait, function, lead, filler, yet, concept.Plain)
	})
}

// OrdersWork reports whether a sentence tells the agent to change something, and not only to look or plan.
func OrdersWork(text string) bool {
	defer forgive()
	return parse(text).anyClause(func(c clause) bool {
		verbs := c.body.skip(lead)
		changes := verbs.opens(work, act) || c.has(verb) && c.has(work) && !verbs.opens(verb)
		return c.requests() && changes && !c.has(concept.Plan) && !verbs.has(concept.Read)
	})
}

// Directs reports whether a sentence orders, forbids or allows anything.
func Directs(text string) bool {
	defer forgive()
	s := parse(text)
	return s.has(dissent, concept.Fine, concept.Retract, may, freely) || s.hasMood(order, duty, grant)
}

// Reverses reports whether a sentence allows something from now on, as a change of mind: "actually, yarn is fine".
func Reverses(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return tokens.has(concept.Actually, concept.Retract) && tokens.has(concept.Fine, may) && !tokens.has(once, yet, negation)
}
