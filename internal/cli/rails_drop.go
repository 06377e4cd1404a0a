package cli

import (
	"cmp"
	"strings"
)

func railsDropCommand() command {
	return command{
		name: "drop", operands: "ID|TEXT", least: 1, most: anyNumber, flags: sessionFlags(), run: runRailsDrop,
		usage: "remove a rail, a permission or a line quoted from chat",
	}
}

func runRailsDrop(in *invocation) error {
	in.coversPackages = true
	w, err := in.readAll(false)
	if err != nil {
		return err
	}
	text, files, err := w.Drop(in.operandText())
	if err == nil {
		in.out.line("Dropped from %s: %s", in.out.bold(cmp.Or(strings.Join(files, " and "), "what was heard")), excerpt(text))
	}
	for _, name := range files {
		in.log.note("To take it back: %s", w.AtFile(w.Path(name)).Command("undo"))
	}
	return err
}
