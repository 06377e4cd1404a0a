package cli

import (
	"slices"
	"testing"

	"github.com/urfave/cli/v2"

	"handoff/internal/guard"
)

// The guard reads our own command lines, and cannot import the commands.
func TestTheGuardKnowsEachFlagWithAValue(t *testing.T) {
	var check func([]*cli.Command)
	check = func(commands []*cli.Command) {
		for _, c := range commands {
			check(c.Subcommands)
			for _, f := range c.Flags {
				if _, isSwitch := f.(*cli.BoolFlag); isSwitch == slices.Contains(guard.ValueFlags(), f.Names()[0]) {
					t.Errorf("%s --%s", c.Name, f.Names()[0])
				}
			}
		}
	}
	check(NewApp(Process{}).Commands)
}
