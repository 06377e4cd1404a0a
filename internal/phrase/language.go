package phrase

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

const english = "en"

var latinLanguages = [...]string{"es", "pt", "fr", "de", "it", "vi"}

// detect tells a sentence's language by its script, or by its commonest words.
func detect(tokens []token) *lexicon {
	var han, kana, hangul, cyrillic, latin int
	for _, t := range tokens {
		switch first, _ := utf8.DecodeRuneInString(t.text); {
		case t.kind != word:
		case first < utf8.RuneSelf:
			latin++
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
	case foreign*3 < latin || foreign == 0: // a few such letters are a quotation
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
	mostAreKnown, allButOneAreKnown := known*3 >= latin*2, known+1 >= latin
	if hasGrammar := most > known; mostAreKnown && (hasGrammar || allButOneAreKnown) {
		return best // and the other lists need not be loaded
	}
	for i, n := range recent.scoresOf(tokens) {
		if n > most {
			best, most = lexiconOf(latinLanguages[i]), n
		}
	}
	return best
}

// score weighs how well the words fit the language, and counts those that its list knows at all.
func (lex *lexicon) score(tokens []token) (score, known int) {
	for _, t := range lex.expand(tokens) {
		if slices.ContainsFunc(lex.spellings, func(pattern string) bool { return matchWord(pattern, t.text) }) {
			score += 2
		}
		var listed, isFunction, isNever bool
		for e, rest := range lex.opening(t.text) {
			listed = true
			isFunction = isFunction || rest == "" && e.class == function
			isNever = isNever || rest == "" && e.class == never
		}
		if t.kind != word || !listed {
			continue
		}
		known++
		score++
		if len(t.text) > utf8.RuneCountInString(t.text) {
			score += 2 // few words with an accent are spelt alike in two languages
		}
		if isFunction {
			score += 2
		}
		// One such word carries a rule, even among the English terms of a technical line.
		if isNever {
			score += 3
		}
	}
	return score, known
}

func (lex *lexicon) tokensPerWord() int {
	if lex.language == "zh" || lex.language == "ja" || lex.language == "ko" {
		return 2
	}
	return 1
}
