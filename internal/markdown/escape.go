package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape folds plain text and escapes it, so that it renders as itself and
// holds no comment, link, tag or import. Code spans stay. [Unescape] undoes it.
func Escape(text string) string {
	var out strings.Builder
	for piece, code := range pieces(Fold(text), false) {
		if code {
			out.WriteString(piece)
			continue
		}
		for i := range len(piece) {
			if needsEscape(piece, i) {
				out.WriteByte('\\')
			}
			out.WriteByte(piece[i])
		}
	}
	return out.String()
}

func needsEscape(text string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i+1:])
	switch text[i] {
	case '`', '[', '<', '*':
		return true
	case '\\':
		return i+1 == len(text) || isPunct(text[i+1])
	case '_':
		return !isWord(before) || !isWord(after)
	case '@':
		return !isWord(before)
	case '~':
		return after == '~'
	case '&':
		const maxEntity = 12 // bytes; &#x10FFFF; and the common names fit
		name, _, ends := strings.Cut(text[i:min(len(text), i+maxEntity)], ";")
		return ends && !strings.Contains(name, " ")
	}
	return false
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isPunct(c byte) bool { return strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", c) >= 0 }

// Unescape removes backslash escapes outside code spans.
func Unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return mapProse(text, func(prose string) string {
		var out strings.Builder
		for i := 0; i < len(prose); i++ {
			if prose[i] == '\\' && i+1 < len(prose) && isPunct(prose[i+1]) {
				i++
			}
			out.WriteByte(prose[i])
		}
		return out.String()
	})
}

// EscapeItem folds Markdown that is to become a list item. Its emphasis and links
// stay, but it opens no block, comment or import.
func EscapeItem(text string) string {
	text = mapProse(Fold(text), func(prose string) string {
		var out strings.Builder
		for i := 0; i < len(prose); i++ {
			switch c := prose[i]; {
			case c == '\\' && i+1 < len(prose):
				out.WriteByte(c)
				i++
			case c == '`', c == '@' && needsEscape(prose, i), c == '<' && !strings.HasPrefix(prose[i:], "<http"):
				out.WriteByte('\\')
			}
			out.WriteByte(prose[i])
		}
		return out.String()
	})
	if width := markerWidth(text + " "); width > 0 {
		return text[:width-1] + `\` + text[width-1:]
	}
	if text != "" && opensBlock(text) {
		return `\` + text
	}
	return text
}

// opensBlock reports whether text would read as a heading, a rule, a fence or a check box.
func opensBlock(text string) bool {
	heading := strings.HasPrefix(strings.TrimLeft(text, "#")+" ", " ")
	rule := strings.Trim(text, "-*_ ") == ""
	box := len(text) > 2 && text[0] == '[' && text[2] == ']'
	return heading || rule || box || strings.HasPrefix(text, "~~~")
}
