package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/lipgloss"

	"handoff/internal/agents"
	"handoff/internal/cost"
	"handoff/internal/display"
	"handoff/internal/health"
)

const statusIndent = 13

func (in *invocation) label(text string) styled { return in.out.bold(padded(text, statusIndent)) }

func (in *invocation) since(at time.Time) string { return display.Ago(in.Now.Sub(at)) }

func levelColour(level cost.Level) lipgloss.Color {
	return [...]lipgloss.Color{cost.Roomy: green, cost.Near: yellow, cost.Due: red}[level]
}

func (in *invocation) printStatus(r *statusReport) {
	out := in.out
	out.hanging(in.label("Handoff"), strings.Replace(r.Freshness, ", 0 uncommitted files", "", 1))
	out.hanging(in.label("Rails"), fmt.Sprintf("%s, %d with a guard; %s.",
		display.Count(r.Rails, "rail"), r.Guarded, display.Count(r.Permissions, "live permission")))
	in.printContext(r)
	out.line("")
	for _, a := range r.Agents {
		if a.Found || a.Fault != nil {
			in.printAgentStatus(a)
		}
	}
	if r.PreCommit != nil && *r.PreCommit {
		out.line("%s%s Pre-commit hook installed.", in.label("Git"), out.colour(green, "✓"))
	} else if r.PreCommit != nil {
		out.line("%s%s No pre-commit hook.", in.label("Git"), out.colour(red, "✗"))
	}
	title := "Stopped"
	for _, stop := range r.Stops {
		out.line("%s%s %s %s", in.label(title), out.colour(decisionColour(stop.Decision), padded(string(stop.Decision), 4)),
			display.Excerpt(stop.Call, 42), out.faint("("+in.since(stop.Time)+")"))
		out.line("%*s%s", statusIndent+5, "", out.faint(display.Excerpt(stop.Rail, screenWidth-statusIndent-6)))
		title = ""
	}
	if len(r.Problems) == 0 {
		out.line("\n%s", out.colour(green, "No problems."))
		return
	}
	out.line("\n%s", out.bold(display.Count(len(r.Problems), "problem")))
	for _, p := range r.Problems {
		out.hanging("  "+out.colour(yellow, "!")+" ", p.Problem)
		out.line("    %s %s", out.faint("$"), out.colour(cyan, p.Fix))
	}
}

func (in *invocation) printContext(r *statusReport) {
	out, g := in.out, r.Gauge
	if r.Session == nil {
		out.hanging(in.label("Context"), "Unknown: no session was read.")
		return
	}
	size := "No size logged yet"
	if g.Tokens > 0 {
		size = display.Tokens(g.Tokens) + " tokens"
	}
	out.hanging(in.label("Context"), fmt.Sprintf("%s in %s %s, active %s.",
		size, agents.Named(r.Session.Agent).Title, shortID(r.Session.ID), in.since(r.Session.Active)))
	if g.Tokens > 0 && g.Limit() > 0 {
		in.printGauge(g)
	}
	c, text := r.Compaction, ""
	switch {
	case c.Off:
		text = "Automatic compaction is off"
	case c.Tokens > 0:
		text = "The agent compacts by itself at " + display.Tokens(c.Tokens)
	default:
		text = "The agent compacts by itself near the end of its window"
	}
	if c.Source == "environment" {
		text += " ($" + c.Setting + ")"
	} else if c.Source != "" {
		text += " (" + in.workspace.Name(c.Source) + ")"
	}
	out.hanging(in.label(""), text+".")
	if r.RecordTokens != nil && *r.RecordTokens > 0 {
		out.hanging(in.label("Record"), "What you typed comes back after a compaction, in an estimated "+display.Tokens(*r.RecordTokens)+" tokens.")
	}
}

// printGauge draws the context as a bar, with a pointer under it for each limit.
func (in *invocation) printGauge(g cost.Gauge) {
	const width = 50
	type mark struct {
		name string
		at   int
	}
	marks := []mark{{"nudge", g.Nudge}, {"compaction", g.Compaction}}
	if g.Compaction == 0 {
		marks[1] = mark{"window", g.Window}
	}
	marks = slices.DeleteFunc(marks, func(m mark) bool { return m.at == 0 })
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.at, b.at) })
	scale := float64(max(g.Tokens, marks[len(marks)-1].at))
	out, filled := in.out, cells(float64(g.Tokens), scale, width)
	out.line("%*s%s%s", statusIndent, "", out.colour(levelColour(g.Level()), strings.Repeat("█", filled)), out.faint(strings.Repeat("░", width-filled)))
	// The first pointer has its name on the left and the second on the right, so that they never meet.
	pointers := ""
	for i, m := range marks {
		column, name := statusIndent+cells(float64(m.at), scale, width)-1, m.name+" "+display.Tokens(m.at)
		if i == 0 {
			pointers = fmt.Sprintf("%*s▲", column, name+" ")
		} else {
			pointers = padded(pointers, column) + "▲ " + name
		}
	}
	out.line("%s", out.faint(pointers))
}

func (in *invocation) printAgentStatus(a health.Agent) {
	out, title := in.out, in.label(agents.Named(a.Name).Title)
	under, files := styled(strings.Repeat(" ", statusIndent+2)), strings.Join(a.Files, ", ")
	if a.Plugin {
		files = strings.TrimPrefix(files+" and the handoff plugin", " and ")
	}
	switch {
	case a.Working:
		out.hanging(title+out.colour(green, "✓")+" ", "Hooks in "+files+".")
	case a.Off:
		out.hanging(title+out.colour(red, "✗")+" ", "Hooks in "+files+" do not run.")
	case a.Installed:
		out.hanging(title+out.colour(yellow, "?")+" ", "Hooks in "+files+", not yet seen to run.")
	case files != "":
		out.hanging(title+out.colour(red, "✗")+" ", "Hooks in "+files+" need mending.")
	default:
		out.hanging(title+out.colour(red, "✗")+" ", "No hooks.")
	}
	if a.Auto {
		out.hanging(under, "Automatic notes are on.")
	} else if a.Installed {
		out.hanging(under, "Automatic notes are off; see `handoff init --auto`.")
	}
	if len(a.Fired) > 0 || a.Installed {
		out.hanging(under, in.firedText(a.Fired))
	}
	if a.Fault != nil {
		out.hanging(under, fmt.Sprintf("Last fault %s: %s", in.since(a.Fault.Time), display.Excerpt(a.Fault.Fault, 34)))
	}
	if a.Instructions+a.Brief > 0 {
		out.hanging(under, fmt.Sprintf("Each new context gets an estimated %s tokens: %s from instruction files, %s from the hooks.",
			display.Tokens(a.Instructions+a.Brief), display.Tokens(a.Instructions), display.Tokens(a.Brief)))
	}
}

// firedText names the hooks, the latest first, and those of the same age together.
func (in *invocation) firedText(fired map[string]time.Time) string {
	if len(fired) == 0 {
		return "None has fired here yet."
	}
	moments := slices.Sorted(maps.Keys(fired))
	slices.SortStableFunc(moments, func(a, b string) int { return fired[b].Compare(fired[a]) })
	var groups, names []string
	for i, moment := range moments {
		age := in.since(fired[moment])
		if names = append(names, moment); i == len(moments)-1 || age != in.since(fired[moments[i+1]]) {
			slices.Sort(names)
			groups, names = append(groups, strings.Join(names, ", ")+" "+age), nil
		}
	}
	return "Fired: " + strings.Join(groups, "; ") + "."
}
