package phrase

import "testing"

// Spoil makes the grammar panic on each of the sentences, and survive it as it does outside tests.
func Spoil(t *testing.T, sentences ...string) {
	t.Helper()
	recent.sentences, forgiving = nil, true
	t.Cleanup(func() { recent.sentences, forgiving = nil, false })
	for _, text := range sentences {
		tokens, _ := read(text)
		recent.sentences[text] = marked{tokens: tokens} // without a lexicon
	}
}
