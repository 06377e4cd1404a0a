package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const escape = '\x1b'

// Printable makes text safe for a terminal. It drops ANSI sequences, characters
// that override the writing direction, and controls other than newline and tab,
// and replaces invalid UTF-8 with U+FFFD.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isUnprintable) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == escape {
			size = sequenceLength(text)
		} else if !isUnprintable(r) {
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

func isUnprintable(r rune) bool {
	turnsDirection := '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
	return turnsDirection || unicode.IsControl(r) && r != '\n' && r != '\t'
}

// sequenceLength measures the ECMA-48 sequence at the start of text. An
// unfinished one takes no more than its introducer, so that it hides no words.
func sequenceLength(text string) int {
	if len(text) == 1 {
		return 1
	}
	end := skip(text, 1, func(c byte) bool { return '!' <= c && c <= '/' })
	switch {
	case text[1] == '[':
		end = skip(text, 2, func(c byte) bool { return '!' <= c && c <= '?' })
	case in("]PX^_", text[1]):
		end = skip(text, 2, func(c byte) bool { return c != '\a' && c != escape && c != '\n' })
		if strings.HasPrefix(text[end:], "\a") || strings.HasPrefix(text[end:], "\x1b\\") {
			return end // the terminator is dropped in its turn
		}
		return 2
	}
	if end < len(text) && '0' <= text[end] && text[end] <= '~' {
		end++
	}
	return end
}
