package cli

import (
	"strings"

	"handoff/internal/display"
)

func doneCommand() command {
	return command{
		name: "done", operands: "ID|TEXT", least: 1, most: -1,
		usage:       "close a step or question",
		description: "Give the start of its id, or enough of its text. It is ticked now, and leaves at the next `handoff new`.",
		run:         runDone,
	}
}

func runDone(in *invocation) error {
	w, err := in.open()
	if err != nil {
		return err
	}
	closed, err := w.Done(strings.Join(in.operands(), " "))
	if err == nil {
		in.out.line("Closed in %s: %s", in.handoffName(), display.Excerpt(closed.Text, 200))
	}
	return err
}
