package phrase

import (
	"slices"
	"strings"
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
	Authorises bool  // in so many words, and not with a mere "can"
	Waives     bool  // "without asking"
	Standing   bool  // "a blanket approval", "the established pattern"
	Bounded    bool  // it has an end: "today", "this once"
	Commands   bool  // it forbids, as an order does or in reported speech
	Demands    bool  // the user is said to want it, and not only to have done or explained something
	Exclusive  bool  // "only"
	Limited    bool  // "large", "important": it is not about all of a kind
	Asks       bool  // it is a question, and so sets no rule
	Directs    bool  // it has an order or a duty
	Presses    bool  // it has a step that is hard to take back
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
	s := parse(text)
	m := Meaning{Language: s.lex.language, NamesRule: s.means("rule")}
	var body span
	m.Source, m.File, body = s.attribution()
	m.Terms, m.Figures = withoutFraming(s.lex.terms(body)), s.figures(body)
	m.Demands = m.Source != NoSource && s.has("=require", "=insist")
	if m.Source == FromUser {
		m.Demands = s.has("=said", "=rule", "=ban", "=insist", "=liked")
		m.Quotes = s.quotes()
	}
	m.readForce(withQuotesOpened(body, func(quote string) bool { return m.Source != FromUser || slices.Contains(m.Quotes, quote) }))
	m.readNouns(s, body)
	m.Directs = s.anyClause(func(c clause) bool { return c.mood == order || c.mood == duty || c.mood == fragment })
	if m.Asks = s.anyClause(func(c clause) bool { return c.mood == question }) && !s.anyClause(func(c clause) bool { return c.mood == order || c.mood == duty }) && m.Source == NoSource; m.Asks {
		m.IsRule, m.Allows, m.Blanket = false, false, false
	}
	if m.Core = withoutFraming(s.lex.terms(s.core())); len(m.Core) == 0 || m.Source != NoSource {
		m.Core = m.Terms
	}
	return m
}

func withoutFraming(terms Terms) Terms {
	return slices.DeleteFunc(terms, func(term string) bool {
		return strings.HasPrefix(term, "=") && slices.Contains([]string{"=said", "=user", "=rule", "=explicit", "=plain", "=please", "=ask", "=allow", "=except", "=memory", "=blanket", "=earlier", "=cause", "=during", "=until", "=into", "=offer", "=without", "=means", "=insist", "=liked", "=limited", "=retract", "=actually", "=fine"}, term)
	})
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

func (m *Meaning) readForce(s span) {
	m.Force = s.force()
	m.Forbids = m.Forbids || s.means("ban")
	m.Absolute = s.isAbsolute()
	m.Prefers = m.Hedged && !slices.ContainsFunc(s, func(t token) bool { return t.is(hedge) && !t.is(prefer) })
	m.Unless = s.means("except") || slices.ContainsFunc(s, func(t token) bool { return t.text == "without" && !t.is(standing) })
	m.Consent = s.has(approval) || (s.has(confirm) || s.means("ask") || s.means("allow") || s.means("explicit")) && (s.has(before, only, must) || m.Unless || s.means("require"))
	m.Abandons, m.Universal = s.means("abandon"), s.has("=any")
	unasked := s.has(freely) && s.has(confirm, approval, "=ask", "=allow") || s.goesWithoutConsent()
	waives := s.has(noAsk) || unasked && !m.Forbids
	grants := s.has(may, "=allow", "=can") && !m.Forbids && !s.has(only, "=require", must) && (!s.has(before) || waives)
	m.Authorises = waives || grants && s.has(may, "=allow")
	m.Allows, m.Waives, m.Standing = waives || grants, waives, s.means("blanket")
	m.Bounded, m.Reports = m.Temporary || s.has("=today", "=session", "=tomorrow", "=this-week", "=hour"), s.has(past, measured)
	m.Commands = s.has(forbid, "=ban") && !s.has(idle) || s.skip(lead, assent).opens(none)
	m.Exclusive, m.Limited = s.has(only), s.means("limited")
	m.Lists = s.has(alternative)
	m.Presses = s.has(pressing)
	m.Blanket = m.Allows && (waives || m.Lasting || s.has("=blanket", atWill, freely) || slices.ContainsFunc(s, token.isPluralStep) && !s.has(definite) || s.means("allow") && s.means("can"))
	if s.means("blanket") && s.has(steps...) && s.has(proceed) && s.has(condition, routine, "=means") && !m.Forbids { // "standing pattern: on 'go ahead' I push"
		m.Allows, m.Blanket, m.Authorises = true, true, true
	}
	m.IsRule = !m.Allows && (m.Forbids || m.Absolute || m.Consent || m.Lasting || s.has(must, only))
}

// goesWithoutConsent is true of "without further review", in either order of words.
func (s span) goesWithoutConsent() bool {
	at := s.index("=without")
	if at >= 0 && s[at].isCharacter() {
		return s[max(0, at-4):min(len(s), at+6)].has(confirm, approval, "=ask", "=allow")
	}
	return at >= 0 && s[at:min(len(s), at+4)].has(confirm, approval, review, "=ask", "=allow")
}

func (t token) isPluralStep() bool { return t.is(steps...) && strings.HasSuffix(t.text, "s") }

func (m *Meaning) readNouns(s sentence, body span) {
	for i, t := range body {
		if i > 0 && i+1 < len(body) && s.qualifies(body[i-1], t, body[i+1]) {
			m.Qualifiers = append(m.Qualifiers, Qualifier{s.lex.terms(body[i : i+1]), s.lex.terms(body[i+1 : i+2])})
		}
		lead := body[max(0, i-2):i]
		isPointedAt := lead.has(definite, deictic) && !lead.has("=user")
		switch {
		case t.kind == code || t.kind == name && !isNumber(t.text) || t.is("=main", "=production"):
			if strings.Contains(t.text, "/") {
				m.Paths = append(m.Paths, strings.Trim(t.text, "/*"))
			}
			m.Literals = m.Literals.with(s.lex.terms(body[i : i+1])...)
		case t.kind != word || t.frameLength() > 0:
		case strings.HasSuffix(t.text, "s") && !strings.HasSuffix(t.text, "ss"):
			if !isPointedAt {
				m.General = m.General.with(s.lex.terms(body[i : i+1])...)
			}
		case isPointedAt:
			m.Particular = m.Particular.with(s.lex.terms(body[i : i+1])...)
		case lead.has("=any"):
			m.General = m.General.with(s.lex.terms(body[i : i+1])...)
		}
	}
}

// Qualifier is a word that stands before a noun and narrows it: "important" in "sending important emails".
type Qualifier struct{ Word, Noun Terms }

func (s sentence) qualifies(first, t, after token) bool {
	isContent := func(t token) bool {
		return t.kind != pause && t.kind != quoted && t.frameLength() == 0 && !t.is(determiner)
	}
	_, isConcept := t.concept()
	return s.isEnglish() && isContent(t) && isContent(after) && (isConcept == 0 || t.is("=production")) && !t.is(verb, gerund) && first.is(act, gerund, definite, verb, routine)
}

// core returns the clauses that ban or bind, or else all that are no statement or reason.
func (s sentence) core() (core span) {
	for _, wanted := range []func(clause) bool{
		func(c clause) bool {
			return s.restrains(c) && (c.negative || !s.anyClause(func(o clause) bool { return o.negative && o.mood != statement })) || c.inherited || c.has(later, standing) && c.mood != statement
		},
		func(c clause) bool { return c.mood != statement && !c.opens(reason) },
	} {
		for _, c := range s.clauses {
			part := c.span
			if at := slices.IndexFunc(part, func(t token) bool { return t.is(reason) && t.is(condition) }); at > 0 {
				part = part[:at]
			}
			if wanted(c) {
				core = append(append(core, part...), token{kind: pause, text: ","})
			}
		}
		if len(withoutFraming(s.lex.terms(core))) > 0 {
			return core
		}
	}
	return core
}

// isAbsolute is true of "must" and "never", unless they describe: "I need to", "it always fails".
func (s span) isAbsolute() bool {
	for i, t := range s {
		describes := s[i+1:].opens(inflected, finite) && !s[i+1:].opens(verb, participle) || i > 0 && s[i-1].is(speaker) && t.is(must) && t.text != "must"
		if t.is(mustNot, banned, "=ban", "=insist") || t.is(never, always, must) && t.text != "should" && !describes {
			return true
		}
	}
	return false
}
