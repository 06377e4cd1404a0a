package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/redact"
	"handoff/internal/talk"
	"handoff/internal/workspace"
)

func newCommand() command {
	return command{
		name: "new", usage: "write the handoff from git, the session and your notes",
		description: "Rails, decisions, dead ends and facts are carried byte for byte; the state is written anew.",
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "goal", Usage: "set the goal to `TEXT`"},
			&cli.StringFlag{Name: "notes", Usage: "read Markdown with the handoff's sections from `FILE`, or - for standard input", TakesFile: true},
			&cli.BoolFlag{Name: "ask-agent", Usage: "get the notes from a fork of the session, for one model call (Claude Code, Codex)"},
			&cli.StringFlag{Name: "summary", Usage: "use `FILE` in place of the session's last summary", TakesFile: true},
			&cli.BoolFlag{Name: "no-session", Usage: "read no transcript"},
			&cli.BoolFlag{Name: "conversation", Usage: "also write excerpts of the conversation into the file, until the next new"},
			&cli.BoolFlag{Name: "reset", Usage: "start a new task: drop the goal, state, steps and the rails typed for it"},
			&cli.BoolFlag{Name: "dry-run", Usage: "print the file, and write nothing"},
		}, sessionFlags()...),
		run: runNew,
	}
}

func runNew(in *invocation) error {
	w, err := in.read()
	if err != nil {
		return err
	}
	opts, err := in.newOptions()
	if err == nil && !in.Bool("no-session") {
		_, err = in.announce(w.ChooseWork(opts.Chosen))
	}
	if err = cmp.Or(err, w.Unreadable(), w.ReadState()); err != nil {
		return err
	}
	if in.Bool("ask-agent") {
		if opts.Notes, err = in.askAgent(); err != nil {
			return err
		}
	}
	if in.Bool("dry-run") {
		report, err := w.Draft(opts)
		if err == nil {
			in.out.write(redact.Printable(report.Doc.Text()))
			in.reportRefused(report)
		}
		return err
	}
	report, err := w.Write(opts)
	if err == nil {
		in.reportNew(report, opts.Notes != nil)
	}
	return err
}

func (in *invocation) newOptions() (opts workspace.NewOptions, err error) {
	opts = workspace.NewOptions{Goal: in.String("goal"), Reset: in.Bool("reset"), Conversation: in.Bool("conversation"), Chosen: in.choice()}
	if in.Bool("no-session") && in.namesSession() {
		return opts, errors.New("--no-session cannot go with --transcript or --session; leave one of them out")
	}
	if in.Bool("no-session") && opts.Conversation {
		return opts, errors.New("--conversation needs a session; leave out --no-session")
	}
	if in.Bool("ask-agent") && (in.Bool("no-session") || in.IsSet("notes")) {
		return opts, errors.New("--ask-agent cannot go with --notes or --no-session; leave one of them out")
	}
	if opts.Summary, err = in.text("summary"); err != nil {
		return opts, err
	}
	notes, err := in.text("notes")
	if err == nil && strings.TrimSpace(notes) != "" {
		opts.Notes, err = project.File{Name: "--notes", Data: []byte(notes)}.Document()
	}
	return opts, err
}

func (in *invocation) reportNew(result workspace.Report, hasNotes bool) {
	if !result.Changed {
		in.out.line("%s is up to date.", in.handoffName())
	} else {
		in.out.line("Wrote %s.", in.handoffName())
	}
	if moved := result.Moved; moved != nil {
		in.out.line("It held the task of another session that is running too. That is now %s:\n  %s", in.out.bold(moved.File), excerpt(moved.Goal))
	}
	for i, line := range result.Quoted {
		if i == 0 {
			in.out.line("\nQuoted from the session:")
		}
		verb := "drop"
		switch line.Kind {
		case handoff.Rails, handoff.Permissions:
			verb = "rails drop"
		case handoff.Next:
			verb = "done"
		default:
		}
		in.out.line("  %s: %s\n    %s", in.out.colour(cyan, line.Kind.Title()), excerpt(line.Item.Text),
			in.out.faint("to remove it: "+in.workspace.Command(verb)+" "+line.Item.ID()))
	}
	for i, line := range result.Removed {
		if i == 0 {
			in.out.line("\nRemoved:")
		}
		in.out.line("  %s: %s (%s)", in.out.colour(cyan, line.Kind.Title()), excerpt(line.Item.Text), line.Why)
	}
	for i, line := range result.Replaced {
		if i == 0 {
			in.out.line("\nReplaced:")
		}
		in.out.line("  %s: %s", in.out.colour(cyan, line.Kind.Title()), talk.Abridge(markdown.Fold(display.Safe(line.Item.Text)), excerptLength))
	}
	for i, item := range result.Retired {
		if i == 0 {
			in.out.line("\nNo longer true, and moved to %s:", in.archiveName())
		}
		in.out.line("  %s", excerpt(item.Text))
	}
	for _, line := range result.NotRetired {
		in.log.warn("not removed, as %s: %s", line.Why, excerpt(line.Item.Text))
	}
	if len(result.Removed)+len(result.Replaced)+len(result.Retired) > 0 {
		in.offerUndo()
	}
	if result.KeptDate && result.Changed {
		in.log.note("Nothing new is known of the work, so the state keeps its date. Notes with a State section renew it.")
	}
	if result.Changed || hasNotes {
		in.reportRefused(result)
	}
	if result.Unsure > 0 {
		in.log.note("Not written, as unsure: %s that you typed. See `handoff rails scan`, and keep one with `handoff rails keep ID`.", display.Count(result.Unsure, "possible rail"))
	}
	if in.workspace.Session().Path == "" && !in.Bool("no-session") {
		in.log.note("No session was found for this folder; --transcript FILE names one.")
	}
	if !hasNotes {
		in.log.note("For the agent's reasons too, type /handoff in it, or use --ask-agent or --notes.")
	}
}

func (in *invocation) reportRefused(result workspace.Report) {
	const shown = 10
	binds := false
	for i, line := range result.Refused {
		if i < shown {
			in.log.warn("not written to %s, as %s: %s", line.Kind.Title(), line.Why, excerpt(line.Item.Text))
		} else if i == shown {
			in.log.warn("%d more lines were not written", len(result.Refused)-shown)
		}
		binds = binds || line.Kind == handoff.Rails || line.Kind == handoff.Permissions
	}
	if binds {
		in.log.note("The user can set a rail with `handoff rails add`, and grant a permission with `handoff rails allow`.")
	}
}
