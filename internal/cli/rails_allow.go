package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/compose"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/redact"
	"handoff/rails"
)

func railsAllowCommand() command {
	return command{
		name: "allow", operands: "PATTERN", least: 1, most: 1, usage: "grant a permission that lifts ask guards for a while",
		description: "It is written to the handoff, and holds only on this machine, where it has a receipt.",
		flags: []cli.Flag{
			onFlag(),
			&cli.StringFlag{Name: "for", Value: "8h", Usage: "end it after `DURATION`, such as 30m, 8h or 2d"},
			&cli.StringFlag{Name: "until", Usage: "end it with the day `DATE`, or at a time such as 2026-03-05T18:00"},
		},
		run: runRailsAllow,
	}
}

func runRailsAllow(in *invocation) error {
	p, _, err := in.read()
	if err != nil {
		return err
	}
	permission := rails.Permission{On: rails.Action(in.String("on")), Pattern: markdown.Fold(in.operand()), Confirmed: true}
	if err := permission.On.Validate(permission.Pattern); err != nil {
		return err
	}
	if len(redact.Find(permission.Pattern)) > 0 {
		return errors.New("the pattern holds a credential; put * in its place")
	}
	if permission.Until, err = in.permissionEnd(); err != nil {
		return err
	}
	verb := map[rails.Action]string{rails.OnRun: "Run", rails.OnEdit: "Edit", rails.OnRead: "Read", rails.OnTool: "Use"}[permission.On]
	item := handoff.NewItem(verb+" "+markdown.CodeSpan(permission.Pattern)+".", handoff.Added.On(in.Now), permission.Tag(), compose.UntilTag(permission.Until))
	permission.ID = item.ID()
	// A receipt without its line grants nothing, so it comes first.
	if err := in.grant(permission); err != nil {
		return err
	}
	if _, err := in.editHandoff(func(doc *handoff.Document) error {
		earlier := slices.DeleteFunc(doc.Items(handoff.Permissions), func(old handoff.Item) bool { return old.Text != item.Text })
		return errors.Join(doc.Remove(earlier...), doc.Append(handoff.Permissions, item))
	}); err != nil {
		return err
	}
	in.out.line("Granted in %s: %s", in.out.bold(p.Name(p.Handoff)), in.permissionStatus(permission))
	in.out.line("%s", in.out.faint("to end it: handoff rails drop "+permission.ID))
	return nil
}

// grant keeps receipts. They have no second place: one in the worktree could come with a checkout.
func (in *invocation) grant(permissions ...rails.Permission) error {
	if err := in.project.UpdateState(func(state *project.State) { state.Confirm(permissions...) }); err != nil {
		return fmt.Errorf("nothing was granted, as its receipt cannot be kept: %w, and run this outside any sandbox", err)
	}
	return nil
}

func (in *invocation) permissionEnd() (time.Time, error) {
	if !in.IsSet("until") {
		length, err := parseLength(in.String("for"))
		if err != nil || length <= 0 {
			return time.Time{}, fmt.Errorf("--for %s is no length of time to come; write it as in 30m, 8h or 2d", in.String("for"))
		}
		// The tag holds whole minutes.
		return in.Now.Add(max(length, time.Minute)).Truncate(time.Minute), nil
	}
	end, ok := handoff.Tag{Name: "until", Value: in.String("until")}.Time(in.Now.Location())
	switch {
	case in.IsSet("for"):
		return end, errors.New("--for cannot go with --until; leave one of them out")
	case !ok:
		return end, fmt.Errorf("--until %s is no date; write it as in 2026-03-05 or 2026-03-05T18:00", in.String("until"))
	case !end.After(in.Now):
		return end, fmt.Errorf("--until %s is in the past; give a later date", in.String("until"))
	}
	return end.Truncate(time.Minute), nil
}

func parseLength(text string) (time.Duration, error) {
	if days, ok := strings.CutSuffix(text, "d"); ok {
		n, err := strconv.ParseUint(days, 10, 12)
		return time.Duration(n) * 24 * time.Hour, err
	}
	return time.ParseDuration(text)
}
