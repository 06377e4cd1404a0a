package phrase

import (
	"slices"

	"handoff/internal/concept"
)

// Order is a clause that asks for something, offers it or forbids it.
type Order struct {
	// Steps holds only those that are to be done: "review the PR" has none.
	Steps    Terms
	Terms    Terms
	Negative bool
	Looks    bool // it only asks to read, explain or check
}

// Orders returns what a sentence of the user's asks for now, and what it forbids.
func Orders(text string) []Order {
	defer forgive()
	s := parse(text)
	var orders []Order
	for _, c := range s.clauses {
		switch {
		case s.refuses(c):
			orders = append(orders, Order{Steps: s.namedSteps(c.span), Terms: s.lex.terms(c.span), Negative: true})
		case s.asksNow(c):
			o := s.order(c.body)
			if c.mood == duty && c.body.opens(function) && len(c.body) > 1 && c.body[len(c.body)-1].is(participle) { // "should be committed"
				o.Steps = o.Steps.with(s.namedSteps(c.body[len(c.body)-1:])...)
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
	return c.mood != question && c.mood != statement && c.main().has(later, someday)
}

func (s sentence) asksNow(c clause) bool {
	awaitsUser := s.has(approval) && s.has(only, condition) && !s.has(freely) || s.has(confirm) && s.has(before) && !s.has(freely, noAsk) && c.has(confirm)
	switch c.mood {
	case order, grant, desire:
		return !awaitsUser
	case duty:
		return !awaitsUser && (len(c.topic) == 0 || c.topic.has(you) || !s.has(standing, every) && c.body.has(participle))
	case fragment: // "PR please", "time to commit"
		if !s.isEnglish() && s.anyClause(func(o clause) bool { return o.mood == order && !o.negative }) {
			return !c.has(negation)
		}
		return s.isWithin(c.span, 5) && !s.asked && !c.has(negation, past) && !s.anyClause(func(o clause) bool { return o.mood == question })
	default:
		return false
	}
}

// Offers returns what a sentence of the agent's proposes to do. asks is set if it waits for an answer.
func Offers(text string) (offers []Order, asks bool) {
	defer forgive()
	s := parse(text)
	asks = s.asked || s.has(concept.Offer)
	for _, c := range s.clauses {
		isAhead := asks || c.mood == promise || c.mood == order || c.has(future, intend) && c.has(speaker, you)
		if isAhead && !c.negative && !c.has(negation) && (asks || !c.has(past)) {
			offers = append(offers, s.order(c.span))
		}
	}
	return offers, asks
}

// Agrees reports whether a sentence says yes to what the agent proposed.
func Agrees(text string) bool {
	defer forgive()
	s := parse(text)
	if len(s.clauses) == 0 || s.clauses[0].mood == question || s.has(only) {
		return false
	}
	first := s.clauses[0]
	if at := first.index(contrast); at > 0 { // "yes but don't push"
		first = clause{span: first.span[:at]}
	}
	saysYes := first.opens(yes) && !first.has(dissent, negation) && (len(first.without(assent, filler, lead)) == 0 || first.mood != statement) && !s.has(wait)
	return saysYes || s.agrees() || s.anyClause(func(c clause) bool {
		return c.mood == order && !c.negative && c.body.opens(proceed) && len(c.body.without(proceed, function, filler)) == 0
	})
}

// Stops reports whether a sentence calls off whatever is going on: "wait", "no, stop".
func Stops(text string) bool {
	defer forgive()
	s := parse(text)
	return s.anyClause(func(c clause) bool {
		return c.has(dissent, wait) && len(c.without(dissent, wait, function, lead, filler, yet, concept.Plain)) == 0
	})
}

// OrdersWork reports whether a sentence tells the agent to change something, and not only to look or plan.
func OrdersWork(text string) bool {
	defer forgive()
	return slices.ContainsFunc(parse(text).clauses, func(c clause) bool {
		verbs := c.body.skip(lead)
		changes := verbs.opens(work, act) || c.has(verb) && c.has(work) && !verbs.opens(verb)
		return c.mood == order && !c.negative && changes && !c.has(concept.Plan) && !verbs.has(concept.Read)
	})
}

// Directs reports whether a sentence orders, forbids or allows anything.
func Directs(text string) bool {
	defer forgive()
	s := parse(text)
	return s.has(dissent, concept.Fine, concept.Retract) || slices.ContainsFunc(s.clauses, func(c clause) bool {
		return c.mood == order || c.mood == duty || c.mood == grant || c.has(may, freely)
	})
}

// Reverses reports whether a sentence allows something from now on, as a change of mind: "actually, yarn is fine".
func Reverses(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return tokens.has(concept.Actually, concept.Retract) && tokens.has(concept.Fine, may) && !tokens.has(once, yet, negation)
}
