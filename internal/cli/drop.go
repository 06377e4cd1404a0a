package cli

import (
	"strings"

	"handoff/handoff"
	"handoff/internal/display"
)

func dropCommand() command {
	return command{
		name: "drop", operands: "ID|TEXT", least: 1, most: -1, run: runDrop,
		usage:       "move a line that is no longer true to the archive",
		description: "Give the start of its id, or enough of its text. `handoff recall` still finds it.",
	}
}

func runDrop(in *invocation) error {
	w, err := in.read()
	if err != nil {
		return err
	}
	item, err := w.Retire(strings.Join(in.operands(), " "))
	if err == nil {
		in.reportArchived(item)
	}
	return err
}

func (in *invocation) archiveName() styled {
	return in.out.bold(in.workspace.Name(in.workspace.Archive()))
}

func (in *invocation) reportArchived(item handoff.Item) {
	in.out.line("Moved to %s: %s", in.archiveName(), display.Excerpt(item.Text, 200))
	in.offerUndo()
}
