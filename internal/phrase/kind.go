package phrase

import "slices"

// Kind is what a sentence that the user typed does.
type Kind string

// The kinds. Most sentences have none.
const (
	Rail       Kind = "rail"
	Hold       Kind = "hold"
	Permission Kind = "permission"
	GoAhead    Kind = "goahead"
	Deferral   Kind = "deferral"
	Fact       Kind = "fact"
)

// Reading is a sentence's kind. Sure is set only where the grammar leaves no other.
type Reading struct {
	Kind Kind
	Sure bool
}

func (r Reading) rank() int {
	rank := 2 * slices.Index([]Kind{"", GoAhead, Rail, Deferral, Hold, Permission}, r.Kind)
	if r.Sure && r.Kind == Rail {
		return 9 // above a hold
	}
	if r.Sure {
		rank++
	}
	return rank
}

// Classify reads one sentence of a chat message.
func Classify(text string) Reading {
	defer forgive()
	s := parse(text)
	var best Reading
	for _, c := range s.clauses {
		if r := s.readClause(c); r.rank() > best.rank() {
			best = r
		}
	}
	if best.Kind == "" && s.agrees() {
		best = Reading{GoAhead, true}
	}
	// A long sentence says more than one thing, and is a poor line for a file.
	longestSure := 60
	if best.Kind == Deferral || best.Kind == Rail && !s.has(standing, never) {
		longestSure = 32
	}
	best.Sure = best.Sure && s.isWithin(s.span, longestSure)
	return best
}

// isWithin reports whether a part of the sentence has at most so many words.
func (s sentence) isWithin(part span, words int) bool {
	return len(part) <= words*s.lex.tokensPerWord()
}

// isUnspaced is true where a token is a character, not a word.
func (s sentence) isUnspaced() bool { return s.lex.tokensPerWord() > 1 }

func (lex *lexicon) tokensPerWord() int {
	if lex.language == "zh" || lex.language == "ja" || lex.language == "ko" {
		return 2
	}
	return 1
}

func (s sentence) isEnglish() bool { return s.lex.language == english }

func (s sentence) anyClause(match func(clause) bool) bool {
	return slices.ContainsFunc(s.clauses, match)
}

func (s sentence) readClause(c clause) Reading {
	switch {
	case c.mood == question, c.mood == dependent:
		return Reading{}
	case s.grants(c):
		return Reading{Permission, s.surelyGrants(c)}
	case s.defers(c):
		return Reading{Deferral, s.surelyDefers(c)}
	case s.holds(c):
		return Reading{Hold, !c.shaky && !c.has(suggestion)}
	case s.mayLast(c):
		return Reading{Rail, s.isSureRail(c)}
	case c.mood == order && !c.negative && !c.shaky && !s.aboutProduct():
		if c.body.opens(proceed) || c.body.skip(function).opens(shipping) && s.isWithin(c.body, 8) {
			return Reading{GoAhead, true}
		}
	}
	return Reading{}
}

// aboutProduct reports whether the sentence tells how the program should behave, not how the agent should.
// "If the token has expired, …" is a case in the program; "when you commit, …" is one in the work.
func (s sentence) aboutProduct() bool {
	return s.isEnglish() && s.anyClause(func(c clause) bool {
		at := c.index(condition)
		if at < 0 || c.span[at].is(before, reason, hedge) {
			return false
		}
		when, _ := c.span[at:].cut(condition)
		ofTheWork := when.has(you, gerund, process, act, every, speaker) || when.opens(subject) || s.has(confirm) && s.has(speaker)
		isCase := when.has(product) || c.mood == dependent && when.has(finite) && !ofTheWork
		return isCase && !when.opens(you, speaker, gerund)
	})
}

func (s span) hasLiteral() bool {
	return slices.ContainsFunc(s, func(t token) bool { return t.kind == code || t.kind == name && !isNumber(t.text) })
}

func (s span) hasNumber() bool {
	return slices.ContainsFunc(s, func(t token) bool { return t.kind == name && isNumber(t.text) || t.is(numeral) })
}

// upToPause returns the span as far as its first punctuation.
func (s span) upToPause() span {
	if end := slices.IndexFunc(s, func(t token) bool { return t.kind == pause }); end >= 0 {
		return s[:end]
	}
	return s
}

// pointsAtSomething reports whether the span needs the moment to be understood. "In this repo" does not.
func (s span) pointsAtSomething() bool {
	return s.has(deictic) && s.without(standing, place, alone, private, complement).has(deictic)
}

// isGeneric reports whether the clause speaks of things of a sort, not of one that is at hand.
func (c clause) isGeneric() bool { return !c.has(definite, once) && !c.pointsAtSomething() }
