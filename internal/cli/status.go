package cli

import (
	"handoff/internal/health"
)

func statusCommand() command {
	return command{
		name: "status", usage: "show how fresh the handoff is, how full the context is and whether the hooks work",
		description: "With --format line it prints one line for a status bar or prompt, and takes Claude Code's status-line payload on standard input.",
		formats:     []string{"json", "line"}, flags: sessionFlags(), run: runStatus,
	}
}

// statusReport is the screen and the JSON.
type statusReport = health.Report

func runStatus(in *invocation) error {
	opts, dir := health.Options{Choice: in.choice(), Quick: in.String("format") == "line"}, in.dir()
	if opts.Quick {
		payload := readStatusPayload(in.Stdin)
		if opts.Live = payload.live(); !in.IsSet("C") {
			dir = payload.dir()
		}
	}
	if err := in.locate(dir); err != nil {
		return err
	}
	switch r, err := health.Check(in.workspace, opts); {
	case err != nil:
		return err
	case opts.Quick:
		in.printStatusLine(r)
	case in.wantsJSON():
		return in.out.json(r)
	default:
		in.printStatus(r)
	}
	return nil
}
