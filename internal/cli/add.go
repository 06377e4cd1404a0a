package cli

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/safefile"
)

func addCommand() command {
	return command{
		name: "add", operands: "KIND TEXT", least: 2, most: anyNumber,
		usage:       "add one line to the handoff, such as a decision or a next step",
		description: "KIND is one of: decision, dead-end, next, fact, command, question.",
		flags: []cli.Flag{
			&cli.StringFlag{Name: "why", Usage: "give the reason as `TEXT`"},
			&cli.StringFlag{Name: "replaces", Usage: "move the line with this `ID|TEXT` to the archive"},
		},
		run: runAdd,
	}
}

func addedKinds() map[string]handoff.Kind {
	return map[string]handoff.Kind{
		"decision": handoff.Decisions, "dead-end": handoff.DeadEnds, "next": handoff.Next,
		"fact": handoff.Facts, "command": handoff.Commands, "question": handoff.Questions,
	}
}

func runAdd(in *invocation) error {
	kinds := addedKinds()
	if in.operand() == "rail" {
		return errors.New("a rail goes into the instruction file; use `handoff rails add TEXT`")
	}
	if err := oneOf("kind", in.operand(), slices.Sorted(maps.Keys(kinds))); err != nil {
		return err
	}
	if in.IsSet("replaces") && strings.TrimSpace(in.String("replaces")) == "" {
		return errors.New("--replaces is empty; give the id or some words of the line")
	}
	w, err := in.open()
	if err != nil {
		return err
	}
	kind := kinds[in.operand()]
	isNew := !safefile.Exists(w.Handoff)
	item, replaced, added, err := w.Add(kind, strings.Join(in.operands()[1:], " "), in.String("why"), in.String("replaces"))
	if added {
		in.out.line("Added %s to %s in %s.", in.out.faint(item.ID()), kind.Title(), in.handoffName())
	} else if err == nil {
		in.out.line("%s has that already.", in.handoffName())
	}
	if added && isNew {
		in.log.note("%s", strings.TrimSpace("That file is new. "+w.OtherTasks()))
	}
	if err == nil && replaced.Text != "" {
		in.reportArchived(replaced)
	}
	return err
}
