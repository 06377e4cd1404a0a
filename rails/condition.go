package rails

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/shell"
)

// Exceptions returns the patterns in Unless.
func (g Guard) Exceptions() []string {
	return strings.FieldsFunc(g.Unless, func(r rune) bool { return r == '\n' })
}

// Validate returns the cause and the remedy if the guard cannot work.
func (g Guard) Validate() error {
	for _, pattern := range append([]string{g.Pattern}, g.Exceptions()...) {
		if err := g.On.Validate(pattern); err != nil {
			return err
		}
	}
	switch {
	case g.Containing != "" && g.On != OnRun:
		return errors.New("only a command can be tested for what it contains; leave that condition out")
	case slices.Contains(g.Exceptions(), g.Pattern):
		return errors.New("the exception is the pattern itself, so nothing is stopped; narrow it")
	case g.Without != "":
		return OnRun.Validate(g.Without)
	}
	return nil
}

// guardOf reads a deny or ask tag.
func guardOf(tag handoff.Tag) (Guard, error) {
	g := Guard{Decision: Decision(tag.Name), On: actionOf(tag), Pattern: tag.Value}
	once := map[string]*string{"on": &g.Branch, "containing": &g.Containing, "without": &g.Without}
	for _, c := range tag.Each() {
		switch field := once[c.Word]; {
		case field == nil:
			g.Unless = strings.TrimPrefix(g.Unless+"\n"+c.Value, "\n")
		case *field != "":
			return g, fmt.Errorf("%q stands twice; write a tag for each", c.Word)
		default:
			*field = c.Value
		}
	}
	return g, g.Validate()
}

// meets reports whether a guard's conditions hold for a part of the call.
func (c Call) meets(folder string, g Guard, p part, line shell.Script) bool {
	isExcepted := func(pattern string) bool {
		// Of a push or a path, all must be excepted. What is not known is not.
		_, isPush := p.command.Push()
		return p.command.IsUnderstood() && c.matcherIn(folder, g.On, pattern, isPush || g.On != OnRun)(p)
	}
	if g.Containing != "" && !p.command.Contains(g.Containing) {
		return false
	}
	if !c.isOn(g.Branch, p) || slices.ContainsFunc(g.Exceptions(), isExcepted) {
		return false
	}
	return g.Without == "" || !c.hasPassed(g.Without, p, line)
}

func (c Call) isOn(branch string, p part) bool {
	if branch == "" {
		return true
	}
	if p.on == OnRun {
		return matchName(branch, p.command.Branch())
	}
	return c.Branch != nil && matchName(branch, c.Branch(filepath.ToSlash(c.Dir)))
}

// hasPassed looks at the line first, and at the session only if the line has edited nothing before the part.
func (c Call) hasPassed(command string, p part, line shell.Script) bool {
	pattern := compiled(command)
	root := filepath.ToSlash(c.Root)
	passed, edited := line.PassedBefore(p.command, pattern, root)
	if passed || edited || c.Earlier == nil {
		return passed
	}
	for step := range c.Earlier {
		if step.Command == "" {
			return false
		}
		script := shell.Parse(step.Command, shell.Place{Dir: root, Home: filepath.ToSlash(c.Home)})
		passed, edited := script.Passed(pattern, root)
		// The latest run decides.
		if passed || edited || slices.ContainsFunc(script.Commands, pattern.Matches) {
			return passed && step.Passed
		}
	}
	return false
}

// Step is something that the agent did before a call: a command or, without one, an edit of the project.
type Step struct {
	Command string
	Passed  bool // it is known to have exited with 0
}
