package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Home shortens home, and any /home/NAME, /Users/NAME or C:\Users\NAME at the
// start of a path, to ~. It leaves URLs alone.
func Home(text, home string) string {
	home = strings.TrimRight(home, `/\`)
	var out strings.Builder
	copied, inURL := 0, false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] <= ' ' || in("\"'`<>", text[i]):
			inURL = false
		case strings.HasPrefix(text[i:], "://"):
			inURL = true
		case !inURL && startsPath(text[:i]):
			if length := homeLength(text[i:], home); length > 0 {
				out.WriteString(text[copied:i])
				out.WriteByte('~')
				copied = i + length
				i = copied - 1
			}
		}
	}
	return out.String() + text[copied:]
}

// startsPath reports whether a path can begin after before, rather than go on.
func startsPath(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return before == "" || last <= ' ' || strings.ContainsRune("\"'`([{<>=:,;|&@*", last) ||
		last >= utf8.RuneSelf && !unicode.IsLetter(last) || strings.HasSuffix(before, `\n`)
}

// homeLength measures the home directory at the start of path; 0 is none.
func homeLength(path, home string) int {
	if len(home) > len("C:") && strings.HasPrefix(path, home) && nameLength(path[len(home):]) == 0 {
		return len(home)
	}
	parents := []string{"/home/", "/Users/"}
	start := 0
	if len(path) > 2 && path[1] == ':' && (isUpper(path[0]) || isLower(path[0])) {
		parents, start = []string{`\Users\`, `\\Users\\`, "/Users/", `\users\`}, 2
	}
	for _, parent := range parents {
		if rest, ok := strings.CutPrefix(path[start:], parent); ok {
			name := rest[:userLength(rest, parent[0])]
			if name != "" && name != "Shared" && name != "Public" && name != "linuxbrew" {
				return start + len(parent) + len(name)
			}
		}
	}
	return 0
}

// userLength allows for a Windows account named by two words.
func userLength(text string, separator byte) int {
	first := nameLength(text)
	if rest, ok := strings.CutPrefix(text[first:], " "); ok && separator == '\\' && first > 0 {
		if second := nameLength(rest); second > 0 && isUpper(rest[0]) && strings.HasPrefix(rest[second:], `\`) {
			return first + 1 + second
		}
	}
	return first
}

// nameLength measures a file name, without a full stop that ends the sentence.
func nameLength(text string) int {
	rest := strings.TrimLeftFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-", r)
	})
	return len(strings.TrimRight(text[:len(text)-len(rest)], "."))
}
