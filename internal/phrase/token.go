package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"handoff/internal/markdown"
)

type tokenKind uint8

const (
	word   tokenKind = iota
	name             // a path, identifier, flag or number
	code             // a code span
	quoted           // a quotation: mentioned, not said
	pause            // punctuation that divides clauses
)

type token struct {
	kind    tokenKind
	text    string // in lower case for a word; as written otherwise
	raw     string
	matches []match
}

const (
	maxTokens = 400 // bounds the work on one sentence; a longer one is no rule
	// longestSigns is how many bytes of signs may open a word, as in "../../a".
	longestSigns = 12
	// longestSingleQuote is in bytes. Marks that are further apart are more likely apostrophes.
	longestSingleQuote = 200
)

// tokenize splits a sentence. Scripts without spaces get one token a
// character, so that the word lists match in all of them alike.
func tokenize(text string) []token {
	text = norm.NFC.String(text)
	tokens := make([]token, 0, min(len(text)/4+1, maxTokens))
	add := func(kind tokenKind, text, raw string) {
		tokens = append(tokens, token{kind: kind, text: text, raw: raw})
	}
	for i := 0; i < len(text) && len(tokens) < maxTokens; {
		r, size := utf8.DecodeRuneInString(text[i:])
		end := i + size
		switch {
		case r == ' ':
		case r == '`':
			var closed bool
			if end, closed = markdown.CodeSpanEnd(text, i); closed {
				add(code, markdown.CodeText(text[i:end]), text[i:end])
			}
		case strings.ContainsRune(`"“«「„`, r) && closerEnd(text, end, r) > 0:
			end = closerEnd(text, end, r)
			add(quoted, strings.Trim(text[i:end], `"“”«»「」„ `), text[i:end])
		case (r == '\'' || r == '‘') && singleQuoteEnd(text, i, end) > 0:
			end = singleQuoteEnd(text, i, end)
			add(quoted, strings.Trim(text[i:end], `'‘’`), text[i:end])
		case isUnspaced(r):
			add(word, text[i:end], text[i:end])
		case opensWord(text[i:]):
			end = wordEnd(text, i)
			if raw := text[i:end]; isName(raw) {
				add(name, raw, raw)
			} else {
				add(word, strings.ReplaceAll(strings.ToLower(raw), "’", "'"), raw)
			}
		case isBareDashes(text[i:]):
			end = i + len("--")
			add(name, "--", "--")
		case strings.ContainsRune(",;:.!?()|—–-→…，；：。！？（）、", r):
			add(pause, text[i:end], text[i:end])
		case r == '&' || r == '+':
			add(word, "&", text[i:end])
		}
		i = end
	}
	return tokens
}

// isBareDashes tells the end of "git checkout --" from a dash, which a clause follows.
func isBareDashes(text string) bool {
	rest, ok := strings.CutPrefix(text, "--")
	return ok && (rest == "." || strings.HasPrefix(rest, ",") || strings.HasPrefix(rest, " or "))
}

func isUnspaced(r rune) bool {
	const firstHangul = 0x1100 // the lowest of these letters, which spares most text the tables
	return r >= firstHangul && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) || r == 'ー')
}

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9'
	}
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !isUnspaced(r) && r != '\ufe0f'
}

// opensWord also accepts what opens a path, flag, glob or amount: .env, --force, *.lock, $20.
func opensWord(text string) bool {
	if text[0] < utf8.RuneSelf && isLetter(rune(text[0])) {
		return true
	}
	rest := strings.TrimLeft(text[:min(len(text), longestSigns)], "./~-$@#€£")
	if strings.HasPrefix(text, "*.") {
		rest = text[2:]
	}
	first, _ := utf8.DecodeRuneInString(rest)
	return isLetter(first) && !strings.HasPrefix(text, "...") && (!strings.HasPrefix(text, "..") || strings.HasPrefix(text, "../"))
}

func wordEnd(text string, start int) int {
	end := start + 1
	for i, r := range text[start:] {
		if i += start; isLetter(r) {
			end = i + utf8.RuneLen(r)
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		next, _ := utf8.DecodeRuneInString(text[i+size:])
		inOpeningSigns := end <= start+1 && i < start+longestSigns && !isLetter(rune(text[start]))
		switch {
		case r == '/', r == '%', r == '*' && strings.Contains(text[start:i], "/") && !strings.HasPrefix(text[i:], "** "):
			end = i + utf8.RuneLen(r)
		case inOpeningSigns && strings.ContainsRune(".~-$@#€£*", r):
		case strings.ContainsRune(".-_'’@=:", r) && (isLetter(next) || next == '_' || next == '/'):
		case r == ',' && unicode.IsDigit(next) && unicode.IsDigit(rune(text[i-1])):
		default:
			return end
		}
	}
	return end
}

func isName(raw string) bool {
	return raw[0] == '-' || strings.ContainsFunc(raw, func(r rune) bool {
		return (r < 'a' || r > 'z') && strings.ContainsRune("/._@=:$#€£*%0123456789", r)
	})
}

// singleQuoteEnd returns the end of a quotation in single marks, which also serve as apostrophes, or 0.
func singleQuoteEnd(text string, start, from int) int {
	if before, _ := utf8.DecodeLastRuneInString(text[:start]); isLetter(before) {
		return 0
	}
	for i, r := range text[from:min(len(text), from+longestSingleQuote)] {
		if r == '\'' || r == '’' {
			end := from + i + utf8.RuneLen(r)
			if after, _ := utf8.DecodeRuneInString(text[end:]); !isLetter(after) {
				return end
			}
		}
	}
	return 0
}

func (t token) isPause() bool { return t.kind == pause }

// isStop is true of punctuation that is no comma.
func (t token) isStop() bool { return t.kind == pause && !t.isComma() }

func (t token) isLiteral() bool { return t.kind == code || t.kind == name && !isNumber(t.text) }

func (t token) isComma() bool { return t.kind == pause && strings.ContainsAny(t.text, ",，、") }

func (t token) isColon() bool { return t.kind == pause && strings.ContainsAny(t.text, ":：") }

func isHan(text string) bool { return text >= "\u3400" && text < "\ua000" }
