package cli

import (
	"strings"

	"handoff/internal/display"
)

func railsKeepCommand() command {
	return command{
		name: "keep", operands: "ID|TEXT", least: 1, most: -1, flags: sessionFlags(), run: runRailsKeep,
		usage: "move a rail to the instruction file for good, or confirm a permission",
	}
}

func runRailsKeep(in *invocation) error {
	in.coversPackages = true
	w, err := in.readAll(false)
	if err != nil {
		return err
	}
	switch kept, err := w.Keep(strings.Join(in.operands(), " ")); {
	case err != nil:
		return err
	case len(kept.Permissions) > 0:
		in.out.line("Confirmed on this machine: %s", display.Excerpt(kept.Permissions[0].Text, 200))
		for _, p := range kept.Permissions {
			in.out.line("  %s", in.permissionStatus(p))
		}
	case kept.Already:
		in.out.line("That rail is standing already, in %s.", in.out.bold(kept.Rail.File))
	default:
		in.out.line("Kept for good in %s:", in.out.bold(kept.Rail.File))
		in.printRail(kept.Rail)
	}
	return nil
}
