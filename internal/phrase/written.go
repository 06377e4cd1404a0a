package phrase

import (
	"slices"
	"strings"

	"handoff/internal/concept"
)

// Restricts reports whether a sentence of an instruction file constrains its
// reader. There, unlike in chat, every order is meant to last.
func Restricts(text string) bool {
	defer forgive()
	s := parse(text)
	for _, sign := range []string{"❌", "🚫", "⛔"} {
		if strings.HasPrefix(text, sign) && len(s.span) > 1 {
			return true
		}
	}
	for i, c := range s.clauses {
		if c.mood != question && (s.forbids(c, i) || s.binds(c)) {
			return true
		}
	}
	return false
}

// forbids reports whether a written clause rules something out.
func (s sentence) forbids(c clause, index int) bool {
	switch {
	case c.prohibits(), c.has(banned, mustNot), c.shouts():
		return true
	case index == 0 && s.opensWithNegatedVerb(c):
		return true
	case c.has(never):
		return !c.describesWithNever(s.lex) && !s.isAside(index)
	case c.mood == order:
		rejectsOther := c.has(negation) && c.has(instead) || c.has(concept.Use) && c.main().has(instead) && !c.has(hedge)
		return rejectsOther || c.has(before) && c.has(approval)
	case c.mood == statement:
		return c.excludesAll()
	case c.mood != fragment:
		return false
	}
	if rest, ok := c.body.cut(none); ok && len(rest) > 0 {
		afterReport := index > 0 && (s.clauses[index-1].mood == statement || !c.body.opens(negation))
		saidAbsent := s.span[c.start:].upToStop().has(absent) && !s.has(approval, before)
		missing := s.has(gaps) || saidAbsent || (rest.opens(lack) || rest.closes(lack)) && !rest.has(process)
		return !afterReport && !missing && !s.isAside(index)
	}
	// "use pnpm, not npm"
	return c.opens(negation) && index > 0 && (s.clauses[index-1].directs() || s.clauses[0].directs())
}

// opensWithNegatedVerb knows a ban by its place, in languages whose imperatives are too many to list: "não armazene ciclos".
func (s sentence) opensWithNegatedVerb(c clause) bool {
	rest, negated := c.body.cut(negation)
	isLowerCase := len(rest) > 0 && rest[0].kind == word && rest[0].raw == rest[0].text
	return negated && slices.Contains([]string{"es", "pt", "it", "ru"}, s.lex.language) && isLowerCase && !rest.opens(function, finite, idle, lack)
}

// binds reports whether a written clause leaves only one way open.
func (s sentence) binds(c clause) bool {
	if s.asksFirst(c) {
		return true
	}
	switch {
	case !c.directs():
		return false
	case c.has(keep) && c.has(alone):
		return true
	case c.mood == duty:
		return c.has(only)
	}
	return c.main().has(standing) && !c.has(place) || c.main().has(only) && len(c.body.without(only)) > 1
}

// isAside reports whether the clause is in a parenthesis of a sentence that gives no order.
func (s sentence) isAside(index int) bool {
	return s.depth(s.clauses[index]) > 0 && index > 0 && !s.clauses[0].directs() && !s.clauses[index-1].directs()
}

// ReportsGaps reports whether a title, such as "Known limitations", heads things that are missing, not banned.
func ReportsGaps(title string) bool {
	defer forgive()
	tokens, _ := read(title)
	return tokens.has(gaps) && !tokens.has(joiner)
}

// shouts reports whether a negation is in capitals in a clause about people, as in "we do NOT vendor".
func (c clause) shouts() bool {
	return c.anyToken(func(t token) bool {
		if !t.is(negation, never) || len(t.raw) <= len("NO") || t.raw == t.text || t.raw != strings.ToUpper(t.raw) {
			return false
		}
		return t.is(never) || c.has(you) && !c.span[c.index(negation)+1:].opens(idle)
	})
}

// describesWithNever tells "it never blocks" from "from the header, never the body".
func (c clause) describesWithNever(lex *lexicon) bool {
	at := c.index(never)
	before, after := c.span[:at], c.span[at+1:]
	if lex.language != english {
		return after.opens(finite) || before.has(subject) || len(after) == 0 && len(before) > 3
	}
	if len(after) == 0 || c.mood == dependent {
		return true
	}
	if before.has(you) && !before.has(future, finite) && !after.opens(idle) {
		return false
	}
	// "Secrets are never committed" is a rule in the passive.
	if before.closes(function) && after.opens(participle) && after.opens(process, irreversible) {
		return false
	}
	conjugated := after.opens(inflected, finite, idle) && !after.opens(verb) && (len(before) > 0 || !after.opens(process))
	hasSubject := len(before) > 0 && after.opens(verb) && !before.opens(verb) && c.mood != order
	return conjugated || hasSubject || before.closes(future)
}

// Commands reports whether a sentence forbids something in the imperative.
func Commands(text string) bool {
	defer forgive()
	s := parse(text)
	return slices.ContainsFunc(s.clauses[:min(2, len(s.clauses))], func(c clause) bool {
		return c.mood == order && c.negative && !c.mayDescribe && len(c.body) > 0
	})
}

// LeadsBans reports whether a title, such as "Never:" or "Things to avoid", makes a prohibition of each item under it.
func LeadsBans(title string) bool {
	defer forgive()
	const longest = 80 // bytes; a longer line is no title
	if len(title) > longest {
		return false
	}
	tokens, _ := read(title)
	return tokens.leadsBans()
}

func (s span) leadsBans() bool {
	rest := s.without(forbid, must, mustNot, banned, never, banList, function, lead, you, relative, standing)
	// "Do not modify" leaves its objects to the list.
	isBareVerb := len(rest) == 1 && rest.opens(act) && !s.endsWith(".") && s.skip(lead).opens(forbid) && s.without().closes(act)
	return (len(rest) == 0 || isBareVerb) && s.has(forbid, mustNot, banned, never, banList) && !s.skip(lead).has(joiner) && !s.opens(always)
}

// GivesReason reports whether a decision or dead end says why.
func GivesReason(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	// "Store credit: the accountant cannot book it" needs no "because".
	for i, t := range tokens {
		if t.kind == pause && t.text != "," && t.text != "、" && i > 0 && len(tokens[i:].without()) >= 2 {
			return true
		}
	}
	return tokens.has(reason)
}

// OpensWithReason reports whether a line, such as "Why: …", explains the one before it.
func OpensWithReason(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return tokens.opens(reason)
}

// SaysNoTask reports whether a line under "Pending tasks" only says that there is none.
func SaysNoTask(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return len(tokens) == 0 || tokens.opens(noTask) || tokens.skip(definite).opens(noTask) || strings.EqualFold(strings.Trim(text, ". "), "n/a")
}
