package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A walker follows a script in order, taking every branch. Its methods are
// given a command's standard input and return its output, as far as known.
type walker struct {
	scope
	place       *Place
	script      Script
	work, depth int
	files       map[string]string // what the line wrote, by path, in case it runs that
	gitAliases  map[string]string
	checkouts   []checkout
	passed      *passed
	bodies      []string // of the here-documents that were set aside
}

// A scope is the state that a subshell cannot change for its parent.
type scope struct {
	dir, previousDir string
	dirStack         []string
	remote           bool   // on another machine or in a container
	wrappers         []call // outermost first
	parameters       []string
	variables        map[string][]string
	aliases          map[string]string
	functions        map[string]*syntax.Stmt
}

func newWalker(at *Place) *walker { return &walker{place: at, scope: scope{dir: at.Dir}} }

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

func (w *walker) exhausted() bool { return w.work > maxWork }

// spend counts work and reports whether to go on.
func (w *walker) spend(bytes int) bool {
	w.work += bytes
	return !w.exhausted()
}

// nested runs f one level deeper, unless that is too deep.
func (w *walker) nested(f func() string) string {
	if w.depth >= maxDepth {
		w.work = maxWork + 1
	}
	if !w.spend(stepCost) {
		return unknown
	}
	w.depth++
	defer func() { w.depth-- }()
	return f()
}

func (w *walker) subshell(f func() string) string {
	if !w.spend(16 * (len(w.variables) + len(w.aliases) + len(w.functions))) {
		return unknown
	}
	saved := w.scope
	defer func() { w.scope = saved }()
	w.variables, w.aliases, w.functions = maps.Clone(w.variables), maps.Clone(w.aliases), maps.Clone(w.functions)
	w.dirStack, w.wrappers = slices.Clip(w.dirStack), slices.Clip(w.wrappers)
	return f()
}

// source follows shell text in the current scope.
func (w *walker) source(text, stdin string) string {
	if text == unknown || !w.spend(4*len(text)) {
		return unknown
	}
	file := parseText(text)
	if file == nil {
		w.fallBack(text)
		return unknown
	}
	return w.nested(func() string { return w.statements(file.Stmts, stdin) })
}

func (w *walker) statements(list []*syntax.Stmt, stdin string) string {
	var out strings.Builder
	before := w.passed
	for _, s := range list {
		w.passed = before
		out.WriteString(w.statement(s, stdin))
	}
	return out.String()
}

func (w *walker) statement(s *syntax.Stmt, stdin string) string {
	if s == nil || !w.spend(stepCost) {
		return ""
	}
	var output Access
	before := w.passed
	for _, r := range s.Redirs {
		w.redirect(r, &stdin, &output)
	}
	w.passed = before
	out := w.command(s.Cmd, stdin)
	if s.Negated || s.Background || !tellsOfItsParts(s.Cmd) {
		w.passed = before
	}
	if !w.spend(len(out)) {
		return unknown
	}
	if output.Path != "" {
		w.remember(output, out)
		return ""
	}
	return out
}

// redirect records a redirection's file, and updates the streams that it replaces.
func (w *walker) redirect(r *syntax.Redirect, stdin *string, output *Access) {
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc {
		*stdin = w.restored(w.heredoc(r))
		return
	}
	target := w.text(r.Word)
	switch r.Op {
	case syntax.WordHdoc:
		*stdin = target + "\n"
	case syntax.RdrIn:
		w.read(Access{Path: target})
		*stdin = w.content(target, *stdin)
	case syntax.DplIn:
	default:
		if r.Op == syntax.DplOut && strings.Trim(target, "0123456789-") == "" {
			return
		}
		file := Access{Path: target, Append: strings.Contains(r.Op.String(), ">>")}
		w.write(file)
		if r.N == nil || r.N.Value == "1" {
			*output = file
		}
	}
}

func (w *walker) command(cmd syntax.Command, stdin string) string {
	switch c := cmd.(type) {
	case nil:
		return stdin // $(<file)
	case *syntax.CallExpr:
		return w.simple(c, stdin)
	case *syntax.BinaryCmd:
		before := w.passed
		if c.Op == syntax.AndStmt {
			return w.statement(c.X, stdin) + w.statement(c.Y, stdin)
		}
		if c.Op == syntax.OrStmt {
			out := w.statement(c.X, stdin)
			w.passed = before
			w.statement(c.Y, stdin)
			w.passed = before
			return out
		}
		piped := w.subshell(func() string { return w.statement(c.X, stdin) })
		w.passed = before
		return w.subshell(func() string { return w.statement(c.Y, piped) })
	case *syntax.Block:
		return w.statements(c.Stmts, stdin)
	case *syntax.Subshell:
		return w.subshell(func() string { return w.statements(c.Stmts, stdin) })
	case *syntax.TimeClause:
		return w.statement(c.Stmt, stdin)
	case *syntax.ForClause:
		return w.forLoop(c, stdin)
	case *syntax.WhileClause:
		w.whileLoop(c, stdin)
	case *syntax.FuncDecl:
		if c.Name == nil {
			return w.statement(c.Body, stdin) // zsh runs an anonymous function at once
		}
		put(&w.functions, c.Name.Value, c.Body)
		return ""
	case *syntax.DeclClause:
		w.assign(c.Args)
		return ""
	default:
		w.within(cmd, stdin)
	}
	return unknown
}

// tellsOfItsParts is false for a loop or a branch, which may exit with 0 though a command in it failed or never ran.
func tellsOfItsParts(cmd syntax.Command) bool {
	switch cmd.(type) {
	case *syntax.CallExpr, *syntax.BinaryCmd, *syntax.Block, *syntax.Subshell, *syntax.TimeClause:
		return true
	}
	return false
}

// within follows every statement below node: branches, tests and arithmetic.
func (w *walker) within(node syntax.Node, stdin string) {
	before := w.passed
	syntax.Walk(node, func(n syntax.Node) bool {
		s, ok := n.(*syntax.Stmt)
		if ok {
			w.passed = before
			w.statement(s, stdin)
		}
		return !ok && w.spend(16)
	})
}

// maxRounds bounds the rounds of a loop that are followed one by one.
const maxRounds = 200

func (w *walker) forLoop(c *syntax.ForClause, stdin string) string {
	loop, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		w.within(c, stdin)
		return unknown
	}
	items := w.fields(loop.Items)
	if !loop.InPos.IsValid() {
		items = w.variable("@")
	}
	var out strings.Builder
	for _, item := range rounds(items) {
		put(&w.variables, loop.Name.Value, []string{item})
		out.WriteString(w.statements(c.Do, stdin))
	}
	return out.String()
}

// whileLoop follows the body once for each line of input, for `while read`.
func (w *walker) whileLoop(c *syntax.WhileClause, stdin string) {
	for _, line := range rounds(lines(stdin)) {
		w.statements(c.Cond, line)
		w.statements(c.Do, unknown)
	}
}

func rounds(items []string) []string {
	if len(items) == 0 || len(items) > maxRounds {
		return append(slices.Clip(items[:min(len(items), maxRounds)]), unknown)
	}
	return items
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == 0 })
}

func (w *walker) assign(list []*syntax.Assign) {
	for _, a := range list {
		if a.Name == nil || a.Naked {
			if name, value, ok := strings.Cut(w.text(a.Value), "="); ok {
				put(&w.variables, name, []string{value})
			}
			continue
		}
		var value []string
		if a.Append {
			value = slices.Clone(w.variables[a.Name.Value])
			w.spend(16 * len(value))
		}
		if a.Array == nil {
			value = []string{strings.Join(value, " ") + w.text(a.Value)}
		} else {
			for _, element := range a.Array.Elems {
				value = append(value, w.fields([]*syntax.Word{element.Value})...)
			}
		}
		put(&w.variables, a.Name.Value, value)
	}
}

// simple follows a simple command, which may name an alias or a function.
func (w *walker) simple(c *syntax.CallExpr, stdin string) string {
	before := w.passed
	args := w.fields(c.Args)
	if w.passed = before; len(args) == 0 {
		w.assign(c.Assigns)
		return ""
	}
	if len(c.Assigns) > 0 {
		return w.subshell(func() string {
			w.assign(c.Assigns)
			return w.dispatch(args, stdin)
		})
	}
	return w.dispatch(args, stdin)
}

// dispatch hides an alias or function while it runs, which ends any recursion.
func (w *walker) dispatch(args []string, stdin string) string {
	name := args[0]
	if text, ok := w.aliases[name]; ok {
		delete(w.aliases, name)
		defer put(&w.aliases, name, text)
		return w.source(text+" "+quoteAll(args[1:]), stdin)
	}
	if body, ok := w.functions[name]; ok {
		delete(w.functions, name)
		defer put(&w.functions, name, body)
		defer func(saved []string) { w.parameters = saved }(w.parameters)
		w.parameters = args
		return w.nested(func() string { return w.statement(body, stdin) })
	}
	return w.run(args, stdin)
}
