package phrase

import (
	"slices"
	"strings"
)

// Force is how strongly, and for how long, a sentence binds.
type Force struct {
	Forbids   bool // it has a negation or a ban
	Hedged    bool // "where possible", "prefers"
	Excepted  bool // "unless", "without asking"
	Lasting   bool // "always", "never", "from now on"
	Temporary bool // "yet", "for now", "this time"
	Deferred  bool // "later"
}

// ForceOf reads the force of a sentence, whoever speaks it.
func ForceOf(text string) Force {
	tokens, _ := read(text)
	return tokens.force()
}

func (s span) force() Force {
	return Force{
		Forbids: s.has(forbid, negation, never, mustNot, banned, unwish) || s.has(none) && !s.means("without") || s.has(keep) && s.has(alone) || slices.ContainsFunc(s, func(t token) bool { return strings.HasPrefix(t.text, "non-") && !t.is("=insist", "=limited") }),
		Hedged:  s.has(hedge), Excepted: s.has(before, approval) || s.means("except"),
		Lasting:   s.has(never) || slices.ContainsFunc(s, func(t token) bool { return t.is(standing) && !t.is(place) }),
		Temporary: s.has(yet, once), Deferred: s.has(later),
	}
}

// OrdersWork reports whether a sentence tells the agent to change something, and not only to look or plan.
func OrdersWork(text string) bool {
	return slices.ContainsFunc(parse(text).clauses, func(c clause) bool {
		verbs := c.body.skip(lead)
		return c.mood == order && !c.negative && (verbs.opens(work, act) || c.has(verb) && c.has(work) && !verbs.opens(verb)) && !c.means("plan") && !verbs.means("read")
	})
}

// Directs reports whether a sentence orders, forbids or allows anything.
func Directs(text string) bool {
	s := parse(text)
	return s.has(dissent, "=fine", "=retract") || slices.ContainsFunc(s.clauses, func(c clause) bool {
		return c.mood == order || c.mood == duty || c.mood == grant || c.has(may, freely)
	})
}

// CitesGoAhead reports whether a permission is no more than a past "go ahead", or an inference from one.
func CitesGoAhead(text string) bool {
	s := parse(text)
	quotesAssent := slices.ContainsFunc(s.span, func(t token) bool {
		return t.kind == quoted && (IsFiller(t.text) || Classify(t.text).Kind == GoAhead)
	})
	return quotesAssent || s.means("infer") || s.has(proceed) && (s.means("said") || s.means("earlier")) && !s.has(yet) ||
		s.means("earlier") && s.means("allow") || Classify(text).Kind == GoAhead && IsFiller(text)
}

// IsBounded reports whether a permission names what it is for, or when it ends.
func IsBounded(text string) bool {
	tokens, _ := read(text)
	return tokens.hasLiteral() || tokens.has(yet, once, only) || tokens.means("today") || tokens.means("session")
}

// Reverses reports whether a sentence allows something from now on, as a change of mind: "actually, yarn is fine".
func Reverses(text string) bool {
	tokens, _ := read(text)
	return tokens.has("=actually", "=retract") && tokens.has("=fine", may) && !tokens.has(once, yet, negation)
}
