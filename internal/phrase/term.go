package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	snowball "github.com/kljensen/snowball/english"
)

// Terms are the words that say what a text is about, each once: stemmed, and
// with synonyms under the name of their concept.
type Terms []string

// TermsOf returns the terms of a sentence. Words of force, time and courtesy are not among them.
func TermsOf(text string) Terms {
	defer forgive()
	tokens, lex := read(text)
	return lex.terms(tokens)
}

func (lex *lexicon) terms(tokens span) Terms {
	var terms Terms
	var run []string // characters of a script without spaces
	flush := func() {
		for i := range run {
			if i+1 < len(run) || i == 0 {
				terms = terms.with(strings.Join(run[i:min(i+2, len(run))], ""))
			}
		}
		run = nil
	}
	for i := 0; i < len(tokens); {
		t := tokens[i]
		sense, n := t.concept()
		frame := t.frameLength()
		if n > 0 || frame > 0 || !t.isCharacter() {
			flush()
		}
		switch {
		case n > 0 && n >= frame:
			terms = terms.with(string(sense))
		case frame > 0:
			n = frame
		case t.kind == pause:
		case t.isCharacter():
			run = append(run, t.text)
		case t.kind == quoted:
			terms = terms.with(TermsOf(t.text)...)
		default:
			terms = terms.with(lex.wordTerms(t)...)
		}
		i += max(n, 1)
	}
	flush()
	return terms
}

// frameLength is the length of the phrase at t if it only frames what is said.
func (t token) frameLength() int {
	n := t.fixedLength(function, idiom, forbid, negation, never, must, mustNot, hedge, standing,
		yet, once, later, before, every, only, ensure, wish, unwish, may, polite, finite, banned)
	if !t.is(verb, process) {
		n = max(n, t.fixedLength(lead, assent, condition, preposition))
	}
	return n
}

// fixedLength is like length, but stops at a phrase's gap, as in "leave … to me".
func (t token) fixedLength(classes ...class) int {
	n := 0
	for _, m := range t.matches {
		if m.fixed > n && m.class.isAmong(classes) {
			n = m.fixed
		}
	}
	return n
}

func (t token) isCharacter() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return t.kind == word && isUnspaced(first)
}

// concept returns the concept with the longest phrase that starts at the token.
func (t token) concept() (sense class, length int) {
	for _, m := range t.matches {
		if m.class.isConcept() && m.length > length {
			sense, length = m.class, m.length
		}
	}
	return sense, length
}

// wordTerms stems each word once, since a session uses the same ones again and again.
func (lex *lexicon) wordTerms(t token) Terms {
	terms, known := lex.stemmed.Load(t.text)
	if !known {
		terms = slices.Clip(lex.partsOf(t.text))
		lex.stemmed.Store(t.text, terms)
	}
	return terms.(Terms)
}

// partsOf splits a path or a compound, so that "payments/" and "the payments folder" meet.
func (lex *lexicon) partsOf(text string) Terms {
	text = strings.ToLower(strings.TrimSuffix(text, "'s"))
	if isNumber(text) {
		digits := strings.TrimRightFunc(text, unicode.IsLetter)
		if suffix := TermsOf(text[len(digits):]); len(suffix) == 1 && IsUnit(suffix[0]) { // "40mb" is "40 mb"
			return append(lex.wordTerms(token{text: digits}), suffix...)
		}
		return Terms{strings.NewReplacer(",", "", "%", "", "$", "", "~", "").Replace(text)}
	}
	var terms Terms
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return !isLetter(r) && !isUnspaced(r) }) {
		piece := []token{{text: part}}
		lexiconOf(english).mark(piece, func(c class) bool { return c.isConcept() || c == function })
		if sense, n := piece[0].concept(); n > 0 {
			terms = append(terms, string(sense))
		} else if len(part) > 1 && !piece[0].is(function) {
			terms = append(terms, lex.stem(part))
		}
	}
	return terms
}

func (lex *lexicon) stem(word string) string {
	const kept = 6 // letters; the endings of other languages lie beyond
	if !slices.Contains([]string{english, "zh", "ja", "ko"}, lex.language) {
		letters := []rune(strings.TrimSuffix(word, "s"))
		return string(letters[:min(len(letters), kept)])
	}
	return snowball.Stem(word, true)
}

func (t Terms) with(more ...string) Terms {
	for _, term := range more {
		if !slices.Contains(t, term) {
			t = append(t, term)
		}
	}
	return t
}
