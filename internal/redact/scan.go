package redact

import (
	"iter"
	"slices"
	"strings"
)

// occurrences yields the start and end of each literal in text.
func occurrences(text, literal string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for end := 0; ; {
			i := strings.Index(text[end:], literal)
			if i < 0 {
				return
			}
			end += i + len(literal)
			if !yield(end-len(literal), end) {
				return
			}
		}
	}
}

// skip returns the first offset from i on whose byte is not accepted.
func skip(text string, i int, accept func(byte) bool) int {
	for i < len(text) && accept(text[i]) {
		i++
	}
	return i
}

// startsWord also holds after an escape such as \n, as found in JSON.
func startsWord(text string, i int) bool {
	return i == 0 || !isAlnum(text[i-1]) || i > 1 && text[i-2] == '\\' && in("nrt", text[i-1])
}

// lowerASCII keeps byte offsets, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

func all(text string, accept func(byte) bool) bool { return skip(text, 0, accept) == len(text) }

func count(text string, accept func(byte) bool) (n int) {
	for i := range len(text) {
		if accept(text[i]) {
			n++
		}
	}
	return n
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// listed reports whether word is in a list that has a space around each entry.
func listed(list, word string) bool {
	return len(word) < 24 && !strings.Contains(word, " ") && strings.Contains(list, " "+lowerASCII(word)+" ")
}

func in(set string, c byte) bool { return strings.IndexByte(set, c) >= 0 }

func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isLower(c byte) bool   { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool   { return 'A' <= c && c <= 'Z' }
func isAlnum(c byte) bool   { return isLower(c) || isUpper(c) || isDigit(c) }
func isAlpha(c byte) bool   { return isLower(c) || isUpper(c) }
func isHex(c byte) bool     { return isDigit(c) || in("abcdefABCDEF", c) }
func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isBase64(c byte) bool  { return isAlnum(c) || in("+/=", c) }
func isURLSafe(c byte) bool { return isAlnum(c) || c == '-' || c == '_' }
func isDotted(c byte) bool  { return isURLSafe(c) || c == '.' }
