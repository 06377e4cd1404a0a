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
	for _, prefix := range []string{">", "|", "+", "$ ", "//", "/*", "#", "@@", "{", "}", "<", "⎿", "⏺", "●", "│", "E ", "✓", "✗", "❯ ", "npm ERR", "npm WARN"} {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	first, _, _ := strings.Cut(text, " ")
	isIndented := (strings.HasPrefix(line, "    ") || line[0] == '\t') && text == withoutBullet(text)
	isCode := isIndented || strings.HasSuffix(text, "{") || strings.HasSuffix(text, ");")
	return isCode || isLogLevel(first) || isPlaceOrDate(first) || isStackFrame(text) || isLogRecord(text)
}

// isLogLevel is true of "[warn]" and "TypeError:", and false of the bare words.
func isLogLevel(word string) bool {
	label := strings.ToLower(strings.Trim(word, "[]:"))
	levels := []string{"warn", "warning", "info", "debug", "fatal", "hint", "panic", "trace"}
	return label != word && (strings.HasSuffix(label, "error") || strings.HasSuffix(label, "exception") || slices.Contains(levels, label))
}

// isPlaceOrDate is true of "main.go:12:3" and "2031-04-09".
func isPlaceOrDate(word string) bool {
	const shortestDate = len("20310409")
	return strings.Count(word, ":") >= 2 || len(word) >= shortestDate && strings.Trim(word, "[]0123456789-/:.TZ") == ""
}

func isStackFrame(text string) bool {
	return strings.HasPrefix(text, "at ") && (strings.HasSuffix(text, ")") || strings.Count(text, ":") >= 2)
}

// isLogRecord is true of a line that opens with a time of day, or holds several key=value pairs.
func isLogRecord(text string) bool {
	const opening, several = 4, 3 // fields
	pairs := 0
	for i, field := range strings.Fields(text) {
		if i < opening && strings.Count(field, ":") == 2 && strings.Trim(field, "[]0123456789:.,") == "" {
			return true
		}
		if key, value, ok := strings.Cut(field, "="); ok && value != "" && key != "" && unicode.IsLower(rune(key[0])) {
			pairs++
		}
	}
	return pairs >= several
}
