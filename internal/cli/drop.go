package cli

import (
	"handoff/handoff"
)

func dropCommand() command {
	return command{
		name: "drop", operands: "ID|TEXT", least: 1, most: anyNumber, run: runDrop,
		usage:       "move a line that is no longer true to the archive",
		description: "Give the start of its id, or enough of its text. `handoff recall` still finds it.",
	}
}

func runDrop(in *invocation) error {
	w, err := in.read()
	if err != nil {
		return err
	}
	item, err := w.Retire(in.operandText())
	if err == nil {
		in.reportArchived(item)
	}
	return err
}

func (in *invocation) archiveName() styled {
	return in.out.bold(in.workspace.Name(in.workspace.Archive()))
}

func (in *invocation) reportArchived(item handoff.Item) {
	in.out.line("Moved to %s: %s", in.archiveName(), excerpt(item.Text))
	in.offerUndo()
}
