package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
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
	w, err := in.read()
	if err != nil {
		return err
	}
	until, err := in.permissionEnd()
	if err != nil {
		return err
	}
	permission, err := w.Allow(rails.Action(in.String("on")), in.operand(), until)
	if err == nil {
		in.out.line("Granted in %s: %s", in.handoffName(), in.permissionStatus(permission))
		in.out.line("%s", in.out.faint("to end it: handoff rails drop "+permission.ID))
	}
	return err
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
		const bits = 12 // eleven years; many more would overflow a Duration
		n, err := strconv.ParseUint(days, 10, bits)
		return time.Duration(n) * 24 * time.Hour, err
	}
	return time.ParseDuration(text)
}
