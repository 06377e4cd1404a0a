package hear

import (
	"slices"
	"strings"
	"unicode"
)

// isMachineText is true of a quoted line, and of one of code, a diff, a table or a log.
func isMachineText(line string) bool {
	text := strings.TrimSpace(line)
	if len(text) > 1 && (text[0] == '#' || text[0] == '+') && text[1] >= '0' && text[1] <= '9' {
		return false // "#3 is fine", "+1"
	}
	for _, prefix := range []string{">", "|", "+", "$ ", "//", "/*", "#", "@@", "{", "}", "<", "⎿", "⏺", "●", "│", "E ", "✓", "✗", "❯ "} {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	first, _, _ := strings.Cut(text, " ")
	label := strings.ToLower(strings.Trim(first, "[]:"))
	levels := []string{"warn", "warning", "info", "debug", "fatal", "hint", "panic", "trace"}
	isLevel := label != first && (strings.HasSuffix(label, "error") || strings.HasSuffix(label, "exception") || slices.Contains(levels, label))
	isPlace := strings.Count(first, ":") >= 2 || len(first) >= 8 && strings.Trim(first, "[]0123456789-/:.TZ") == ""
	isCode := strings.HasSuffix(text, "{") || strings.HasSuffix(text, ");") ||
		(strings.HasPrefix(line, "    ") || line[0] == '\t') && text == withoutBullet(text)
	isFrame := strings.HasPrefix(text, "at ") && strings.HasSuffix(text, ")") || strings.HasPrefix(text, "npm ERR") || strings.HasPrefix(text, "npm WARN") ||
		strings.HasPrefix(text, "at ") && strings.Count(text, ":") >= 2
	return isFrame || isLevel || isPlace || isCode || isLogRecord(text)
}

// isLogRecord is true of a line that opens with a time of day, or holds several key=value pairs.
func isLogRecord(text string) bool {
	pairs := 0
	for i, field := range strings.Fields(text) {
		if i < 4 && strings.Count(field, ":") == 2 && strings.Trim(field, "[]0123456789:.,") == "" {
			return true
		}
		if key, value, ok := strings.Cut(field, "="); ok && value != "" && key != "" && unicode.IsLower(rune(key[0])) {
			pairs++
		}
	}
	return pairs >= 3
}
