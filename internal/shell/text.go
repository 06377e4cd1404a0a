package shell

import (
	"path"
	"strconv"
	"strings"
)

// has reports whether word is in a space-separated list. The tables are such
// lists, because constants cost nothing at start-up.
func has(list, word string) bool {
	if word == "" || strings.IndexByte(word, ' ') >= 0 {
		return false
	}
	for from := 0; ; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
		from = end
	}
}

// lookUp returns the value of key in a space-separated list of key=value pairs.
func lookUp(pairs, key string) (string, bool) {
	for from := 0; key != "" && strings.IndexByte(key, ' ') < 0; {
		i := strings.Index(pairs[from:], key)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(key)
		if (start == 0 || pairs[start-1] == ' ') && strings.HasPrefix(pairs[from:], "=") {
			value, _, _ := strings.Cut(pairs[from+1:], " ")
			return value, true
		}
	}
	return "", false
}

// glob matches text against a pattern in which only * is special.
func glob(pattern, text string) bool {
	prefix, rest, wild := strings.Cut(pattern, "*")
	if !wild {
		return pattern == text
	}
	text, ok := strings.CutPrefix(text, prefix)
	for ok {
		var part string
		if part, rest, wild = strings.Cut(rest, "*"); !wild {
			return strings.HasSuffix(text, part)
		}
		_, text, ok = strings.Cut(text, part)
	}
	return false
}

func known(text string) bool { return !strings.Contains(text, unknown) }

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool { return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

func isName(word string) bool {
	for i := range len(word) {
		if !isNameByte(word[i]) {
			return false
		}
	}
	return word != ""
}

func isAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && isName(name)
}

const shellSyntax = "\n\r\"'`\\$&|;<>(){}#"

// quoteAll joins words into shell text that splits into the same words.
func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t"+shellSyntax) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		quoted[i] = word
	}
	return strings.Join(quoted, " ")
}

// unescape decodes backslash escapes as C does.
func unescape(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found || after == "" {
			return out.String()
		}
		r, _, rest, err := strconv.UnquoteChar(text[len(before):], 0)
		if err != nil {
			if !strings.ContainsAny(after[:1], "'\"`$") {
				out.WriteByte('\\')
			}
			out.WriteByte(after[0])
			rest = after[1:]
		} else {
			out.WriteRune(r)
		}
		text = rest
	}
}

// baseName strips a program's directory and Windows extension.
func baseName(program string) string {
	program = program[strings.LastIndexAny(program, `/\`)+1:]
	if ext := path.Ext(program); has(".exe .cmd .bat", strings.ToLower(ext)) {
		return strings.ToLower(strings.TrimSuffix(program, ext))
	}
	return program
}

func hasDrive(name string) bool {
	return len(name) > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\')
}

func cleanDir(dir string) string {
	if hasDrive(dir) {
		dir = strings.ReplaceAll(dir, `\`, "/")
	}
	if dir == "" {
		return ""
	}
	return path.Clean(dir)
}

// resolve makes name absolute. It returns "" if name's start cannot be known.
func resolve(dir, name string) string {
	switch {
	case strings.HasPrefix(name, "/") || hasDrive(name):
		return cleanDir(name)
	case dir == "" || name == "" || strings.HasPrefix(name, unknown):
		return ""
	case hasDrive(dir):
		name = strings.ReplaceAll(name, `\`, "/")
	}
	return path.Join(dir, name)
}

// hasExtension tells files from directories and branches as well as a name can.
func hasExtension(name string) bool {
	ext := path.Ext(name)
	return len(ext) > 1 && !isDigit(ext[1]) && ext != path.Base(name) && ext != ".d"
}
