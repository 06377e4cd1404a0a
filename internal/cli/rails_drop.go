package cli

import (
	"cmp"
	"strings"

	"handoff/internal/display"
)

func railsDropCommand() command {
	return command{
		name: "drop", operands: "ID", least: 1, most: 1, flags: sessionFlags(), run: runRailsDrop,
		usage: "remove a rail, a permission or a line quoted from chat",
	}
}

func runRailsDrop(in *invocation) error {
	w, err := in.readAll(false)
	if err != nil {
		return err
	}
	text, files, err := w.Drop(in.operand())
	if err == nil {
		in.out.line("Dropped from %s: %s", in.out.bold(cmp.Or(strings.Join(files, " and "), "what was heard")), display.Excerpt(text, 200))
	}
	return err
}
