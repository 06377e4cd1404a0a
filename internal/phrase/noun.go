package phrase

import (
	"strings"

	"handoff/internal/concept"
)

func (m *Meaning) readNouns(s sentence, body span) {
	for i, t := range body {
		if i > 0 && i+1 < len(body) && s.qualifies(body[i-1], t, body[i+1]) {
			m.Qualifiers = append(m.Qualifiers, Qualifier{s.lex.terms(body[i : i+1]), s.lex.terms(body[i+1 : i+2])})
		}
		lead := body[:i].last(2)
		isPointedAt := lead.has(definite, deictic) && !lead.has(concept.User)
		switch {
		case t.isLiteral() || t.is(concept.Main, concept.Production):
			if strings.Contains(t.text, "/") {
				m.Paths = append(m.Paths, strings.Trim(t.text, "/*"))
			}
			m.Literals = m.Literals.with(s.lex.terms(body[i : i+1])...)
		case t.kind != word || t.frameLength() > 0:
		case strings.HasSuffix(t.text, "s") && !strings.HasSuffix(t.text, "ss"):
			if !isPointedAt {
				m.General = m.General.with(s.noun(t)...)
			}
		case isPointedAt:
			m.Particular, m.Points = m.Particular.with(s.noun(t)...), m.Points || lead.has(deictic)
		case lead.has(concept.Any) && len(withoutFraming(s.lex.terms(body[i+1:].first(1)))) == 0: // not "any database changes"
			m.General = m.General.with(s.noun(t)...)
		}
	}
}

// noun adds the stem to the term, since a singular and its plural may belong to different concepts.
func (s sentence) noun(t token) Terms { return s.lex.terms(span{t}).with(s.lex.stem(t.text)) }

// Qualifier is a word that stands before a noun and narrows it: "important" in "sending important emails".
type Qualifier struct{ Word, Noun Terms }

func (s sentence) qualifies(first, t, after token) bool {
	isContent := func(t token) bool {
		return t.kind != pause && t.kind != quoted && t.frameLength() == 0 && !t.is(determiner)
	}
	if !s.isEnglish() || !isContent(t) || !isContent(after) || t.is(verb, gerund) {
		return false
	}
	_, conceptLength := t.concept()
	return (conceptLength == 0 || t.is(concept.Production)) && first.is(act, gerund, definite, verb, routine)
}
