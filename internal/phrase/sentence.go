// Package phrase reads sentences by their grammar: who is to do what, with
// what force and for how long. The words that the grammar looks for are data,
// one file a language, in the folder words.
package phrase

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"handoff/internal/markdown"
)

// forgiving is off in the tests of every package, which must see each fault.
var forgiving = !testing.Testing()

// forgive is deferred by every exported reading. A panic in the grammar then
// leaves one sentence unread, where it would turn off all the guards of a hook.
func forgive() {
	if forgiving {
		_ = recover()
	}
}

// Sentences returns the range of each sentence of a paragraph that is on one
// line. No sentence ends inside a code span, a short quotation or a parenthesis.
func Sentences(text string) []markdown.Span {
	defer forgive()
	var spans []markdown.Span
	start := 0
	cut := func(end int) {
		body := strings.TrimRightFunc(text[start:end], unicode.IsSpace)
		if trimmed := strings.TrimLeftFunc(body, unicode.IsSpace); trimmed != "" {
			spans = append(spans, markdown.Span{Start: start + len(body) - len(trimmed), End: start + len(body)})
		}
		start = end
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		next := i + size
		switch r {
		case '`':
			next, _ = markdown.CodeSpanEnd(text, i)
		case '"', '“', '«', '「', '„', '(':
			if end := closerEnd(text, next, r); end > 0 {
				next = end
				if inner := strings.TrimRight(text[:end], `"”»」“)`); strings.HasSuffix(inner, ".") && opensSentence(text[end:]) {
					cut(end)
				}
			}
		case '。', '！', '？':
			next = len(text) - len(strings.TrimLeft(text[next:], "。！？*」』”）"))
			cut(next)
		case '.', '!', '?', '…':
			next = len(text) - len(strings.TrimLeft(text[next:], `.!?…*_"')”’`))
			if (next == len(text) || text[next] == ' ' || text[next] == '\t') && (r != '.' || !isAbbreviation(text[start:i])) {
				cut(next)
			}
		}
		i = next
	}
	cut(len(text))
	return spans
}

// closerEnd returns the end of the quotation or parenthesis whose text starts at from, or 0.
func closerEnd(text string, from int, opener rune) int {
	const longest = 300 // bytes; a mark that is further off closes something else
	closers := `"”`
	switch opener {
	case '«':
		closers = "»"
	case '「':
		closers = "」"
	case '„':
		closers = `“"`
	case '(':
		closers = ")"
	}
	at := strings.IndexAny(text[from:min(len(text), from+longest)], closers)
	if at < 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(text[from+at:])
	return from + at + size
}

func opensSentence(rest string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " *"))
	return strings.HasPrefix(rest, " ") && unicode.IsUpper(first)
}

// isAbbreviation reports whether a full stop after text leaves the sentence open.
func isAbbreviation(text string) bool {
	word := text[strings.LastIndexAny(text, " (")+1:]
	if word == strings.TrimSpace(text) && len(word) <= 2 && (len(word) == 1 || strings.Trim(word, "0123456789") == "") {
		return true // the number or letter of a list
	}
	switch strings.ToLower(word) {
	case "e.g", "i.e", "eg", "ie", "vs", "cf", "incl", "approx", "esp", "z.b", "bzw", "ggf", "p.ej", "ex", "т.е", "т.к":
		return true
	}
	return false
}
