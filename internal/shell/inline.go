package shell

import (
	"cmp"
	"slices"
	"strings"
)

// inline follows the code that an interpreter gets on its command line or input.
func (w *walker) inline(l language, c call, stdin string) string {
	code := c.values(l.codeFlags)
	switch {
	case c.name == "awk":
		code = []string{c.operand(0)}
	case c.name == "deno" && c.operand(0) == "eval":
		code = []string{c.operand(1)}
	case len(code) == 0 && (len(c.operands) == 0 || slices.Contains(c.texts(), "-")):
		code = []string{stdin}
	}
	w.scan(l, strings.Join(code, "\n"))
	return unknown
}

// A scanner finds the literal commands and paths in another language's code.
type scanner struct {
	*walker
	tokens  []token
	values  map[string][]string // variables that hold a literal string or list
	renamed map[string]string   // imported functions, by their local names
}

func (w *walker) scan(l language, code string) {
	if !w.spend(4 * len(code)) {
		return
	}
	s := scanner{walker: w, tokens: l.tokenize(code)}
	for i, t := range s.tokens {
		switch {
		case w.exhausted():
			return
		case t.kind == commandToken:
			s.runWords([]string{s.interpolate(t.text)})
		case t.kind != nameToken:
		case s.is(i+1, "=") && !s.is(i+2, "="):
			value, _ := s.expression(i+2, 0)
			put(&s.values, t.text, value)
		case has("in of", s.at(i+1).text) && s.is(i+2, "[("):
			// A loop's values, one a line: each is then a command or a path of its own.
			values, _ := s.expression(i+2, 0)
			put(&s.values, t.text, []string{strings.Join(values, "\n")})
		case has(runningFunctions, t.text) && has(": as", s.at(i+1).text):
			put(&s.renamed, s.at(i+2).text, t.text)
		case s.is(i+1, "(") || s.at(i+1).kind == stringToken:
			s.call(i)
		}
	}
}

func (s *scanner) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{text: ";"}
	}
	return s.tokens[i]
}

func (s *scanner) is(i int, symbols string) bool {
	t := s.at(i)
	return t.kind == symbolToken && strings.Contains(symbols, t.text)
}

func (s *scanner) runWords(words []string) {
	s.subshell(func() string {
		if len(words) == 1 || strings.Contains(words[0], " ") {
			return s.source(words[0], unknown)
		}
		return s.run(words, unknown)
	})
}

// call follows the call of the function named at token i.
func (s *scanner) call(i int) {
	name, receiver := cmp.Or(s.renamed[s.at(i).text], s.at(i).text), ""
	if s.is(i-1, ".") {
		receiver = s.at(i - 2).text
	}
	if s.is(i+1, "(") {
		args, _ := s.list(i+2, 0)
		s.apply(name, receiver, s.subject(i), args)
	} else {
		args, _ := s.list(i+1, 0)
		s.apply(name, receiver, "", args)
	}
}

// subject returns the path whose method is called at token i, or "".
func (s *scanner) subject(i int) string {
	switch {
	case !s.is(i-1, "."):
	case s.at(i-2).kind == nameToken && len(s.values[s.at(i-2).text]) == 1 && known(s.values[s.at(i-2).text][0]):
		return s.values[s.at(i-2).text][0]
	case s.is(i-2, ")") && s.at(i-5).text == "Path":
		value, _ := s.expression(i-3, 0)
		return strings.Join(value, "/")
	}
	return ""
}

func (s *scanner) apply(name, receiver, subject string, args []string) {
	if has(execFunctions, name) && len(args) > 1 || has(runningFunctions, name) && len(args) > 0 && receiver != "/" {
		if has(execFunctions, name) {
			args = args[1:]
		}
		s.runWords(args)
		return
	}
	if subject != "" {
		args = append([]string{subject}, args...)
	} else if has("write_text write_bytes", name) {
		return // the argument is the text
	}
	if len(args) > 0 {
		second := slices.Concat(args, []string{""})[1]
		for _, first := range lines(args[0]) {
			s.useFile(name, has(fileModules, receiver), first, second)
		}
	}
}

func (s *scanner) useFile(function string, qualified bool, first, second string) {
	named := func(always, ifQualified string) bool {
		return has(always, function) || qualified && has(ifQualified, function)
	}
	switch {
	case named(openingFunctions, "") && strings.ContainsAny(second, "wax+") && len(second) <= len("wb+"):
		s.write(Access{Path: first, Append: strings.Contains(second, "a")})
	case named(openingFunctions, "") && strings.HasPrefix(second, ">"):
		s.write(Access{Path: strings.TrimLeft(second, "> "), Append: strings.HasPrefix(second, ">>")})
	case named(openingFunctions, ""), named(readingFunctions, "read readlines file"):
		s.read(Access{Path: first})
	case named(writingFunctions, "write remove delete truncate"):
		s.write(Access{Path: first})
	case named(appendFunctions, ""):
		s.write(Access{Path: first, Append: true})
	case named(removingFunctions, "rm"):
		s.write(Access{Path: first, Tree: !hasExtension(first)})
	case named(movingFunctions, "rename replace move mv"):
		s.transfer(call{}, []string{first, second}, moves)
	case named(copyingFunctions, "copy cp"):
		s.transfer(call{}, []string{first, second}, copies)
	}
}
