package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/rails"
)

func onFlag() cli.Flag {
	return &cli.StringFlag{Name: "on", Value: string(rails.OnRun), Usage: "match on `ACTION`: run (a command), edit or read (a path), or tool (a tool's name)"}
}

func actionNames() []string {
	return []string{string(rails.OnRun), string(rails.OnEdit), string(rails.OnRead), string(rails.OnTool)}
}

func railsAddCommand() command {
	return command{
		name: "add", operands: "TEXT", least: 1, most: anyNumber, usage: "add a standing rail to the instruction file",
		flags: append(guardFlags(), &cli.StringSliceFlag{Name: "paths", Usage: "apply it to files that match `GLOB`; it goes to .claude/rules/"}),
		run:   runRailsAdd,
	}
}

func runRailsAdd(in *invocation) error {
	w, err := in.read()
	if err != nil {
		return err
	}
	guards, err := in.guards()
	if err != nil {
		return err
	}
	var tags []handoff.Tag
	for _, g := range guards {
		tags = append(tags, g.Tag())
	}
	globs := in.StringSlice("paths")
	for _, glob := range globs {
		if err := rails.OnEdit.Validate(glob); err != nil {
			return fmt.Errorf("--paths: %w", err)
		}
	}
	rail, added, err := w.AddRail(in.operandText(), tags, globs)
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
