package audit

import (
	"slices"
	"strings"
	"unicode"
)

// wording is the words of a text in lower case, in order. A script without spaces has one word a character.
type wording []string

func wordingOf(text string) wording {
	var spaced strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case r == '\'' || r == '’': // "dont" is "don't"
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}

// contains reports whether the words of part stand in w side by side.
func (w wording) contains(part wording) bool {
	for i := 0; len(part) > 0 && i+len(part) <= len(w); i++ {
		if slices.Equal(w[i:i+len(part)], part) {
			return true
		}
	}
	return false
}

// shareIn returns how much of w, by length, the message has in the same order, with anything between.
func (w wording) shareIn(message wording) float64 {
	best := make([]int, len(w)+1) // for each start of w, its longest common subsequence with the message so far
	for _, typed := range message {
		diagonal := 0
		for i, word := range w {
			length := max(best[i], best[i+1])
			if diagonal+len(word) > length && isSpelling(typed, word) {
				length = diagonal + len(word)
			}
			diagonal, best[i+1] = best[i+1], length
		}
	}
	return float64(best[len(w)]) / float64(max(1, len(strings.Join(w, ""))))
}

// isSpelling reports whether a quoted word is the typed one, corrected, spelt out or cut short.
func isSpelling(typed, quoted string) bool {
	const shortest, long = 3, 7 // bytes; a long word may have two slips
	switch n := max(len(typed), len(quoted)); {
	case typed == quoted:
		return true
	case n < shortest || n == shortest && quoted[0] > unicode.MaxASCII: // one character of Chinese has three bytes
		return false
	case len(quoted) >= shortest && strings.HasPrefix(typed, quoted), len(typed) >= shortest && abbreviates(typed, quoted):
		return true
	case n >= long:
		return isWithinEdits(typed, quoted, 2)
	}
	return isWithinEdits(typed, quoted, 1)
}

// abbreviates is true of "pls" and "please".
func abbreviates(short, word string) bool {
	if short[0] != word[0] || len(word) > 2*len(short) {
		return false
	}
	for i := range len(word) {
		if short != "" && short[0] == word[i] {
			short = short[1:]
		}
	}
	return short == ""
}

// isWithinEdits reports whether so many insertions, deletions, changes or swaps make a into b.
func isWithinEdits(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "" || b == "":
		return len(a)+len(b) <= edits
	case edits == 0 || len(a)-len(b) > edits || len(b)-len(a) > edits:
		return false
	case len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && isWithinEdits(a[2:], b[2:], edits-1):
		return true
	}
	return isWithinEdits(a[1:], b[1:], edits-1) || isWithinEdits(a[1:], b, edits-1) || isWithinEdits(a, b[1:], edits-1)
}
