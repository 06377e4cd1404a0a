package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Check finds the test, build, lint or type-check command in a command line,
// without its filters and redirections but with the cd that leads to it. Checks
// joined by && stay together; otherwise the last one counts. If masked, the
// line's exit status is not the check's own.
func Check(line string) (check string, masked, ok bool) {
	return findCheck(line, 0)
}

func findCheck(line string, depth int) (check string, masked, ok bool) {
	if !mayHoldCheck(line) {
		return "", false, false
	}
	file := parseText(line)
	if file == nil {
		return "", false, false
	}
	f := checkFinder{line: line, depth: depth, words: newWalker(&Place{})}
	f.statements(file.Stmts, false)
	return strings.Join(f.found, " && "), f.masked, len(f.found) > 0
}

// mayHoldCheck looks for a telling word, which is far cheaper than parsing.
func mayHoldCheck(line string) bool {
	start := 0
	for i := 0; i <= len(line) && len(line) <= maxText; i++ {
		if i < len(line) && isNameByte(line[i]) && line[i] != '_' {
			continue
		}
		if word := line[start:i]; isCheckWord(word) || isCheckProgram(word) || isTaskRunner(word) || word == "gofmt" {
			return true
		}
		start = i + 1
	}
	return false
}

type checkFinder struct {
	line     string
	depth    int
	words    *walker
	dirs     []string // the cd commands in force
	found    []string
	masked   bool
	chained  bool // only && lies between the checks found and here
	pipefail bool
}

func (f *checkFinder) statements(list []*syntax.Stmt, masked bool) {
	for i, s := range list {
		f.chained = f.chained && i == 0
		f.statement(s, masked || i < len(list)-1)
	}
}

func (f *checkFinder) statement(s *syntax.Stmt, masked bool) {
	masked = masked || s.Background || s.Negated
	switch c := s.Cmd.(type) {
	case *syntax.CallExpr:
		f.simple(c, masked)
	case *syntax.BinaryCmd:
		f.binary(c, masked)
	case *syntax.Block:
		f.statements(c.Stmts, masked)
	case *syntax.Subshell:
		saved, before := slices.Clip(f.dirs), len(f.dirs)
		f.statements(c.Stmts, masked)
		f.chained = f.chained && len(f.dirs) == before
		f.dirs = saved
	case *syntax.TimeClause:
		if c.Stmt != nil {
			f.statement(c.Stmt, masked)
		}
	case *syntax.IfClause:
		f.statements(c.Cond, true)
	}
}

func (f *checkFinder) binary(c *syntax.BinaryCmd, masked bool) {
	switch c.Op {
	case syntax.AndStmt:
		f.statement(c.X, masked)
		f.statement(c.Y, masked)
	case syntax.OrStmt:
		f.statement(c.X, true)
	default:
		filter, ok := c.Y.Cmd.(*syntax.CallExpr)
		keepsStatus := f.pipefail && ok && len(filter.Args) > 0 && has("tail tee cat", filter.Args[0].Lit())
		f.statement(c.X, masked || !keepsStatus)
	}
}

func (f *checkFinder) simple(c *syntax.CallExpr, masked bool) {
	args := f.words.fields(c.Args)
	switch {
	case len(args) == 0:
	case args[0] == "cd":
		if len(args) > 1 && resolve("", args[1]) != "" {
			f.dirs = nil
		}
		f.dirs, f.chained = append(f.dirs, f.sourceOf(c)), false
	case args[0] == "set":
		f.pipefail = slices.Contains(args, "pipefail")
	case isCheck(args, f.depth):
		if !f.chained {
			f.found, f.masked = slices.Clone(f.dirs), false
		}
		f.found, f.masked, f.chained = append(f.found, f.sourceOf(c)), f.masked || masked, true
	case len(f.found) > 0 && !has("echo printf true", args[0]):
		f.masked = true // a later command can fail on its own
	}
}

// sourceOf returns a command as it was written, without redirections.
func (f *checkFinder) sourceOf(c *syntax.CallExpr) string {
	var words []string
	add := func(n syntax.Node) {
		end := min(int(n.End().Offset()), len(f.line))
		words = append(words, f.line[min(int(n.Pos().Offset()), end):end])
	}
	for _, assignment := range c.Assigns {
		add(assignment)
	}
	for _, word := range c.Args {
		add(word)
	}
	return strings.Join(words, " ")
}
