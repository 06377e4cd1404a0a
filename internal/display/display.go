// Package display makes outside text and numbers fit to show.
package display

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"handoff/internal/markdown"
	"handoff/internal/redact"
)

// Safe returns text without control characters or secrets.
func Safe(text string) string { return redact.Secrets(redact.Printable(text)) }

// Excerpt returns the start of a text, safe and on one line.
func Excerpt(text string, limit int) string { return markdown.Clip(markdown.Fold(Safe(text)), limit) }

// Count returns a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Ago says how long ago something was, roughly.
func Ago(age time.Duration) string {
	switch {
	case age < time.Minute:
		return "just now"
	case age < 2*time.Hour:
		return Count(int(age.Minutes()), "minute") + " ago"
	case age < 48*time.Hour:
		return Count(int(age.Hours()), "hour") + " ago"
	}
	return Count(int(age.Hours()/24), "day") + " ago"
}

// Tokens rounds a number of tokens to three digits at most: 950, 1.2k, 143k, 38.4M.
func Tokens(tokens int) string {
	value, units := float64(tokens), []string{"", "k", "M", "B"}
	for value >= 999.5 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	if value >= 100 || units[0] == "k" && value >= 10 {
		value = math.Round(value)
	}
	return strconv.FormatFloat(math.Round(value*10)/10, 'f', -1, 64) + units[0]
}

// Word returns a text as one word of a command line that the user may paste.
func Word(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit) && !strings.ContainsRune("-_./", r)
	}) {
		return text
	}
	return "'" + strings.ReplaceAll(redact.Printable(text), "'", `'\''`) + "'"
}
