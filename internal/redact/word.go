package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is a possible value: what stands between spaces, or between quotes.
type word struct {
	text       string
	start, end int
	gap        string // the white space and punctuation before it
	quoted     bool
}

func (w word) secret() Secret { return Secret{Start: w.start, End: w.end} }

const (
	openingQuotes = "\"'`“‘«„「"
	closingQuotes = "\"'`”’»“」"
)

// nextWord reads the first word from offset i on. At the end its text is empty.
func nextWord(text string, i int) word {
	start := i
	for start < len(text) {
		r, size := utf8.DecodeRuneInString(text[start:])
		loneDash := r == '-' && (start+1 == len(text) || in(" >", text[start+1]))
		if !loneDash && !breaksWord(r) && !strings.ContainsRune(":=>*\\.,;?()]}", r) {
			break
		}
		start += size
	}
	w := word{start: start, gap: text[i:start]}
	rest := text[start:]
	if length := quotedLength(w.gap, rest); length > 0 {
		w.text, w.quoted = rest[:length], true
	} else {
		w.text = strings.TrimRight(rest[:bareLength(rest)], ".,;:?)]}*\\")
	}
	w.end = start + len(w.text)
	return w
}

func breaksWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || in("\"'`|", byte(r))
	}
	return isUnspaced(r) || !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune("…€£§•", r)
}

// quotedLength measures rest up to the quote that closes one at the end of gap.
// It returns 0 if there is none on the line.
func quotedLength(gap, rest string) int {
	// A quote that touches the word before is an apostrophe, or closes.
	opening, size := utf8.DecodeLastRuneInString(gap)
	if len(gap) == size || !strings.ContainsRune(openingQuotes, opening) {
		return 0
	}
	closing := string(opening)
	if size > 1 {
		closing = closingQuotes[len("\"'`"):]
	}
	end := strings.IndexAny(rest, closing+"\n")
	if end < 0 || rest[end] == '\n' {
		return 0
	}
	return len(strings.TrimRight(rest[:end], `\`))
}

// bareLength measures an unquoted word. A password may hold any punctuation, so
// that ends it only before a closing tag or the next name=value.
func bareLength(text string) int {
	for i, r := range text {
		if breaksWord(r) || i > 0 && (strings.HasPrefix(text[i:], "</") || strings.ContainsRune("&;,", r) && startsPair(text[i+1:])) {
			return i
		}
	}
	return len(text)
}

func startsPair(text string) bool {
	end := skip(text, 0, isDotted)
	return end > 0 && strings.HasPrefix(text[end:], "=")
}

// isStandIn reports whether value is a variable, a mask or a gap to fill in.
func isStandIn(value string) bool {
	if name, ok := strings.CutPrefix(value, "$"); ok && all(name, isDotted) {
		return name == strings.ToUpper(name) || count(name, isDigit) == 0
	}
	lower := lowerASCII(value)
	if count(value, isDigit) == 0 && hasAnySuffix(lower, "_password", "_secret", "_token", "_key") {
		return true
	}
	isVariable := in("<{[", value[0]) || hasAnyPrefix(lower, "${", "$(", "%s", "%(") || value[0] == '%' && strings.HasSuffix(value, "%")
	isMasked := strings.Contains(value, replacement) || hasAnySuffix(lower, "...", "…") || strings.Trim(lower, "x*•-_.%") == ""
	isPrompt := strings.HasPrefix(lower, "your") || strings.HasSuffix(lower, "here")
	return isVariable || isMasked || isPrompt ||
		listed(" password pass passwd pwd pw secret token key value string str true false null nil none undefined changeme placeholder redacted ", value)
}

// isReference reports whether value points at something: it is a stand-in, a
// flag, a path, an address, an expression or a technical term.
func isReference(value string) bool {
	if isStandIn(value) || isPublic(value) || isTerm(value) {
		return true
	}
	name := value[:skip(value, 0, func(c byte) bool { return isDotted(c) || in("/@:", c) })]
	rest := value[len(name):]
	switch {
	case name != "" && hasAnyPrefix(rest, "(", "[", "<", "{", "?."):
		return true
	case rest != "" || len(value) >= 16 && isGenerated(value):
		return false
	}
	dot := strings.LastIndexByte(value, '.')
	hasExtension := dot >= 0 && dot+1 < len(value) && isAlpha(value[dot+1]) && count(value[dot:], isDigit) < 2
	isConstant := strings.Contains(value, "_") && value == strings.ToUpper(value) && count(value, isDigit) < 3
	return in("-@", value[0]) || strings.Contains(value, "/") || hasExtension || isConstant
}

// isTerm knows what has digits and is often said of credentials: algorithms,
// versions, dates, sizes and ticket numbers.
func isTerm(value string) bool {
	lower := lowerASCII(value)
	if hasAnyPrefix(value, "~/", "#") && !strings.ContainsFunc(value, unicode.IsUpper) {
		return true
	}
	letters := skip(lower, 0, isLower)
	if letters < len(lower) && len(lower) <= 20 &&
		listed(" v sha md aes rsa ed x hs rs es secp p base utf argon pbkdf pkcs chacha oauth http tls rfc iso int uint ", lower[:letters]) {
		return in("-0123456789", lower[letters]) && (letters > 1 || !looksRandom(value))
	}
	if version := lower[letters:]; strings.Contains(version, ".") && isDigit(version[0]) && strings.Trim(version, "0123456789.") == "" {
		return true
	}
	number := skip(lower, 0, func(c byte) bool { return isDigit(c) || in(".-:+", c) })
	isDate := number >= 10 && lower[4] == '-' && lower[7] == '-'
	return isDate || number > 0 && listed(" bit bits byte bytes char chars character digit s ms min minute hour day days ", lower[number:])
}

// looksChosen reports whether value has what password rules ask for: letters,
// and digits or symbols.
func looksChosen(value string) bool {
	const minLength = 6
	if len(value) < minLength || strings.Contains(value, " ") || !strings.ContainsFunc(value, unicode.IsLetter) {
		return false
	}
	// An exclamation mark at the end may be the sentence's.
	return strings.ContainsAny(strings.TrimRight(value, "!"), "0123456789!@#$%^&*")
}

// isGenerated is stricter than [looksRandom]: it is for values with little or no
// context, and passes over names that hold a hash or a number.
func isGenerated(value string) bool {
	changes, length := 0, 0
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("-_./:", r) }) {
		length += len(part)
		if !all(part, isHex) {
			changes += switches(part)
		}
	}
	return changes >= 3 && changes*5 >= length && (!isWordy(value) || changes*5 >= length*2)
}
