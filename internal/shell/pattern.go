package shell

import (
	"errors"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Pattern describes commands by example, such as `git push --force`.
// The zero Pattern matches nothing.
type Pattern struct {
	text     string
	words    []string
	wrappers []call // those that a command must be run through
	call     call
}

// ParsePattern reads one simple command, in whose words * stands for any text.
func ParsePattern(text string) (Pattern, error) {
	text = strings.TrimSpace(text)
	words, err := patternWords(text)
	if err != nil {
		return Pattern{}, err
	}
	for len(words) > 1 && isAssignment(words[0]) {
		words = words[1:]
	}
	if len(words) == 0 || words[0] == "" {
		return Pattern{}, errors.New("the command pattern is empty; name a command, such as `git push`")
	}
	p := Pattern{text: text, words: words}
	p.read(words)
	return p, nil
}

// String returns the pattern as it was written.
func (p Pattern) String() string { return p.text }

// read splits words into the wrappers and the call that they name.
func (p *Pattern) read(words []string) {
	for range maxDepth {
		u, ok := unwrap(words)
		if !ok {
			break
		}
		inner := u.inner
		if u.hasScript {
			inner = strings.Fields(u.script)
		}
		if len(inner) == 0 || inner[0] == "*" && len(inner) == 1 {
			p.call = u.own
			return
		}
		if !u.incidental || strings.HasPrefix(inner[0], "*") {
			p.wrappers = append(p.wrappers, u.own)
		}
		words = inner
	}
	p.call = parseCall(words)
}

func patternWords(text string) ([]string, error) {
	if !strings.ContainsAny(text, shellSyntax) {
		return strings.Fields(text), nil
	}
	if len(text) > maxNesting {
		return nil, fmt.Errorf("the command pattern is over %d bytes long; name only the command and the flags that matter", maxNesting)
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, fmt.Errorf("command pattern %q is not valid shell (%w); check its quotes and brackets", text, err)
	}
	if len(file.Stmts) == 0 {
		return nil, nil
	}
	simple, ok := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok || len(file.Stmts) > 1 || len(file.Stmts[0].Redirs) > 0 {
		return nil, fmt.Errorf("command pattern %q is not one simple command; write a pattern for each command, without pipes, lists or redirections", text)
	}
	words := newWalker(&Place{Home: "~"}).fields(simple.Args)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, unknown, "*")
	}
	return words, nil
}
