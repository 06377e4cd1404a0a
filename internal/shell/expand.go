package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A splitter gathers the fields that words expand to.
type splitter struct {
	fields  []string
	current []byte
	started bool
	whole   bool // no field splitting, as in an assignment
}

func (s *splitter) add(text string) { s.current, s.started = append(s.current, text...), true }

func (s *splitter) end() {
	if s.started {
		s.fields = append(s.fields, string(s.current))
	}
	s.current, s.started = s.current[:0], false
}

// addValues adds the values of an expansion, split at blanks unless quoted.
func (s *splitter) addValues(values []string, quoted bool) {
	if s.whole {
		s.add(strings.Join(values, " "))
		return
	}
	for i, value := range values {
		if i > 0 {
			s.end()
		}
		if quoted {
			s.add(value)
			continue
		}
		for j := range len(value) {
			if strings.IndexByte(" \t\n", value[j]) >= 0 {
				s.end()
			} else {
				s.add(value[j : j+1])
			}
		}
	}
}

// fields expands words as arguments. Globs stay as they are.
func (w *walker) fields(words []*syntax.Word) []string {
	s := splitter{fields: make([]string, 0, len(words))}
	for _, word := range words {
		if word == nil {
			continue
		}
		split := *word // SplitBraces edits its word, and a loop comes back to it
		if word.End().Offset()-word.Pos().Offset() > maxNesting || !syntax.SplitBraces(&split) {
			w.addParts(&s, word.Parts, false)
			s.end()
			continue
		}
		for _, parts := range w.braces(split.Parts) {
			w.addParts(&s, parts, false)
			s.end()
		}
	}
	w.spend(16 * len(s.fields))
	return s.fields
}

// text expands a word without splitting it.
func (w *walker) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	s := splitter{whole: true}
	w.addParts(&s, word.Parts, false)
	return string(s.current)
}

func (w *walker) heredoc(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return r.Hdoc.Lit()
	}
	s := splitter{whole: true}
	for _, part := range r.Hdoc.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			s.add(dropBackslashes(lit.Value, "$`\\"))
		} else {
			w.addParts(&s, []syntax.WordPart{part}, true)
		}
	}
	w.spend(len(s.current))
	return string(s.current)
}

// braces returns the alternatives of {a,b}. A sequence's members count as unknown.
func (w *walker) braces(parts []syntax.WordPart) [][]syntax.WordPart {
	for i, part := range parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			continue
		}
		choices := brace.Elems
		if brace.Sequence {
			choices = []*syntax.Word{{Parts: []syntax.WordPart{&syntax.Lit{Value: unknown}}}}
		}
		var all [][]syntax.WordPart
		for _, choice := range choices {
			if w.spend(stepCost + 16*len(parts)) {
				all = append(all, w.braces(slices.Concat(parts[:i], choice.Parts, parts[i+1:]))...)
			}
		}
		return all
	}
	return [][]syntax.WordPart{parts}
}

func (w *walker) addParts(s *splitter, parts []syntax.WordPart, quoted bool) {
	for i, part := range parts {
		var values []string
		switch p := part.(type) {
		case *syntax.Lit:
			w.spend(len(p.Value))
			if p.Value != "" {
				s.add(w.literal(p.Value, quoted, i == 0))
			}
			continue
		case *syntax.SglQuoted:
			w.spend(len(p.Value))
			if p.Dollar {
				s.add(unescape(p.Value))
			} else {
				s.add(p.Value)
			}
			continue
		case *syntax.DblQuoted:
			s.started = s.started || len(p.Parts) == 0
			w.addParts(s, p.Parts, true)
			continue
		case *syntax.ParamExp:
			values = w.parameter(p)
		case *syntax.CmdSubst:
			values = []string{strings.TrimRight(w.substitute(p.Stmts), "\n")}
		case *syntax.ProcSubst:
			values = []string{"/dev/fd/" + strconv.Itoa(len(w.files)+3)}
			put(&w.files, values[0], w.substitute(p.Stmts))
		default:
			w.within(part, unknown)
			values = []string{unknown}
		}
		for _, value := range values {
			w.spend(len(value) + 1)
		}
		if !w.exhausted() {
			s.addValues(values, quoted)
		}
	}
}

func (w *walker) substitute(list []*syntax.Stmt) string {
	return w.subshell(func() string { return w.statements(list, unknown) })
}

func (w *walker) literal(text string, quoted, first bool) string {
	switch {
	case quoted:
		return dropBackslashes(text, "$`\\\"")
	case first && (text == "~" || strings.HasPrefix(text, "~/")):
		return w.variable("HOME")[0] + dropBackslashes(text[1:], "")
	case first && hasDrive(text):
		return text
	}
	return dropBackslashes(text, "")
}

// dropBackslashes removes each backslash before a special byte; with none listed, before any.
func dropBackslashes(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (special == "" || strings.IndexByte(special, text[i+1]) >= 0) {
			i++
		}
		out = append(out, text[i])
	}
	return string(out)
}

// variable returns a variable's values; only "@" can have none.
func (w *walker) variable(name string) []string {
	if values := w.variables[name]; len(values) > 0 {
		return values
	}
	n, err := strconv.Atoi(name)
	switch {
	case w.parameters != nil && (name == "@" || name == "*"):
		return w.parameters[1:]
	case w.parameters != nil && err == nil && n >= 0:
		if n >= len(w.parameters) {
			return []string{""}
		}
		return w.parameters[n : n+1]
	case name == "HOME" && w.place.Home != "":
		return []string{w.place.Home}
	case name == "PWD" && w.dir != "":
		return []string{w.dir}
	case name == "IFS":
		return []string{" "}
	case name == "SHELL":
		return []string{"sh"}
	}
	return []string{unknown}
}

func (w *walker) parameter(p *syntax.ParamExp) []string {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Repl != nil {
		w.within(p, unknown)
		return []string{unknown}
	}
	values := w.variable(p.Param.Value)
	if index, ok := p.Index.(*syntax.Word); ok {
		if n, err := strconv.Atoi(w.text(index)); err == nil && n >= 0 && n < len(values) {
			values = values[n : n+1]
		}
	}
	if p.Exp == nil {
		return values
	}
	value, operand := strings.Join(values, " "), w.text(p.Exp.Word)
	switch op := p.Exp.Op.String(); {
	case has("- :- = :=", op) && (value == "" || value == unknown):
		return []string{operand}
	case has("- :- = := ? :?", op):
		return values
	case has("% %%", op) && !strings.ContainsAny(operand, "*?["):
		return []string{strings.TrimSuffix(value, operand)}
	case has("# ##", op) && !strings.ContainsAny(operand, "*?["):
		return []string{strings.TrimPrefix(value, operand)}
	}
	return []string{unknown}
}
