package heading

import (
	"slices"
	"strings"
	"unicode"
)

// isDiaryEntry reports whether a title carries a tick or a date, as entries in
// a log of work do.
func isDiaryEntry(title string) bool {
	return strings.ContainsAny(title, "✅✔✓☑") || hasDate(title)
}

// opensWithDate reports whether a date comes before the words of a title.
func opensWithDate(title string) bool {
	end := strings.IndexFunc(title, func(r rune) bool { return unicode.IsLetter(r) && r != '年' && r != '月' })
	return end >= 0 && hasDate(title[:end])
}

func hasDate(text string) bool {
	shape := strings.Map(func(r rune) rune {
		switch {
		case r >= '0' && r <= '9':
			return '0'
		case r == '/' || r == '年' || r == '月':
			return '-'
		}
		return r
	}, text)
	return strings.Contains(shape, "0000-00-0") || strings.Contains(shape, "0000-0-0") || strings.Contains(shape, "00-00-0000")
}

// opensWithPriority reports whether a title's first word is a priority, P0 to P3.
func opensWithPriority(title string) bool {
	word := strings.TrimLeftFunc(title, func(r rune) bool { return !unicode.IsLetter(r) })
	if end := strings.IndexFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }); end >= 0 {
		word = word[:end]
	}
	return slices.Contains([]string{"P0", "P1", "P2", "P3"}, word)
}
