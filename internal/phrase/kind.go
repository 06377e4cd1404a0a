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

// rank says which clause decides the kind of a sentence.
func (r Reading) rank() int {
	kind := r.Kind
	if r.Sure && kind == Rail {
		kind = Hold // it outranks an unsure hold, and ties with a sure one
	}
	rank := 2 * slices.Index([]Kind{"", GoAhead, Rail, Deferral, Hold, Permission}, kind)
	if r.Sure {
		rank++
	}
	return rank
}

// A long sentence says more than one thing, and is a poor line for a file. All count words.
const (
	longestSure     = 60
	longestUnmarked = 32 // without a word such as "always" or "never"
	shortClause     = 8  // has room for one step and its object
)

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
	longest := longestSure
	if best.Kind == Deferral || best.Kind == Rail && !s.has(standing, never) {
		longest = longestUnmarked
	}
	best.Sure = best.Sure && s.isWithin(s.span, longest)
	return best
}

func (s sentence) readClause(c clause) Reading {
	switch {
	case c.inMood(question, dependent):
		return Reading{}
	case s.grants(c):
		return Reading{Permission, s.surelyGrants(c)}
	case s.defers(c):
		return Reading{Deferral, s.surelyDefers(c)}
	case s.holds(c):
		return Reading{Hold, !c.mayDescribe && !c.has(suggestion)}
	case s.mayLast(c):
		return Reading{Rail, s.isSureRail(c)}
	case c.requests() && !c.mayDescribe && !s.aboutProduct():
		if c.body.opens(proceed) || c.body.skip(function).opens(shipping) && s.isWithin(c.body, shortClause) {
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

// pointsAtSomething reports whether the span needs the moment to be understood. "In this repo" does not.
func (s span) pointsAtSomething() bool {
	return s.has(deictic) && s.without(standing, place, alone, private, complement).has(deictic)
}

// isGeneric reports whether the clause speaks of things of a sort, not of one that is at hand.
func (c clause) isGeneric() bool { return !c.has(definite, once) && !c.pointsAtSomething() }
