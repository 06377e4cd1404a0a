package cli

func finishCommand() command {
	return command{
		name: "finish", usage: "end a task: move it to the archive", run: runFinish,
		description: "Its rails and permissions end with it. A named task's file goes; HANDOFF.md is left empty.",
	}
}

func runFinish(in *invocation) error {
	w, err := in.read()
	if err != nil {
		return err
	}
	w.HearCaller()
	done, err := w.Finish()
	if err != nil {
		return err
	}
	in.out.line("Moved %s to %s.", in.handoffName(), in.archiveName())
	if w.Task == "" {
		in.out.line("An empty one stays for the next task.")
	}
	if done.Goal != "" {
		in.out.line("Finished: %s", excerpt(done.Goal))
	}
	for i, rail := range done.Rails {
		if i == 0 {
			in.out.line("\nThese rails end with it:")
		}
		in.out.line("  %s\n    %s", excerpt(rail.Text), in.out.faint("to keep it for all tasks: handoff rails keep "+rail.ID()))
	}
	in.offerUndo()
	return nil
}
