package phrase

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Each file has lines "class: phrase, phrase, …"; a line that starts with a
// space goes on with the class above. In a phrase, "stem*" and "*ending" match
// part of a word, and "…" a few words of any kind. The classes are described in
// class.go. Under "rewrite", "a = b c" replaces a word before anything is matched.
//
//go:embed words/*.txt concepts/*.txt
var wordFiles embed.FS

type entry struct {
	class class
	words []string
}

type lexicon struct {
	language string
	byFirst  map[string][]entry
	partial  []entry // whose first word has a wildcard
	rewrites map[string][]string
}

// match is a phrase of a class that starts at a token.
type match struct {
	class  class
	length int
	fixed  int // how many of its first words come before any gap or free word
}

var lexicons sync.Map // by language, loaded on first use

func lexiconOf(language string) *lexicon {
	lex, ok := lexicons.Load(language)
	if !ok {
		lex, _ = lexicons.LoadOrStore(language, loadLexicon(language))
	}
	return lex.(*lexicon)
}

func loadLexicon(language string) *lexicon {
	data, _ := wordFiles.ReadFile("words/" + language + ".txt") // a test reads every language
	concepts, _ := wordFiles.ReadFile("concepts/" + language + ".txt")
	data = append(data, concepts...)
	lex := &lexicon{language: language, byFirst: make(map[string][]entry, len(data)/12), rewrites: map[string][]string{}}
	var current class
	for line := range strings.Lines(string(data)) {
		if line[0] == '#' {
			continue
		}
		if name, rest, ok := strings.Cut(line, ":"); ok && line[0] != ' ' {
			current, line = class(name), rest
		}
		for phrase := range strings.SplitSeq(line, ",") {
			lex.add(current, splitPhrase(phrase))
		}
	}
	return lex
}

func (lex *lexicon) add(c class, words []string) {
	switch {
	case len(words) == 0:
	case c == rewrite:
		lex.rewrites[words[0]] = words[2:]
	case strings.Contains(words[0], "*"):
		lex.partial = append(lex.partial, entry{c, words})
	default:
		lex.byFirst[words[0]] = append(lex.byFirst[words[0]], entry{c, words})
	}
}

func splitPhrase(phrase string) []string {
	if !strings.ContainsFunc(phrase, isUnspaced) {
		return strings.Fields(phrase)
	}
	var spaced strings.Builder
	for _, r := range phrase {
		if isUnspaced(r) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	return strings.Fields(spaced.String())
}

// expand applies the rewrites, and splits an elided word such as l'agent or d'abord.
func (lex *lexicon) expand(tokens []token) []token {
	out := make([]token, 0, len(tokens)+4)
	for _, t := range tokens {
		words := lex.rewrites[t.text]
		if before, after, ok := strings.Cut(t.text, "'"); ok && words == nil && lex.rewrites[before+"'"] != nil {
			words = append(slices.Clone(lex.rewrites[before+"'"]), after)
		}
		if t.kind != word && t.kind != name || words == nil {
			out = append(out, t)
			continue
		}
		for _, w := range words {
			out = append(out, token{text: w, raw: w})
		}
	}
	return out
}

// mark notes on each token the phrases that start there, of the classes that keep accepts.
func (lex *lexicon) mark(tokens []token, keep func(class) bool) {
	for i := 0; i < len(tokens); i++ {
		t := &tokens[i]
		if t.kind != word {
			continue
		}
		for _, entries := range [][]entry{lex.byFirst[t.text], lex.partial} {
			for _, e := range entries {
				if n := matchLength(e.words, tokens[i:]); n > 0 && keep(e.class) {
					t.matches = append(t.matches, match{e.class, n, e.fixed()})
				}
			}
		}
		// The words of an idiom mean nothing on their own.
		if n := t.length(idiom); n > 0 {
			t.matches = slices.DeleteFunc(t.matches, func(m match) bool { return m.length < n })
			i += n - 1
		}
	}
}

func (e entry) fixed() int {
	if at := slices.IndexFunc(e.words, func(w string) bool { return w == "…" || w[0] == '*' }); at >= 0 {
		return max(at, 1)
	}
	return len(e.words)
}

const maxGap = 10

func matchLength(words []string, tokens []token) int {
	for i, w := range words {
		if w == "…" {
			for gap := 0; gap <= maxGap && i+gap < len(tokens) && tokens[i+gap].kind != pause; gap++ {
				if n := matchLength(words[i+1:], tokens[i+gap:]); n > 0 {
					return i + gap + n
				}
			}
			return 0
		}
		if i >= len(tokens) || tokens[i].kind != word || !matchWord(w, tokens[i].text) {
			return 0
		}
	}
	return len(words)
}

func matchWord(pattern, text string) bool {
	switch {
	case pattern[0] == '*':
		return len(text) > len(pattern) && strings.HasSuffix(text, pattern[1:])
	case pattern[len(pattern)-1] == '*':
		return strings.HasPrefix(text, pattern[:len(pattern)-1])
	}
	return pattern == text
}

// length returns the length of the longest phrase of one of the classes that starts at the token.
func (t token) length(classes ...class) int {
	n := 0
	for _, m := range t.matches {
		if slices.Contains(classes, m.class) {
			n = max(n, m.length)
		}
	}
	return n
}

func (t token) is(classes ...class) bool { return t.length(classes...) > 0 }

const english = "en"

var latinLanguages = [...]string{"es", "pt", "fr", "de", "it", "vi"}

// detect tells a sentence's language by its script, or by its commonest words.
func detect(tokens []token) *lexicon {
	var han, kana, hangul, cyrillic, latin int
	for _, t := range tokens {
		switch first, _ := utf8.DecodeRuneInString(t.text); {
		case t.kind != word:
		case unicode.Is(unicode.Han, first):
			han++
		case unicode.Is(unicode.Hangul, first):
			hangul++
		case isUnspaced(first):
			kana++
		case unicode.Is(unicode.Cyrillic, first):
			cyrillic++
		default:
			latin++
		}
	}
	switch foreign := han + kana + hangul + cyrillic; {
	case foreign*3 < latin || foreign == 0:
	case kana > 0:
		return lexiconOf("ja")
	case hangul > 0:
		return lexiconOf("ko")
	case han > 0:
		return lexiconOf("zh")
	default:
		return lexiconOf("ru")
	}
	best := lexiconOf(english)
	most, known := best.score(tokens)
	if known*3 >= latin*2 {
		return best // and the other lists need not be loaded
	}
	for _, language := range latinLanguages {
		if n, _ := lexiconOf(language).score(tokens); n > most {
			best, most = lexiconOf(language), n
		}
	}
	return best
}

// score weighs how well the words fit the language, and counts those that its list knows at all.
func (lex *lexicon) score(tokens []token) (score, known int) {
	for _, t := range lex.expand(tokens) {
		if slices.ContainsFunc(lex.partial, func(e entry) bool { return e.class == spelling && matchWord(e.words[0], t.text) }) {
			score += 2
		}
		if entries := lex.byFirst[t.text]; t.kind == word && len(entries) > 0 {
			known++
			score++
			if len(t.text) > utf8.RuneCountInString(t.text) {
				score += 2 // few words with an accent are spelt alike in two languages
			}
			if slices.ContainsFunc(entries, func(e entry) bool { return e.class == function && len(e.words) == 1 }) {
				score += 2
			}
			// One such word carries a rule, even among the English terms of a technical line.
			if slices.ContainsFunc(entries, func(e entry) bool { return e.class == never && len(e.words) == 1 }) {
				score += 3
			}
		}
	}
	return score, known
}

// read tokenizes a sentence and marks its phrases.
func read(text string) (span, *lexicon) {
	tokens := tokenize(text)
	lex := detect(tokens)
	tokens = lex.expand(tokens)
	if lex.language != english {
		// Developers say push, commit and main in every language.
		lexiconOf(english).mark(tokens, func(c class) bool { return c.isConcept() || c == process })
	}
	lex.mark(tokens, func(class) bool { return true })
	return tokens, lex
}

// span is a run of tokens.
type span []token

// index returns where the first phrase of one of the classes starts, or -1.
func (s span) index(classes ...class) int {
	return slices.IndexFunc(s, func(t token) bool { return t.is(classes...) })
}

func (s span) has(classes ...class) bool { return s.index(classes...) >= 0 }

// opens reports whether the span starts with a phrase of one of the classes.
func (s span) opens(classes ...class) bool { return len(s) > 0 && s[0].is(classes...) }

// cut returns the span without its opening phrase of one of the classes.
func (s span) cut(classes ...class) (span, bool) {
	if !s.opens(classes...) {
		return s, false
	}
	return s[min(len(s), s[0].length(classes...)):], true
}

// skip returns the span without all its opening phrases of the classes.
func (s span) skip(classes ...class) span {
	for cut := true; cut; {
		s, cut = s.cut(classes...)
	}
	return s
}

// without returns the tokens that are neither punctuation nor part of a phrase of the classes.
func (s span) without(classes ...class) span {
	var rest span
	for s = s.skip(classes...); len(s) > 0; s = s[1:].skip(classes...) {
		if s[0].kind != pause {
			rest = append(rest, s[0])
		}
	}
	return rest
}
