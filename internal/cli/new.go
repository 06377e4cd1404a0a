package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/audit"
	"handoff/internal/compose"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/project"
	"handoff/internal/redact"
	"handoff/internal/session"
)

func newCommand() command {
	return command{
		name: "new", usage: "write the handoff from git, the session and your notes",
		description: "Rails, decisions, dead ends and facts are carried byte for byte; the state is written anew.",
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "goal", Usage: "set the goal to `TEXT`"},
			&cli.StringFlag{Name: "notes", Usage: "read Markdown with the handoff's sections from `FILE`, or - for standard input", TakesFile: true},
			&cli.StringFlag{Name: "summary", Usage: "use `FILE` in place of the session's last summary", TakesFile: true},
			&cli.BoolFlag{Name: "no-session", Usage: "read no transcript"},
			&cli.BoolFlag{Name: "reset", Usage: "start a new task: drop the goal, state, steps and the task's heard rails"},
			&cli.BoolFlag{Name: "dry-run", Usage: "print the file, and write nothing"},
		}, sessionFlags()...),
		run: runNew,
	}
}

func runNew(in *invocation) error {
	p, contents, err := in.read()
	if err != nil {
		return err
	}
	input, err := in.sources(contents)
	if err != nil {
		return err
	}
	var result compose.Result
	next := func(old []byte) ([]byte, error) {
		state, err := p.State()
		if err != nil {
			return nil, err
		}
		// Beside a newer state, the older file would pass for one whose quotes the user deleted.
		if !bytes.Equal(old, contents.Handoff.Data) {
			if contents, err = p.Worktree().Contents(); err != nil {
				return nil, err
			}
			input.RailFiles, input.Standing = contents.SharedRailFiles(), contents.Standing.Rails
		}
		input.Previous, input.Seen, input.Past.Drops = old, state.Seen, state.Drops(contents)
		if input.Session != nil {
			input.Upto = state.Upto(input.Session.ID)
		}
		if result, err = compose.New(input); err != nil {
			return nil, fmt.Errorf("%s: %w", contents.Handoff.Name, err)
		}
		return result.Data, nil
	}
	if in.Bool("dry-run") {
		if _, err := next(contents.Handoff.Data); err != nil {
			return err
		}
		doc, err := handoff.Parse(result.Data)
		if err != nil {
			return err
		}
		in.out.write(redact.Printable(doc.Text()))
		in.reportRefused(result)
		return nil
	}
	changed, err := p.Store.Update(p.Handoff, next)
	if err != nil {
		return err
	}
	if err := in.remember(input, result); err != nil {
		in.log.warn("a quoted line that you delete may come back: %v", err)
	}
	in.reportNew(contents.Handoff.Name, changed, input, result)
	return nil
}

// remember notes in the local state what this run took, granted and ended.
func (in *invocation) remember(input compose.Input, result compose.Result) error {
	doc, err := handoff.Parse(result.Data)
	if err != nil {
		return err
	}
	return in.project.UpdateState(func(state *project.State) {
		state.Seen = result.Seen
		for _, drop := range input.Past.Drops {
			if !state.Dropped.Cover(drop.ID, drop.At) {
				state.Drop(drop.At, drop.ID)
			}
		}
		state.Drop(in.Now, result.Ended...)
		state.Wrote(doc, in.Now)
		if !in.IsSet("transcript") { // anyone can write a file that looks like one
			state.Confirm(result.Granted...)
		}
		if input.Session != nil {
			_, end := input.Session.Span()
			state.Advance(input.Session.ID, end)
		}
	})
}

// sources reads all that `new` takes, but for what it must read under the lock.
func (in *invocation) sources(contents project.Contents) (input compose.Input, err error) {
	p := in.project
	input = compose.Input{
		Goal: in.String("goal"), Reset: in.Bool("reset"), RailFiles: contents.SharedRailFiles(), Standing: contents.Standing.Rails,
		Files: audit.Files(p, contents, &session.Session{}),
		Root:  p.Root, Home: p.Env.Home, Now: in.Now,
	}
	if in.Bool("no-session") && in.choice() != (project.Choice{}) {
		return input, errors.New("--no-session cannot go with --transcript or --session; leave one of them out")
	}
	if input.Summary, err = in.text("summary"); err != nil {
		return input, err
	}
	notes, err := in.text("notes")
	if err != nil {
		return input, err
	}
	if strings.TrimSpace(notes) != "" {
		if input.Notes, err = (project.File{Name: "--notes", Data: []byte(notes)}).Document(); err != nil {
			return input, err
		}
	}
	var stamp handoff.Stamp
	if contents.Doc != nil {
		if stamp, _ = contents.Doc.Stamp(); stamp.At.IsZero() {
			fresh, _ := p.Freshness(contents.Handoff, contents.Doc) // git's fault is reported below
			input.Written = fresh.Written
		}
	}
	if input.Git, err = compose.ReadGit(p, stamp.Head); err != nil {
		in.log.warn("the handoff will say nothing of git: %v", err)
		input.Git = nil
	}
	if in.Bool("no-session") {
		return input, nil
	}
	if input.Session, err = in.session(compose.SessionOptions()); input.Session == nil {
		return input, err
	}
	if in.choice() == (project.Choice{}) {
		_, end := input.Session.Span()
		input.Behind = cmp.Or(end, in.Now).Add(time.Hour).Before(stamp.At)
	}
	input.Files = audit.Files(p, contents, input.Session)
	input.Past, err = hear.PastOf(p, contents, input.Session.ID)
	return input, err
}

func (in *invocation) reportNew(name string, changed bool, input compose.Input, result compose.Result) {
	if !changed {
		in.out.line("%s is up to date.", in.out.bold(name))
	} else {
		in.out.line("Wrote %s.", in.out.bold(name))
	}
	for i, line := range result.Quoted {
		if i == 0 {
			in.out.line("\nQuoted from the session:")
		}
		verb := "rails drop"
		if line.Kind == handoff.Next {
			verb = "done"
		}
		in.out.line("  %s: %s\n    %s", in.out.colour(cyan, line.Kind.Title()), display.Excerpt(line.Item.Text, 200),
			in.out.faint("to remove it: handoff "+verb+" "+line.Item.ID()))
	}
	for i, line := range result.Removed {
		if i == 0 {
			in.out.line("\nRemoved:")
		}
		in.out.line("  %s: %s (%s)", in.out.colour(cyan, line.Kind.Title()), display.Excerpt(line.Item.Text, 200), line.Why)
	}
	if changed || input.Notes != nil {
		in.reportRefused(result)
	}
	if result.Unsure > 0 {
		in.log.note("Not written, as unsure: %s that you typed. See `handoff rails scan`, and keep one with `handoff rails keep ID`.", display.Count(result.Unsure, "possible rail"))
	}
	if input.Session == nil && !in.Bool("no-session") {
		in.log.note("No session was found for this folder; --transcript FILE names one.")
	}
	if input.Notes == nil {
		in.log.note("There were no notes, so no new reasons: pipe them into `handoff new --notes -`, or use `handoff add`.")
	}
}

func (in *invocation) reportRefused(result compose.Result) {
	for _, line := range result.Refused {
		in.log.warn("not written to %s, as %s: %s", line.Kind.Title(), line.Why, display.Excerpt(line.Item.Text, 200))
	}
	if slices.ContainsFunc(result.Refused, func(line compose.Line) bool { return line.Kind == handoff.Rails || line.Kind == handoff.Permissions }) {
		in.log.note("The user can set a rail with `handoff rails add`, and grant a permission with `handoff rails allow`.")
	}
}
