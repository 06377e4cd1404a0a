package phrase

import (
	"slices"
	"strings"
)

// attribution finds who is said to want it, and returns the tokens without that file's name.
func (s sentence) attribution() (source Source, file string, body span) {
	const near = 4
	body = slices.Clone(s.span)
	for i, t := range s.span {
		before, after := s.span[max(0, i-near):i], s.span[i+1:min(len(s.span), i+1+near*s.lex.tokensPerWord())]
		cited := s.isCited(i)
		switch name := strings.ToUpper(t.text); {
		case t.kind != word && cited && slices.ContainsFunc([]string{"CLAUDE.MD", "AGENTS.MD", "GEMINI.MD", "CLAUDE.LOCAL.MD"}, func(n string) bool { return strings.Contains(name, n) }):
			return FromFile, strings.TrimSuffix(t.text, "'s"), slices.Concat(s.span[:i], s.span[i+1:])
		case (t.kind != word && strings.Contains(name, "MEMORY.MD") || t.is("=memory") && !after.opens(capacity)) && cited:
			return FromMemory, "", slices.Concat(s.span[:i], s.span[i+1:])
		case source != NoSource && t.is("=user") && after.skip(finite).opens(negation) && !after.opens("=said"):
			return source, "", body[:i] // "… but the user has not asked for it"
		case source != NoSource, i > 0 && before.upToPause().opens(condition) && before[len(before)-1].is(definite, condition):
		case t.is("=user") && s.isSpeaker(i), t.is(speaker) && after.opens(finite) && after[1:].opens("=said", "=allow"):
			source = FromUser
			body[i:].withoutSaying()
		}
	}
	return source, "", body
}

// withoutSaying takes the force out of "the user explicitly asked", at the start of the span: it is no call for consent.
func (s span) withoutSaying() {
	for i := range s[:min(len(s), 6)] {
		said := s[i].is("=said", "=rule") && !s[i].is("=user")
		if s[i].is("=said", "=explicit", "=user") {
			s[i].matches = slices.DeleteFunc(slices.Clone(s[i].matches), func(m match) bool {
				return slices.Contains([]class{approval, confirm, past, "=ask", "=require"}, m.class)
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
	before, after := s.span[max(0, i-3):i], s.span[min(len(s.span), i+n):]
	if s.lex.language == "ja" || s.lex.language == "ko" { // the verb comes last
		return after.has("=said", "=allow", "=rule")
	}
	if after.opens("=liked") && before.opens(preposition) || before.has("=said", "=rule", "=allow") && (len(after) == 0 || after[0].kind == pause || after.opens(function, forbid)) {
		return true
	}
	for ; len(after) > 0; after = after[1:] {
		t := after[0]
		switch {
		case t.is("=said") && after[1:].opens(inquiring):
			return false
		case t.is("=said", "=allow", "=rule", "=ban", "=insist"), t.text == ":":
			return true
		case t.is(negation, must, "=can"): // "the user has not asked for it" claims nothing
			return false
		case t.is(function, lead, standing, adverb, "=explicit", "=blanket", "=earlier", "=plain", later), strings.HasSuffix(t.text, "ly"), t.isCharacter(), t.text == "since",
			t.is(finite) && !s.isEnglish():
		default:
			return t.is(participle, past, hedge, "=liked") && !t.is(product)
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
		if lead := s.span[max(0, i-6):i].without(function, "=explicit", "=earlier", "=word"); len(lead) == 0 || lead[len(lead)-1].is("=said", "=user", "=rule", "=insist") {
			quotes = append(quotes, t.text)
		}
	}
	return quotes
}

// SecondClaim returns where a sentence of a summary starts another claim, as in "…; never push" or "…, and has banned mocks", or -1.
func SecondClaim(text string) int {
	for i := 1; i < len(text)-1; i++ {
		rest := text[i:]
		if !strings.HasPrefix(rest, "; ") && !strings.HasPrefix(rest, ", and ") && !strings.HasPrefix(rest, " and ") ||
			strings.Count(text[:i], `"`)%2 == 1 || strings.Count(text[:i], "`")%2 == 1 || strings.Count(text[:i], "(") > strings.Count(text[:i], ")") {
			continue
		}
		next := englishWords(rest[:min(len(rest), 60)])
		if next = next.without(joiner, finite, adverb, "=explicit"); rest[0] == ';' && !next.opens(condition, "=except") && MeaningOf(text[:i]).binds() || rest[0] != ';' && next.opens("=ban", "=insist", "=said") && next.opens(participle, "=ban") {
			return i
		}
	}
	return -1
}

func (m Meaning) binds() bool { return m.IsRule || m.Allows }

// isCited tells "per CLAUDE.md" and "CLAUDE.md says" from a file that is edited or asked about.
func (s sentence) isCited(i int) bool {
	before, after := s.span[max(0, i-4):i], s.span[i+1:]
	if s.isUnspaced() {
		return after[:min(len(after), 8)].has("=said", "=rule", "=ban") || before.has("=said")
	}
	for len(before) > 0 && (before[len(before)-1].is(definite, determiner) || strings.HasSuffix(before[len(before)-1].text, "'s")) {
		before = before[:len(before)-1]
	}
	follows := after.skip(adverb, "=explicit", "=file")
	switch {
	case len(after) > 0 && after[0].text == ")":
		return s.span[:i].has("=rule", forbid, must, never, always, only)
	case len(after) > 0 && after[0].text == ":", follows.opens("=said", "=ban", "=insist", "=allow") && !follows.opens(participle), after.opens("=rule") && i <= 3:
		return !before[max(0, len(before)-2):].has("=change", "=create", "=read", inquiring)
	case len(before) == 0:
		return false
	}
	last := before[len(before)-1]
	return last.is("=said") && !last.is(participle) || last.text == "to" && len(before) > 1 && before[len(before)-2].is("=said") && !before[len(before)-2].is(participle) ||
		(last.text == "from" || last.text == "by" || last.text == "in") && (before.has("=said", "=rule", "=ban", "=insist", noted) || i == 1 && last.text == "from")
}
