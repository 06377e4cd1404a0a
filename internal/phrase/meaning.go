package phrase

import (
	"slices"

	"handoff/internal/concept"
)

// Source is on whose authority a sentence speaks.
type Source uint8

// The sources.
const (
	NoSource Source = iota
	FromUser
	FromFile   // an instruction file
	FromMemory // the agent's memory files
)

// Meaning is what a sentence says, in parts that can be compared with another's.
type Meaning struct {
	Force
	Language string
	Source   Source
	File     string   // that it names, if it is FromFile
	Terms    Terms    // without the words that name the source
	Core     Terms    // without those of a reason or an aside
	Quotes   []string // what it puts into the user's mouth
	Figures  []Figure

	IsRule     bool  // it forbids, requires, or reserves a step
	NamesRule  bool  // it calls itself a rule, a constraint or the like
	Absolute   bool  // "must", "never", "forbidden"
	Prefers    bool  // its only hedge is a word such as "prefers"
	Unless     bool  // it has an exception, and not only an order of steps
	Consent    bool  // a step waits for the user's word
	Abandons   bool  // "out of scope", "cancelled"
	Allows     bool  // it says that a step may be taken
	Blanket    bool  // and more than once
	Permits    bool  // it allows now, and does not tell of a past approval
	Authorises bool  // in so many words, and not with a mere "can"
	Waives     bool  // "without asking"
	Standing   bool  // "a blanket approval", "the established pattern"
	Bounded    bool  // it has an end: "today", "this once"
	Commands   bool  // it forbids, as an order does or in reported speech
	Demands    bool  // the user is said to want it, and not only to have done or explained something
	Exclusive  bool  // "only"
	Limited    bool  // "large", "important": it is not about all of a kind
	Sparing    bool  // "to a minimum"
	Points     bool  // it has a noun after "this" or "that"
	Asks       bool  // it is a question, and so sets no rule
	Directs    bool  // it has an order or a duty
	Reports    bool  // it tells of what was done or found
	Universal  bool  // "any", "all"
	Particular Terms // nouns that it has in the singular with "the" or "this"
	General    Terms // nouns that it has in the plural without
	Qualifiers []Qualifier
	Lists      bool // it has an "or"
	Paths      []string
	Literals   Terms // of paths, names and code
}

// MeaningOf reads a sentence of the user's, of a file or of a summary.
func MeaningOf(text string) Meaning {
	defer forgive()
	s := parse(text)
	m := Meaning{Language: s.lex.language, NamesRule: s.has(concept.Rule)}
	var body span
	m.Source, m.File, body = s.attribution()
	m.Terms, m.Figures = withoutFraming(s.lex.terms(body)), s.figures(body)
	m.Demands = m.Source != NoSource && s.has(concept.Require, concept.Insist)
	if m.Source == FromUser {
		m.Demands = s.has(concept.Said, concept.Rule, concept.Ban, concept.Insist, concept.Liked, concept.Agreed)
		m.Quotes = s.quotes()
	}
	m.readForce(withQuotesOpened(body, func(quote string) bool { return m.Source != FromUser || slices.Contains(m.Quotes, quote) }))
	m.readNouns(s, body)
	m.Directs = s.hasMood(order, duty, fragment)
	m.Asks = m.Source == NoSource && s.hasMood(question) && !s.hasMood(order, duty)
	if m.Asks {
		m.IsRule, m.Allows, m.Blanket = false, false, false
	}
	if m.Core = withoutFraming(s.lex.terms(s.core())); len(m.Core) == 0 || m.Source != NoSource {
		m.Core = m.Terms
	}
	return m
}

// withQuotesOpened lets the words of a quotation count for the force of the sentence that reports it.
func withQuotesOpened(body span, isSaid func(string) bool) span {
	opened := make(span, 0, len(body))
	for _, t := range body {
		if t.kind == quoted && isSaid(t.text) {
			inner, _ := read(t.text)
			opened = append(opened, inner...)
		} else {
			opened = append(opened, t)
		}
	}
	return opened
}

// core returns the clauses that ban or bind, or else all that are no statement or reason.
func (s sentence) core() (core span) {
	for _, wanted := range []func(clause) bool{
		func(c clause) bool {
			// Beside a ban, a call for consent is only its exception.
			restrains := s.restrains(c) && (c.negative || !s.anyClause(clause.prohibits))
			return restrains || c.inherited || c.has(later, standing) && c.mood != statement
		},
		func(c clause) bool { return c.mood != statement && !c.opens(reason) },
	} {
		for _, c := range s.clauses {
			part := c.span
			if at := slices.IndexFunc(part, func(t token) bool { return t.is(reason) && t.is(condition) }); at > 0 {
				part = part[:at]
			}
			if wanted(c) {
				core = append(append(core, part...), comma)
			}
		}
		if len(withoutFraming(s.lex.terms(core))) > 0 {
			return core
		}
	}
	return core
}
