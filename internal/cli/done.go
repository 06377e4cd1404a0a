package cli

func doneCommand() command {
	return command{
		name: "done", operands: "ID|TEXT", least: 1, most: anyNumber,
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
	closed, err := w.Done(in.operandText())
	if err == nil {
		in.out.line("Closed in %s: %s", in.handoffName(), excerpt(closed.Text))
	}
	return err
}
