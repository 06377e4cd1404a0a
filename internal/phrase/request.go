package phrase

import (
	"slices"
	"strings"
)

// The terms of the steps that take work out of the worktree.
const (
	Commit    = "=commit"
	Push      = "=push"
	ForcePush = "=force-push"
	PR        = "=pr"
	Merge     = "=merge"
	Amend     = "=amend"
	Rebase    = "=rebase"
	Deploy    = "=deploy"
	Publish   = "=publish"
)

var steps = []class{Commit, Push, ForcePush, PR, Merge, Amend, Rebase, Deploy, Publish, "=stash", "=tag", "=ship"}

// isStep reports whether a term is one that [Order.Steps] may hold.
func isStep(term string) bool { return slices.Contains(steps, class(term)) }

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
	s := parse(text)
	var orders []Order
	for _, c := range s.clauses {
		switch {
		case c.negative && c.mood != statement && !c.has(noAsk), c.opens(none, wait) && c.mood != statement && len(c.body) > 1 && !c.body[1:].opens(verb, finite),
			c.has(myself) && c.mood != statement, c.mood == promise, s.putsOff(c), c.body.opens("=skip"), c.mood == fragment && c.opens(negation):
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
	s := parse(text)
	asks = s.asked || s.has("=offer")
	for _, c := range s.clauses {
		isAhead := asks || c.mood == promise || c.mood == order || c.has(future, intend) && c.has(speaker, you)
		if isAhead && !c.negative && !c.has(negation) && (asks || !c.has(past)) {
			offers = append(offers, s.order(c.span))
		}
	}
	return offers, asks
}

func (s sentence) order(body span) Order {
	if at := body[min(1, len(body)):].index(before, instead, condition); at >= 0 && s.isEnglish() && !body.has("=offer") && !body[at+1].is(lead) {
		body = body[:at+1]
	}
	verbs := body
	if !body.opens(verb) {
		verbs = body.skip(lead, adverb)
	}
	o := Order{Terms: s.lex.terms(body), Looks: verbs.opens("=read", "=show", "=plan", "=examine")}
	for i, t := range body {
		switch concept, _ := t.concept(); {
		case t.kind == code && isCommand(t.text), t.kind == name && !strings.Contains(t.text, "."): // `git push`, commit/push, /commit
			if !o.Looks {
				o.Steps = o.Steps.with(s.lex.wordTerms(t).Steps()...)
			}
		case !isStep(string(concept)):
		case !s.isEnglish() && !o.Looks, s.isEnglish() && isDone(body, i):
			o.Steps = o.Steps.with(string(concept))
		case concept == PR && verbs.opens("=change", "=create"): // "update the PR", "add it to the PR"
			o.Steps = o.Steps.with(Push)
		}
	}
	if o.Steps.Has(Push) && (o.Terms.Has("=force") || slices.ContainsFunc(body, token.forces)) {
		o.Steps = o.Steps.with(ForcePush)
	}
	if o.Steps.Has("=ship") {
		o.Steps = o.Steps.with(Push)
	}
	return o
}

func (t token) forces() bool { return t.kind != word && slices.Contains(strings.Fields(t.text), "-f") }

// isDone tells "commit it" and "make a commit" from "fix the commit message".
func isDone(body span, i int) bool {
	const reach = 6 // words from a light verb to its noun
	t, earlier := body[i], body[max(0, i-reach):i]
	_, n := t.concept()
	if object := body[min(len(body), i+n):]; object.opens(attribute) || object.skip(definite, deictic).opens(product) && t.is(Push, Merge) && !object.has(process, "=change") {
		return false
	}
	if at := slices.IndexFunc(earlier, func(t token) bool { return t.is("=create", "=cause") }); at >= 0 {
		between := earlier[min(len(earlier), at+max(1, earlier[at].length("=create"))):]
		if !between.has(preposition, relative, purpose, ensure) && !earlier[at].is(ensure) {
			return true
		}
	}
	if earlier.has(indefinite, numeral, separate) && earlier.has(preposition, "=into") && t.is(Commit, PR) && !body.opens("=read", "=examine") {
		return true // "in a separate commit"
	}
	if t.is(gerund, participle) || t.is(inflected) && !t.is(verb) {
		return i > 1 && body[i-1].is(joiner) && body[i-2].is(steps...) && isDone(body, i-2) || i > 0 && body[i-1].is(deictic) && i < 3 || body[:i].has(proceed) && len(body) < 8
	}
	return i == 0 || body[i-1].isBeforeVerb() && (!t.is(PR) || !body[i-1].is(purpose)) || body[i-1].is(steps...) && t.is(Push)
}

func (t token) isBeforeVerb() bool {
	return t.is(joiner, adverb, speaker, you, future, purpose, assent, "=force") || t.text == "git" || t.text == "us" || t.text == "go" || t.is(lead) && !t.is(verb)
}

func (s sentence) namedSteps(part span) Terms {
	if at := part[min(1, len(part)):].index(before, condition); at >= 0 && s.isEnglish() {
		part = part[:at+1]
	}
	named := s.lex.terms(part).Steps()
	if named.Has(Push) && part.means("force") {
		return Terms{ForcePush}
	}
	// "Don't commit the logs" says what goes into the commit, not that there is none.
	if at := part.index(Commit); at >= 0 && len(named) == 1 && !part.has(yet, later) && s.isEnglish() &&
		len(part[at+1:].without(function, deictic, every, standing, lead, "=plain", "=code", "=change", "=main", "=branch", oneOff, myself)) > 0 && !part.has(myself, intend) {
		return nil
	}
	return named
}

// Agrees reports whether a sentence says yes to what the agent proposed.
func Agrees(text string) bool {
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
	s := parse(text)
	return s.anyClause(func(c clause) bool {
		return c.has(dissent, wait) && len(c.without(dissent, wait, function, lead, filler, yet, "=plain")) == 0
	})
}
