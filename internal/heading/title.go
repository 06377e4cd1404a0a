package heading

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxTitle bounds the work on a paragraph that was mistaken for a title.
const maxTitle = 400

// split cuts a title at brackets, colons and dashes, and returns the words of
// each part. The head, which is the first part outside brackets, comes first.
func split(title string) []string {
	text := fold(title[:min(len(title), maxTitle)])
	var outside, inside []string
	start, depth := 0, 0
	cut := func(end int) {
		switch part := words(text[start:end]); {
		case part == "":
		case depth > 0:
			inside = append(inside, part)
		default:
			outside = append(outside, part)
		}
		start = end
	}
	for i, r := range text {
		switch r {
		case '(', '[', '【':
			cut(i)
			depth++
		case ')', ']', '】':
			cut(i)
			depth = max(depth-1, 0)
		case ':', '—', '–', '―', '|', '·', '→':
			cut(i)
		case '-':
			if strings.HasPrefix(text[i:], "--") || i > 0 && strings.HasPrefix(text[i-1:], " - ") {
				cut(i)
			}
		}
	}
	cut(len(text))
	return append(outside, inside...)
}

// fold removes differences of case, width, normal form and accent. Marks that
// make another letter, as in й or が, stay.
func fold(text string) string {
	if strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) < 0 {
		return strings.ToLower(text)
	}
	var b strings.Builder
	var base rune
	for _, r := range strings.ToLower(norm.NFKD.String(text)) {
		switch {
		case unicode.IsMark(r):
			if r == '\u3099' || r == '\u309a' || r == '\u0306' && base == 'и' {
				b.WriteRune(r)
			}
		case r == 'ß':
			b.WriteString("ss")
		case r == 'đ':
			b.WriteByte('d')
		case r == 'ł':
			b.WriteByte('l')
		case r == 'ı':
			b.WriteByte('i')
		default:
			b.WriteRune(r)
		}
		base = r
	}
	return norm.NFC.String(b.String())
}

// words reduces folded text to its words with one space between them, and none
// within Chinese, Japanese or Korean. Numbers and leading numbering are dropped.
func words(text string) string {
	var b strings.Builder
	var last rune
	gap := false
	for _, r := range dropNumbering(text) {
		if !unicode.IsLetter(r) {
			gap = true
			continue
		}
		if last != 0 && (unspaced(r) != unspaced(last) || gap && !unspaced(r)) {
			b.WriteByte(' ')
		}
		b.WriteRune(r)
		last, gap = r, false
	}
	return b.String()
}

// dropNumbering removes numbering made of letters: "b.", "iv.", "3a." or "三、".
func dropNumbering(text string) string {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	rest := strings.TrimLeft(text, "ivx〇零一二三四五六七八九十")
	if rest == text && text != "" && text[0] < utf8.RuneSelf {
		rest = text[1:]
	}
	if rest == "" || strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "、") {
		return rest
	}
	return text
}

// unspaced reports whether a letter belongs to a script in which spaces do not
// reliably part words. Korean counts: particles attach and spacing varies.
func unspaced(r rune) bool { return r >= 0x3000 }
