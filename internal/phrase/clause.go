package phrase

import (
	"slices"
	"strings"
)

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

type clause struct {
	span          // all of it
	body     span // what follows the words that set its mood
	topic    span // what precedes them
	mood     mood
	negative bool
	// inherited is set if the clause has its negation from the one before, as in "do not commit or push".
	inherited bool
	// shaky is set if it may go on with the subject of a statement, as in "they pass and do not log".
	shaky bool
}

type sentence struct {
	span
	lex     *lexicon
	clauses []clause
}

func parse(text string) sentence {
	tokens, lex := read(text)
	s := sentence{span: tokens, lex: lex}
	for _, part := range s.split() {
		c := s.analyse(part)
		if n := len(s.clauses); n > 0 {
			c.follow(s.clauses[n-1], s.span)
		}
		s.clauses = append(s.clauses, c)
	}
	if end := strings.TrimRight(text, ` "')*!.`); strings.HasSuffix(end, "?") || strings.HasSuffix(end, "？") || strings.HasPrefix(text, "¿") {
		s.markQuestion()
	}
	return s
}

// follow settles what a clause takes over from the one before it.
func (c *clause) follow(previous clause, all span) {
	joined := c.opens(joiner) && c.span[0].text != "but" && c.span[0].text != "so" && c.span[0].text != "please" && c.span[0].text != "just"
	switch {
	case c.mood != order:
	case previous.mood == order && previous.negative && !c.negative && c.continuesList(all):
		c.negative, c.inherited = true, true
	case joined && previous.mood == statement:
		c.shaky = true
	case joined && (previous.mood == promise || previous.mood == question || previous.mood == grant) && !c.negative:
		c.mood = previous.mood
	}
}

// continuesList reports whether the clause is an entry of a list that ends in "or".
func (c clause) continuesList(all span) bool {
	rest := all[cap(all)-cap(c.span):] // the clause is a slice of the sentence
	for _, t := range rest {
		if t.is(alternative) {
			return true
		}
		if t.kind == pause && t.text != "," && t.text != "、" || t.is(joiner, condition) {
			return false
		}
	}
	return false
}

// markQuestion makes a question of the last clause that says anything. "Can you …?" stays an order.
func (s sentence) markQuestion() {
	for i := len(s.clauses) - 1; i >= 0; i-- {
		c := &s.clauses[i]
		if len(c.without(assent, filler, lead)) == 0 && i > 0 {
			return // "…, ok?"
		}
		if slices.ContainsFunc(s.clauses[:i+1], func(c clause) bool { return c.has(polite) }) {
			return
		}
		wasDependent := c.mood == dependent || c.opens(joiner)
		if c.mood = question; !wasDependent {
			return
		}
	}
}

// split cuts the sentence at punctuation, and where a new order starts without any.
func (s sentence) split() []span {
	var parts []span
	start := 0
	for i := 0; i <= len(s.span); i++ {
		atPause := i == len(s.span) || s.span[i].kind == pause
		if !atPause && !s.startsClause(s.span[start:i], s.span[i:]) {
			continue
		}
		if i > start {
			parts = append(parts, s.span[start:i])
		}
		if start = i; atPause {
			start++
		}
	}
	return parts
}

func (s sentence) startsClause(sofar, rest span) bool {
	said := sofar.skip(lead, assent, joiner, standing)
	if len(said) == 0 || sofar.isOpenAtEnd() {
		return false
	}
	if after, joined := rest.cut(joiner); joined {
		after = after.skip(lead)
		return after.opens(forbid, polite, may, intend, unwish, ensure, standing, only, subject) || after.opens(verb) && len(after) > 0 && !after[1:].opens(finite)
	}
	if s.lex.language != english || sofar[len(sofar)-1].is(subject, relative, finite, must, negation, you) {
		return false
	}
	if rest.opens(intend, unwish, may) {
		return !said.opens(condition) && !sofar[len(sofar)-1].is(condition, embedding)
	}
	// "when you commit never sign", "fix the totals don't touch payments"
	after, marked := rest.cut(forbid)
	if !marked && rest[0].text == "always" {
		after, marked = rest[1:], true
	}
	fronted := said.opens(preposition) || said.opens(condition) && (said.has(you, gerund) || said.has(finite))
	return marked && after.opens(act) && (fronted || said.opens(verb, forbid, proceed) && !said.has(embedding, relative, condition))
}

// isOpenAtEnd reports whether a phrase of the span runs on past its end.
func (s span) isOpenAtEnd() bool {
	for i, t := range s {
		if i+t.length(forbid, mustNot, unwish, noAsk, wait, lead, instead, proceed, polite, may) > len(s) {
			return true
		}
	}
	return false
}

func (s sentence) analyse(part span) clause {
	c := clause{span: part, body: part}
	// Words before the verb that leave the mood as it is.
	for !c.body.opens(forbid, polite, may, ensure, unwish, intend, none, proceed) || c.body.opens(proceed) && c.body[min(len(c.body), c.body[0].length(proceed)):].opens(joiner) {
		rest, ok := c.body.cut(lead, joiner, assent, standing, only, yet, proceed)
		if !ok || c.body.opens(condition) || c.body.opens(verb) && c.body[0].length(lead, assent) == 1 && len(rest) > 0 {
			break
		}
		c.body = rest
	}
	if s.lex.language == english {
		c.analyseFixedOrder()
	} else {
		c.analyseFreeOrder()
	}
	return c
}

// analyseFixedOrder reads a clause of a language in which the first words set the mood.
func (c *clause) analyseFixedOrder() {
	if rest, ok := c.body.cut(polite); ok {
		c.mood, c.body = order, rest.skip(lead, standing, only)
		if c.body.opens(forbid, negation) {
			c.negate()
		}
		return
	}
	if rest, ok := c.body.cut(ensure); ok {
		c.mood, c.body = order, rest.skip(function, standing)
		if inner := rest.skip(you, relative); inner.opens(forbid) {
			c.body = inner
			c.negate()
		}
		return
	}
	switch {
	case c.body.opens(asking) && !c.body.opens(forbid) || c.body.opens(asking) && c.body[0].length(asking) > c.body[0].length(forbid):
		c.mood = question
	case c.body.opens(forbid):
		c.negate()
	case c.body.opens(condition):
		c.mood = dependent
	case c.body.opens(verb, proceed, wait) && !c.isAboutItsFirstWord():
		c.mood = order
	default:
		c.analyseWithSubject()
	}
}

// negate reads what follows "do not" or "never", which is an order only if the verb can be one.
func (c *clause) negate() {
	marker := c.body[:min(len(c.body), c.body[0].length(forbid, negation))]
	rest := c.body[len(marker):].skip(standing, lead)
	if last := marker[len(marker)-1]; last.is(gerund) {
		rest = c.body[len(marker)-1:]
	}
	takesNoun := marker.has(verb) && !marker.has(negation) || len(marker) > 1 && marker[0].text == "hands"
	c.body, c.negative, c.mood = rest, true, order
	switch {
	case takesNoun, len(rest) == 0:
	case rest.opens(idle), rest.opens(inflected, finite) && !rest.opens(verb), marker[0].text == "no" && rest.main().has(finite):
		c.mood = statement
	}
}

// isAboutItsFirstWord tells "commit messages are short" from "commit the fix".
func (c clause) isAboutItsFirstWord() bool {
	rest := c.body[1:].main()
	at := rest.index(finite, must, mustNot, forbid)
	if at < 0 || c.body.opens(embedding, confirm) {
		return false
	}
	return at == 0 || !rest[:at].has(subject) && !(rest.opens(function) && rest[at].is(inflected) && !rest[at].is(function))
}

// main returns the span up to its first dependent clause.
func (s span) main() span {
	if at := s[min(1, len(s)):].index(condition, relative); at >= 0 {
		return s[:at+1]
	}
	return s
}

// analyseWithSubject looks for the first word that gives a statement some force.
func (c *clause) analyseWithSubject() {
	for i, t := range c.body {
		rest := c.body[i:]
		switch {
		case t.is(unwish):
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
	stated := s.main().has(finite, subject) || s.has(idle)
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
	case s.opens(condition) && len(s) > 0 && !isUnspaced([]rune(s[0].text + " ")[0]):
		c.mood = dependent
	case s.has(intend):
		c.mood = promise
	case s.has(must):
		c.mood = duty
	case s.has(wish):
		c.mood = desire
	case stated:
	case s.has(verb, proceed, wait):
		c.mood, c.negative = order, s.main().has(negation, never)
	default:
		c.mood = fragment
	}
}
