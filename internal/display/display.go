// Package display makes outside text and numbers fit to show.
package display

import (
	"fmt"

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
