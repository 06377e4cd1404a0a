package cli

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/urfave/cli/v2"

	"handoff/internal/guard"
	"handoff/rails"
)

func railsCheckCommand() command {
	return command{
		name: "check", operands: "'COMMAND'", least: 1, most: 1, formats: []string{"json"},
		usage:       "say what the guard would answer, and why; nothing is run",
		description: "With --on edit or --on read, give a path; with --on tool, a tool's name. It exits 1 on ask or deny.",
		flags:       append([]cli.Flag{onFlag()}, sessionFlags()...), run: runRailsCheck,
	}
}

type checkJSON struct {
	Decision rails.Decision `json:"decision"`
	Rail     string         `json:"rail"`
	ID       string         `json:"id,omitempty"`
	Reason   string         `json:"reason"`
}

func runRailsCheck(in *invocation) error {
	if err := oneOf("action", in.String("on"), actionNames()); err != nil {
		return err
	}
	w, err := in.readAll(false)
	if err != nil {
		return err
	}
	verdict := w.Check(in.callOf(in.operand()), nil)
	why := strings.TrimPrefix(verdict.Reason, "handoff: ")
	if in.wantsJSON() {
		report := checkJSON{Decision: verdict.Decision, Reason: why}
		if verdict.Decision != rails.Pass {
			report.Rail, report.ID = newRailJSON(verdict.Rail).Text, verdict.Rail.ID
		}
		err = in.out.json(report)
	} else {
		in.out.line("%s %s", in.out.colour(decisionColour(verdict.Decision), string(verdict.Decision)+":"), why)
	}
	if err == nil && verdict.Decision != rails.Pass {
		return errFindings
	}
	return err
}

func decisionColour(decision rails.Decision) lipgloss.Color {
	return map[rails.Decision]lipgloss.Color{rails.Pass: green, rails.Ask: yellow, rails.Deny: red}[decision]
}

// callOf returns the call that a command, path or tool stands for, by --on.
func (in *invocation) callOf(text string) (call guard.Call) {
	switch rails.Action(in.String("on")) {
	case rails.OnRun:
		call.Command = text
	case rails.OnEdit:
		call.Edits = []guard.Edit{{Path: in.workspace.Abs(text)}}
	case rails.OnRead:
		call.Reads = []string{in.workspace.Abs(text)}
	case rails.OnTool:
		call.Tool = text
	}
	return call
}
