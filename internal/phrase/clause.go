package phrase

import (
	"slices"
	"strings"

	"handoff/internal/concept"
)

type clause struct {
	span          // all of it
	start    int  // its index in the sentence
	body     span // what follows the words that set its mood
	topic    span // what precedes them
	mood     mood
	negative bool
	// inherited is set if the clause has its negation from the one before, as in "do not commit or push".
	inherited bool
	// mayDescribe is set if it may go on with the subject of a statement, as in "they pass and do not log".
	mayDescribe bool
}

func (c clause) end() int { return c.start + len(c.span) }

// openers returns all that precedes the body.
func (c clause) openers() span { return c.span[:len(c.span)-len(c.body)] }

func (c clause) inMood(moods ...mood) bool { return slices.Contains(moods, c.mood) }

func (c clause) prohibits() bool { return c.negative && c.mood != statement }

func (c clause) directs() bool { return c.inMood(order, duty) }

// requests is true of an order to do something, and false of one not to.
func (c clause) requests() bool { return c.mood == order && !c.negative }

// isVerblessBan is true of "no mocks".
func (c clause) isVerblessBan() bool { return c.mood == fragment && c.body.opens(none) }

type sentence struct {
	span
	lex     *lexicon
	asked   bool // it ends with a question mark
	clauses []clause
}

func (s sentence) isEnglish() bool { return s.lex.language == english }

// isUnspaced is true where a token is a character, not a word.
func (s sentence) isUnspaced() bool { return s.lex.tokensPerWord() > 1 }

// isWithin reports whether a part of the sentence has at most so many words.
func (s sentence) isWithin(part span, words int) bool {
	return len(part) <= words*s.lex.tokensPerWord()
}

func (s sentence) anyClause(match func(clause) bool) bool {
	return slices.ContainsFunc(s.clauses, match)
}

func (s sentence) hasMood(moods ...mood) bool {
	return s.anyClause(func(c clause) bool { return c.inMood(moods...) })
}

func parse(text string) sentence {
	tokens, lex := read(text)
	s := sentence{span: tokens, lex: lex}
	end := strings.TrimRight(text, ` "')*!.`)
	s.asked = strings.HasSuffix(end, "?") || strings.HasSuffix(end, "？") || strings.HasPrefix(text, "¿")
	var heading clause // the last clause that ended with a colon
	for _, c := range s.split() {
		s.analyse(&c)
		if n := len(s.clauses); n > 0 {
			c.follow(s.clauses[n-1], s)
			c.standUnder(heading)
		}
		if s.drop(c.end()).first(1).anyToken(token.isColon) {
			heading = c
		}
		s.clauses = append(s.clauses, c)
	}
	if s.asked {
		s.markQuestion()
	}
	return s
}

// follow settles what a clause takes over from the one before it.
func (c *clause) follow(previous clause, s sentence) {
	joined := c.opens(joiner) && !c.opens(turn)
	ofOthers := previous.has(you, subject) && !previous.has(speaker) && !c.has(never)
	lendsMood := previous.inMood(promise, grant) || previous.mood == question && (s.asked || len(s.clauses) == 1)
	switch {
	case c.mood != order:
	case previous.mood == order && previous.negative && !c.negative && c.continuesList(s.span):
		c.negative, c.inherited = true, true
	case joined && previous.mood == statement && (!c.negative || ofOthers):
		c.mayDescribe = true
	case c.opens(contrast) && previous.mood == statement && previous.narrates():
		c.mood = statement
	case joined && lendsMood && !c.negative:
		c.mood = previous.mood
	}
}

// standUnder settles what a clause takes over from a colon before it.
func (c *clause) standUnder(heading clause) {
	switch {
	case c.mood == statement && heading.namesARule() && c.body.opens(you) && c.body[1:].opens(never): // "One rule: you never push"
		c.body = c.body[1:]
		c.negate()
	case c.mood != order || len(heading.span) == 0:
	case heading.leadsBans(): // "Never: push, merge"
		c.negative = true
	}
}

func (c clause) namesARule() bool { return c.mood == fragment && c.has(concept.Rule) }

// narrates reports whether the clause ends in a relative one whose subject can carry on: "… where we stage it".
func (c clause) narrates() bool {
	rest := c.span[c.index(relative)+1:]
	return c.has(relative) && rest.opens(you, subject) && rest[1:].opens(verb)
}

// continuesList reports whether the clause is an entry of a list that ends in "or".
func (c clause) continuesList(all span) bool {
	for _, t := range all[c.start:] {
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
		if c.consistsOf(assent, filler, lead) && i > 0 {
			return // "…, ok?"
		}
		if slices.ContainsFunc(s.clauses[:i+1], func(c clause) bool { return c.has(polite) }) || c.mood == order && c.has(concept.Please) {
			return
		}
		wasDependent := c.mood == dependent || c.opens(joiner)
		if c.mood = question; !wasDependent {
			return
		}
	}
}
