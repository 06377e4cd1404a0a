package phrase

import (
	"slices"
	"strings"

	"handoff/internal/concept"
)

// How many words from a source its phrase may reach.
const (
	near          = 4 // "according to the project's …"
	longestSaying = 6 // "the user has now explicitly asked"
)

// attribution finds who is said to want it, and returns the tokens without that file's name.
func (s sentence) attribution() (source Source, file string, body span) {
	body = slices.Clone(s.span)
	for i, t := range s.span {
		before, after := s.span[:i].last(near), s.span[i+1:].first(near*s.lex.tokensPerWord())
		switch {
		case t.namesFile("CLAUDE.MD", "AGENTS.MD", "GEMINI.MD", "CLAUDE.LOCAL.MD") && s.isCited(i):
			return FromFile, strings.TrimSuffix(t.text, "'s"), slices.Concat(s.span[:i], s.span[i+1:])
		case (t.namesFile("MEMORY.MD") || t.is(concept.Memory) && !after.opens(capacity)) && s.isCited(i):
			return FromMemory, "", slices.Concat(s.span[:i], s.span[i+1:])
		case source != NoSource && t.is(concept.User) && after.skip(finite).opens(negation) && !after.opens(concept.Said):
			return source, "", body[:i] // "… but the user has not asked for it"
		case source != NoSource:
		case before.opens(condition) && before.closes(definite, condition): // "if the user asks"
		case t.is(concept.User) && s.isSpeaker(i), t.is(speaker) && after.opens(finite) && after[1:].opens(concept.Said, concept.Allow):
			source = FromUser
			body[i:].withoutSaying()
		case s.isOnRecord(i):
			source = FromUser
		}
	}
	return source, "", body
}

// isOnRecord is true of "we agreed" and "a rule was recorded", which name nobody and still claim the user's word.
// A record in a named place claims only that place.
func (s sentence) isOnRecord(i int) bool {
	before, after := s.span[:i].last(near), s.span[i:].first(near)
	rest, records := after.cut(concept.Recorded)
	isLabel := i == 0 && (rest.startsWith(":") || rest.opens(relative, forbid)) // "Agreed: …", "Agreed not to …"
	isOfRule := records && (isLabel || before.has(concept.Rule) && !rest.opens(purpose) || rest.opens(concept.Rule))
	namesPlace := after.upToStop().anyToken(func(t token) bool { return t.kind == name || t.kind == code })
	return (after.opens(concept.Agreed) || isOfRule) && !before.has(negation, none) && !namesPlace
}

// namesFile takes the names in capitals.
func (t token) namesFile(names ...string) bool {
	return t.kind != word && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(strings.ToUpper(t.text), name) })
}

// withoutSaying takes the force out of "the user explicitly asked", at the start of the span: it is no call for consent.
func (s span) withoutSaying() {
	for i := range s.first(longestSaying) {
		said := s[i].is(concept.Said, concept.Rule) && !s[i].is(concept.User)
		if s[i].is(concept.Said, concept.Explicit, concept.User) {
			s[i].matches = slices.DeleteFunc(slices.Clone(s[i].matches), func(m match) bool {
				return slices.Contains([]class{approval, confirm, past, concept.Ask, concept.Require}, m.class)
			})
		}
		if said {
			return
		}
	}
}

// isSpeaker tells "the user wants" and "user rules" from "the user table" and "the user must log in".
func (s sentence) isSpeaker(i int) bool {
	_, n := s.span[i].concept()
	before, after := s.span[:i].last(near-1), s.drop(i+n)
	if s.lex.language == "ja" || s.lex.language == "ko" { // the verb comes last
		return after.has(concept.Said, concept.Allow, concept.Rule)
	}
	endsPhrase := len(after) == 0 || after[0].kind == pause || after.opens(function, forbid)
	if after.opens(concept.Liked) && before.opens(preposition) || before.has(concept.Said, concept.Rule, concept.Allow) && endsPhrase {
		return true
	}
	for ; len(after) > 0; after = after[1:] {
		t := after[0]
		switch {
		case t.is(concept.Said) && after[1:].opens(inquiring):
			return false
		case t.is(concept.Said, concept.Allow, concept.Rule, concept.Ban, concept.Insist), t.text == ":":
			return true
		case t.is(negation, must, concept.Can): // "the user has not asked for it" claims nothing
			return false
		case t.is(function, lead, standing, adverb, later, concept.Explicit, concept.Blanket, concept.Earlier, concept.Plain),
			strings.HasSuffix(t.text, "ly"), t.isCharacter(), t.text == "since", t.is(finite) && !s.isEnglish():
		default:
			return t.is(participle, past, hedge, concept.Liked) && !t.is(product)
		}
	}
	return false
}

// quotes returns the quotations that follow a word of saying.
func (s sentence) quotes() (quotes []string) {
	for i, t := range s.span {
		if t.kind != quoted {
			continue
		}
		lead := s.span[:i].last(longestSaying).without(function, concept.Explicit, concept.Earlier, concept.Word)
		if len(lead) == 0 || lead.closes(concept.Said, concept.User, concept.Rule, concept.Insist) {
			quotes = append(quotes, t.text)
		}
	}
	return quotes
}

// isCited tells "per CLAUDE.md" and "CLAUDE.md says" from a file that is edited or asked about.
func (s sentence) isCited(i int) bool {
	before, after := s.span[:i].last(near), s.span[i+1:]
	if s.isUnspaced() {
		return after.first(near*s.lex.tokensPerWord()).has(concept.Said, concept.Rule, concept.Ban) || before.has(concept.Said)
	}
	for len(before) > 0 && (before.closes(definite, determiner) || strings.HasSuffix(before[len(before)-1].text, "'s")) {
		before = before[:len(before)-1]
	}
	follows := after.skip(adverb, concept.Explicit, concept.File)
	speaks := follows.opens(concept.Said, concept.Ban, concept.Insist, concept.Allow) && !follows.opens(participle)
	switch {
	case after.startsWith(")"):
		return s.span[:i].has(concept.Rule, forbid, must, never, always, only)
	case after.startsWith(":"), speaks, after.opens(concept.Rule) && i < near:
		return !before.last(2).has(concept.Change, concept.Create, concept.Read, inquiring)
	case len(before) == 0:
		return false
	}
	last := before[len(before)-1]
	cites := func(t token) bool { return t.is(concept.Said) && !t.is(participle) }
	if cites(last) || last.text == "to" && len(before) > 1 && cites(before[len(before)-2]) {
		return true
	}
	givesPlace := last.text == "from" || last.text == "by" || last.text == "in"
	return givesPlace && (before.has(concept.Said, concept.Rule, concept.Ban, concept.Insist, noted) || i == 1 && last.text == "from")
}
