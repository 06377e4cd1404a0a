package phrase

import (
	"embed"
	"slices"
	"strings"
	"sync"
)

// Each file has lines "class: phrase, phrase, …"; a line that starts with a
// space goes on with the class above. In a phrase, "stem*" and "*ending" match
// part of a word, and "…" a few words of any kind. The classes are described in
// class.go. Under "rewrite", "a = b c" replaces a word before anything is matched.
//
//go:embed words/*.txt concepts/*.txt
var wordFiles embed.FS

type entry struct {
	class  class
	phrase string
}

type lexicon struct {
	language string
	index
	partial   []entry  // whose first word has a wildcard
	spellings []string // of those, the ones that tell the language
	rewrites  map[string]string
	stemmed   sync.Map // the Terms of each word so far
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
	words, _ := wordFiles.ReadFile("words/" + language + ".txt") // a test reads every language
	concepts, _ := wordFiles.ReadFile("concepts/" + language + ".txt")
	lex := &lexicon{language: language, rewrites: map[string]string{}}
	lex.text = string(words) + string(concepts)
	lex.slots = make([]slot, 1, strings.Count(lex.text, ",")+strings.Count(lex.text, "\n")+2)
	end := 0
	for line := range strings.Lines(lex.text) {
		if end += len(line); line[0] == '#' {
			continue
		}
		if name, rest, ok := strings.Cut(line, ":"); ok && line[0] != ' ' {
			lex.classes, line = append(lex.classes, class(name)), rest
		}
		for line != "" {
			line = skipSpaces(line)
			phrase, rest, _ := strings.Cut(line, ",")
			lex.addPhrase(strings.TrimSpace(phrase), end-len(line))
			line = rest
		}
	}
	lex.link()
	return lex
}

func (lex *lexicon) addPhrase(phrase string, start int) {
	current := lex.classes[len(lex.classes)-1]
	switch first, rest := cutWord(phrase); {
	case phrase == "":
	case current == rewrite:
		lex.rewrites[first] = skipSpaces(strings.TrimPrefix(rest, "="))
	case first[0] == '*' || first[len(first)-1] == '*':
		lex.partial = append(lex.partial, entry{current, phrase})
		if current == spelling {
			lex.spellings = append(lex.spellings, first)
		}
	default:
		lex.add(start, start+len(phrase))
	}
}

// expand applies the rewrites, and splits an elided word such as l'agent or d'abord.
func (lex *lexicon) expand(tokens []token) []token {
	var out []token // nil while nothing has changed
	for i, t := range tokens {
		words, rewritten := lex.rewrites[t.text]
		end := strings.IndexByte(t.text, '\'') + 1
		elided := end > 0 && !rewritten
		if elided {
			words, rewritten = lex.rewrites[t.text[:end]]
		}
		if t.kind != word && t.kind != name || !rewritten {
			if out != nil {
				out = append(out, t)
			}
			continue
		}
		if out == nil {
			out = append(make([]token, 0, len(tokens)+4), tokens[:i]...)
		}
		for w, rest := cutWord(words); w != ""; w, rest = cutWord(rest) {
			out = append(out, token{text: w, raw: w})
		}
		if elided {
			out = append(out, token{text: t.text[end:], raw: t.text[end:]})
		}
	}
	if out == nil {
		return tokens
	}
	return out
}

// mark notes on each token the phrases that start there, of the classes that keep accepts.
func (lex *lexicon) mark(tokens []token, keep func(class) bool) {
	found := make([]match, 0, 32)
	for i := 0; i < len(tokens); i++ {
		t := &tokens[i]
		if t.kind != word {
			continue
		}
		found = found[:0]
		try := func(e entry) {
			if n := matchLength(e.phrase, tokens[i:]); n > 0 && keep(e.class) {
				found = append(found, match{e.class, n, e.fixed()})
			}
		}
		for e, rest := range lex.opening(t.text) {
			if rest == "" && keep(e.class) {
				found = append(found, match{e.class, 1, 1})
			} else if rest != "" && i+1 < len(tokens) && mayOpen(rest, tokens[i+1].text) {
				try(e)
			}
		}
		for _, e := range lex.partial {
			if mayOpen(e.phrase, t.text) {
				try(e)
			}
		}
		t.matches = slices.Clip(append(t.matches, found...))
		// The words of an idiom mean nothing on their own.
		if n := t.length(idiom); n > 0 {
			t.matches = slices.DeleteFunc(slices.Clone(t.matches), func(m match) bool { return m.length < n })
			i += n - 1
		}
	}
}

const gap = "…"

// mayOpen rules out most phrases by their first byte.
func mayOpen(phrase, text string) bool {
	return text == "" || phrase[0] == text[0] || phrase[0] == '*' || phrase[0] == gap[0]
}

func (e entry) fixed() (n int) {
	for w, rest := cutWord(e.phrase); w != "" && w != gap && w[0] != '*'; w, rest = cutWord(rest) {
		n++
	}
	return max(n, 1)
}

// maxGap is how many words "…" may stand for.
const maxGap = 10

func matchLength(phrase string, tokens []token) (i int) {
	for w, rest := cutWord(phrase); w != ""; w, rest = cutWord(rest) {
		if w == gap {
			for skipped := 0; skipped <= maxGap && i+skipped < len(tokens) && tokens[i+skipped].kind != pause; skipped++ {
				if n := matchLength(rest, tokens[i+skipped:]); n > 0 {
					return i + skipped + n
				}
			}
			return 0
		}
		if i >= len(tokens) || tokens[i].kind != word || !matchWord(w, tokens[i].text) {
			return 0
		}
		i++
	}
	return i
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
		if m.length > n && m.class.isAmong(classes) {
			n = m.length
		}
	}
	return n
}

func (c class) isAmong(classes []class) bool {
	for _, other := range classes {
		// The last letter tells most classes of one length apart, without a call.
		if len(c) == len(other) && c[len(c)-1] == other[len(c)-1] && c == other {
			return true
		}
	}
	return false
}

func (t token) is(classes ...class) bool { return t.length(classes...) > 0 }

type marked struct {
	tokens span
	lex    *lexicon
}

func readAnew(text string) marked {
	tokens := tokenize(text)
	lex := detect(tokens)
	tokens = lex.expand(tokens)
	if lex.language != english {
		// Developers say push, commit and main in every language.
		lexiconOf(english).mark(tokens, func(c class) bool { return c.isConcept() || c == process })
	}
	lex.mark(tokens, func(class) bool { return true })
	return marked{tokens, lex}
}

func englishWords(text string) span {
	words := tokenize(text)
	lexiconOf(english).mark(words, func(class) bool { return true })
	return words
}
