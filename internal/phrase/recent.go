package phrase

import (
	"slices"
	"sync"
)

// memory holds what was read lately, as callers ask several things of each
// sentence, and a session uses the same words again and again.
type memory struct {
	sync.Mutex
	sentences map[string]marked
	scores    map[bareToken]scores
	tokens    int
}

type bareToken struct {
	kind tokenKind
	text string
}

type scores [len(latinLanguages)]int

var recent memory

// read tokenizes a sentence and marks its phrases. The caller may change the tokens, but must copy a token's matches first.
func read(text string) (span, *lexicon) {
	const mostTokens = 40000 // a few megabytes
	recent.Lock()
	defer recent.Unlock()
	m, ok := recent.sentences[text]
	if !ok {
		if recent.sentences == nil || recent.tokens > mostTokens {
			recent.sentences, recent.scores, recent.tokens = map[string]marked{}, map[bareToken]scores{}, 0
		}
		m = readAnew(text)
		recent.sentences[text], recent.tokens = m, recent.tokens+1+cap(m.tokens)
	}
	return slices.Clone(m.tokens), m.lex
}

// scoresOf returns how well the tokens fit each of latinLanguages. It runs within read, under its lock.
func (m *memory) scoresOf(tokens []token) (sum scores) {
	for i, t := range tokens {
		key := bareToken{t.kind, t.text}
		own, ok := m.scores[key]
		if !ok {
			for j, language := range latinLanguages {
				own[j], _ = lexiconOf(language).score(tokens[i : i+1])
			}
			m.scores[key] = own
		}
		for j, n := range own {
			sum[j] += n
		}
	}
	return sum
}
