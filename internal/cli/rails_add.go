package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/rails"
)

func onFlag() cli.Flag {
	return &cli.StringFlag{Name: "on", Value: string(rails.OnRun), Usage: "match on `ACTION`: run (a command), edit or read (a path), or tool (a tool's name)"}
}

func railsAddCommand() command {
	return command{
		name: "add", operands: "TEXT", least: 1, most: -1, usage: "add a standing rail to the instruction file",
		flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "deny", Usage: "always stop a call that matches `PATTERN`", KeepSpace: true},
			&cli.StringSliceFlag{Name: "ask", Usage: "ask about a call that matches `PATTERN`, unless you just asked for it", KeepSpace: true},
			onFlag(),
			&cli.StringSliceFlag{Name: "paths", Usage: "apply it to files that match `GLOB`; it goes to .claude/rules/"},
		},
		run: runRailsAdd,
	}
}

func runRailsAdd(in *invocation) error {
	w, err := in.read()
	if err != nil {
		return err
	}
	tags, err := in.guardTags()
	if err != nil {
		return err
	}
	globs := in.StringSlice("paths")
	for _, glob := range globs {
		if err := rails.OnEdit.Validate(glob); err != nil {
			return fmt.Errorf("--paths: %w", err)
		}
	}
	rail, added, err := w.AddRail(strings.Join(in.operands(), " "), tags, globs)
	if err != nil {
		return err
	}
	if added {
		in.out.line("Added to %s:", in.out.bold(rail.File))
	} else {
		in.out.line("%s has that already:", in.out.bold(rail.File))
	}
	in.printRail(rail)
	return nil
}

func (in *invocation) guardTags() ([]handoff.Tag, error) {
	var tags []handoff.Tag
	on := rails.Action(in.String("on"))
	for _, decision := range []rails.Decision{rails.Deny, rails.Ask} {
		for _, pattern := range in.StringSlice(string(decision)) {
			if err := on.Validate(pattern); err != nil {
				return nil, fmt.Errorf("--%s: %w", decision, err)
			}
			tags = append(tags, rails.Guard{Decision: decision, On: on, Pattern: pattern}.Tag())
		}
	}
	if len(tags) == 0 && in.IsSet("on") {
		return nil, errors.New("--on has no pattern to apply to; add --deny or --ask")
	}
	return tags, nil
}
