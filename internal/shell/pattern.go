package shell

import (
	"errors"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Pattern describes commands by example, such as `git push --force`.
type Pattern struct {
	text  string
	words []string
}

// ParsePattern reads one simple command.
func ParsePattern(text string) (Pattern, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Pattern{}, errors.New("the command pattern is empty; name a command, such as `git push`")
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return Pattern{}, fmt.Errorf("command pattern %q is not valid shell (%w); check its quotes and brackets", text, err)
	}
	if len(file.Stmts) == 1 {
		if _, ok := file.Stmts[0].Cmd.(*syntax.CallExpr); ok {
			return Pattern{text, strings.Fields(text)}, nil
		}
	}
	return Pattern{}, fmt.Errorf("command pattern %q is not one simple command; write one pattern for each command", text)
}

// String returns the pattern as it was written.
func (p Pattern) String() string { return p.text }
