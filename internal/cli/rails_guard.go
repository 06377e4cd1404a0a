package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"handoff/internal/markdown"
	"handoff/rails"
)

func railsGuardCommand() command {
	return command{
		name: "guard", operands: "ID|TEXT", least: 1, most: anyNumber, usage: "add a guard to a rail, where it stands", run: runRailsGuard,
		description: "The guards that the rail has stay, so this never loosens it.",
		flags: append(guardFlags(),
			&cli.BoolFlag{Name: "dry-run", Usage: "show what it would have stopped in past sessions, and write nothing"},
			&cli.StringSliceFlag{Name: "try", Usage: "say whether it would stop `CALL`, and write nothing", KeepSpace: true}),
	}
}

func guardFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "deny", Usage: "always stop a call that matches `PATTERN`", KeepSpace: true},
		&cli.StringSliceFlag{Name: "ask", Usage: "ask about a call that matches `PATTERN`, unless you just asked for it", KeepSpace: true},
		onFlag(),
		&cli.StringFlag{Name: "branch", Usage: "only while `BRANCH` is checked out"},
		&cli.StringSliceFlag{Name: "unless", Usage: "not if the call matches `PATTERN` too", KeepSpace: true},
		&cli.StringFlag{Name: "containing", Usage: "only if the command holds `TEXT`"},
		&cli.StringFlag{Name: "without", Usage: "only if `COMMAND` has not passed since the last edit"},
	}
}

// guards returns those that the flags give. The conditions go with each.
func (in *invocation) guards() (guards []rails.Guard, err error) {
	var unless []string
	for _, pattern := range in.StringSlice("unless") {
		unless = append(unless, markdown.Fold(pattern))
	}
	for _, decision := range []rails.Decision{rails.Deny, rails.Ask} {
		for _, pattern := range in.StringSlice(string(decision)) {
			g := rails.Guard{
				Decision: decision, On: rails.Action(in.String("on")), Pattern: markdown.Fold(pattern), Unless: strings.Join(unless, "\n"),
				Branch: markdown.Fold(in.String("branch")), Containing: markdown.Fold(in.String("containing")), Without: markdown.Fold(in.String("without")),
			}
			if err := cmp.Or(g.On.Validate(pattern), g.Validate()); err != nil {
				return nil, fmt.Errorf("--%s: %w", decision, err)
			}
			guards = append(guards, g)
		}
	}
	for _, flag := range []string{"on", "branch", "unless", "containing", "without"} {
		if len(guards) == 0 && in.IsSet(flag) {
			return nil, fmt.Errorf("--%s has no pattern to apply to; add --deny or --ask", flag)
		}
	}
	return guards, nil
}

func runRailsGuard(in *invocation) error {
	guards, err := in.guards()
	if err == nil && len(guards) == 0 {
		err = errors.New("there is no pattern; add --ask PATTERN or --deny PATTERN")
	}
	if err != nil {
		return err
	}
	in.coversPackages = true
	w, err := in.read()
	if err != nil {
		return err
	}
	dry := in.Bool("dry-run") || in.IsSet("try")
	rail, changed, err := w.AddGuards(in.operandText(), guards, dry)
	if err != nil {
		return err
	}
	lead := "Guarded in %s:"
	if !changed {
		lead = "%s has that already:"
	} else if dry {
		lead = "It would stand in %s as:"
	}
	in.out.line(lead, in.out.bold(rail.File))
	in.printRail(rail)
	for _, text := range in.StringSlice("try") {
		answer := "passes"
		if w.Stops(rail, in.callOf(text)) {
			answer = "stops "
		}
		in.out.line("%s  %s", in.out.bold(answer), text)
	}
	if in.Bool("dry-run") {
		in.out.line("")
		in.printReplay(in.replay(slices.Collect(w.Sessions(time.Time{})), []rails.Rail{rail}))
	}
	return nil
}
