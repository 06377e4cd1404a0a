package shell

import "strings"

type tokenKind int

const (
	symbolToken tokenKind = iota
	nameToken
	stringToken
	commandToken // text that the language hands to a shell
)

type token struct {
	kind tokenKind
	text string
}

// The delimiters of Perl's and Ruby's quoting operators.
const openers, closers = "({[/", ")}]/"

// tokenize splits code just well enough to tell calls from strings and comments.
func (l language) tokenize(code string) []token {
	var tokens []token
	for code != "" {
		size := 1
		switch c := code[0]; {
		case c == ' ' || c == '\t' || c == '\r':
		case strings.HasPrefix(code, l.comment):
			line, _, _ := strings.Cut(code, "\n")
			size = len(line)
		case c == '"' || c == '\'' || c == '`':
			var t token
			t, size = l.quoted(code)
			tokens = addString(tokens, t, c)
		case l.backticks && len(code) > 2 && has("%x qx %w qw", code[:2]) && strings.ContainsAny(code[2:3], openers):
			text, _, _ := strings.Cut(code[3:], string(closers[strings.IndexByte(openers, code[2])]))
			t := token{stringToken, text}
			if code[1] == 'x' {
				t.kind = commandToken
			}
			tokens, size = append(tokens, t), min(len(text)+len("qx()"), len(code))
		case isNameByte(c) || c == '$':
			for size < len(code) && isNameByte(code[size]) {
				size++
			}
			tokens = append(tokens, token{nameToken, code[:size]})
		default:
			tokens = append(tokens, token{symbolToken, code[:1]})
		}
		code = code[size:]
	}
	return tokens
}

// addString folds a prefix into its string: Python's f"..." and r"...", or the $`...` of Bun and zx.
func addString(tokens []token, t token, quote byte) []token {
	prefix := ""
	if last := len(tokens) - 1; last >= 0 && tokens[last].kind == nameToken && has("f r b rf fr rb $", tokens[last].text) {
		prefix, tokens = tokens[last].text, tokens[:last]
	}
	if prefix == "$" && quote == '`' {
		t.kind = commandToken
	}
	if strings.Contains(prefix, "f") {
		t.text = strings.ReplaceAll(t.text, "{", "${")
	}
	return append(tokens, t)
}

// quoted reads the string that code starts with, and returns its length in code.
func (l language) quoted(code string) (token, int) {
	quote, t := code[:1], token{kind: stringToken}
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(code, triple) {
		quote = triple
	}
	if quote == "`" && l.backticks {
		t.kind = commandToken
	}
	oneLine := !l.multiline && len(quote) == 1 && quote != "`"
	end := len(quote)
	for end < len(code) && !strings.HasPrefix(code[end:], quote) && (!oneLine || code[end] != '\n') {
		if code[end] == '\\' {
			end++
		}
		end++
	}
	end = min(end, len(code))
	t.text = unescape(code[len(quote):end])
	return t, min(end+len(quote), len(code))
}
