package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"handoff/internal/agents"
	"handoff/internal/cost"
	"handoff/internal/display"
)

func (in *invocation) printCost(r *costReport) {
	out := in.out
	if r.Calls == 0 {
		out.hanging("", in.whyNoReplay(r))
		return
	}
	out.hanging("", fmt.Sprintf("%s in %s cost %s input-token equivalents. %s", display.Count(r.Calls, "call"),
		display.Count(len(r.Tracks), "session"), display.Tokens(int(r.baseline)), r.leftOut()))
	in.printCostliest(r)
	if len(r.replays) > 0 {
		in.printSavings(r)
	}
	out.line("")
	out.hanging("", r.verdict())
	in.printRereads(r)
	in.printAssumptions(r.model)
	in.printSettings(r)
}

func (in *invocation) whyNoReplay(r *costReport) string {
	switch {
	case r.unmetered+r.damaged > 0:
		return "There is nothing to replay: that takes the token counts of each request, and none were found. " + r.leftOut()
	case in.Bool("all"):
		return "There is nothing to replay, since no agent's session was found. Name one with --transcript FILE."
	}
	return "There is nothing to replay, since this project has no session. Use --all for every project, or name one with --transcript FILE."
}

func (r *costReport) leftOut() string {
	var parts []string
	if r.unmetered > 0 {
		parts = append(parts, display.Count(r.unmetered, "session")+" without usage figures")
	}
	if r.damaged > 0 {
		parts = append(parts, display.Count(r.damaged, "damaged file"))
	}
	if r.patchy > 0 {
		parts = append(parts, "damaged parts of "+display.Count(r.patchy, "session"))
	}
	if len(parts) == 0 {
		return ""
	}
	return "Skipped: " + strings.Join(parts, ", ") + "."
}

// shortID returns enough of a session's id to tell it by.
func shortID(id string) string {
	runes := []rune(id)
	return string(runes[:min(len(runes), 8)])
}

func (in *invocation) printCostliest(r *costReport) {
	t := slices.MaxFunc(r.Tracks, func(a, b cost.Track) int { return cmp.Compare(a.Cost(r.model.Weights), b.Cost(r.model.Weights)) })
	title, about := "Context size", strings.TrimSpace(agents.Named(t.Agent).Title+" "+shortID(t.ID))
	if len(r.Tracks) > 1 {
		title += " in the costliest session"
	}
	if !t.Start.IsZero() {
		about += ", " + t.Start.In(in.Now.Location()).Format(time.DateOnly)
	}
	in.out.line("\n%s %s", in.out.bold(title), in.out.faint("("+about+")"))
	in.out.contextChart(t)
}

func (in *invocation) printSavings(r *costReport) {
	const barWidth = 16
	out, scale := in.out, 0.0
	for _, replay := range r.replays {
		scale = max(scale, r.saving(replay))
	}
	if scale == 0 {
		scale = 1
	}
	best, _ := cost.Best(r.replays, r.baseline)
	cell := func(replay cost.Replay) styled {
		saving := r.saving(replay)
		bar, colour := strings.Repeat("█", cells(saving, scale, barWidth)), cyan
		if saving < 0 { // a loss may run off the scale, and its figure is wider
			bar, colour = strings.Repeat("░", min(cells(-saving, scale, barWidth), barWidth-1)), red
		}
		figures := fmt.Sprintf("%6.1f%% %6d", saving*100, replay.Resets)
		text := styled(figures + "  ")
		if replay == best {
			text, colour = out.bold(figures+" ◀"), green
		}
		return out.colour(colour, padded(bar, barWidth)) + text
	}
	heading := func(title string) styled { return out.bold(padded(title, barWidth)) + out.faint("  saved resets") }
	out.line("\n%s  %s     %s", out.bold("Reset at"), heading("By handoff"), heading("By compaction"))
	for pair := range slices.Chunk(r.replays, 2) {
		out.line("%8s  %s   %s", display.Tokens(pair[0].At), cell(pair[0]), styled(strings.TrimRight(string(cell(pair[1])), " ")))
	}
}

func (r *costReport) verdict() string {
	restart := max(r.model.Handoff.Restart, r.model.Compact.Restart)
	text := "No reset at these sizes would have saved anything."
	if best, ok := cost.Best(r.replays, r.baseline); ok {
		method := "a handoff"
		if best.Method == cost.Compact {
			method = "a compaction"
		}
		text = fmt.Sprintf("Best: %s at %s would have saved %.1f%% (%s), with %s.",
			method, display.Tokens(best.At), r.saving(best)*100, display.Tokens(int(r.baseline-best.Cost)), display.Count(best.Resets, "reset"))
	}
	switch {
	case len(r.replays) == 0:
		return fmt.Sprintf("There is no reset to try: the largest context was %s tokens, and a new one starts at up to %s. Use --at to try a size anyway.",
			display.Tokens(r.Peak()), display.Tokens(restart))
	case r.replays[0].At <= restart && r.replays[0].Resets+r.replays[1].Resets > 0:
		return text + fmt.Sprintf(" A context restarts at up to %s, so a threshold under that can reset at every call.", display.Tokens(restart))
	}
	return text
}

func (in *invocation) printRereads(r *costReport) {
	if r.Compactions == 0 {
		return
	}
	files, text := in.rereads(r), ""
	var names []string
	for _, f := range files[:min(len(files), 3)] {
		names = append(names, fmt.Sprintf("%s (%d×)", f.File, f.Times))
	}
	if len(names) > 0 {
		text = ": " + strings.Join(names, ", ")
	}
	if more := len(files) - len(names); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	in.out.hanging("", fmt.Sprintf("After %s the agent read %s again%s.", display.Count(r.Compactions, "compaction"), display.Count(len(files), "file"), text))
}

func (in *invocation) printAssumptions(m cost.Model) {
	origin := func(r cost.Reset) string {
		if r.Source == cost.Measured {
			return fmt.Sprintf("your median of %d", r.Samples)
		}
		return string(r.Source)
	}
	restart := fmt.Sprintf("The context restarts at %s after a handoff (%s) and %s after a compaction (%s).",
		display.Tokens(m.Handoff.Restart), origin(m.Handoff), display.Tokens(m.Compact.Restart), origin(m.Compact))
	if (m.Handoff.Source == cost.Default) != (m.Compact.Source == cost.Default) {
		restart += " One of the two is a default, so the gap between the methods is rough."
	}
	w := m.Weights
	in.out.line("\n%s", in.out.bold("Assumptions"))
	for _, text := range []string{
		"The work goes the same way after a reset.",
		fmt.Sprintf("API prices apply: input %g, cache write %g (%g for an hour), cache read %g, output %g. A subscription counts differently.",
			w.Input, w.CacheWrite, w.CacheWriteHour, w.CacheRead, w.Output),
		fmt.Sprintf("A reset pays to write about %s tokens of handoff or %s of summary, and to refill the cache.",
			display.Tokens(m.Handoff.Written), display.Tokens(m.Compact.Written)),
		restart,
		"Token counts of text are estimates, and subagents are left out.",
	} {
		in.out.hanging("  - ", text)
	}
}

func (in *invocation) printSettings(r *costReport) {
	for i, s := range r.settings() {
		lead := "Or to have"
		if i == 0 {
			lead = "To have"
			in.out.line("\n%s", in.out.bold("Apply it"))
		}
		what := fmt.Sprintf("%s %s compact at %s, in %s", lead, agents.Named(s.Agent).Title, display.Tokens(s.At), s.File)
		if s.Method == cost.Handoff {
			what = fmt.Sprintf("To be reminded to hand off at %s, in %s", display.Tokens(s.At), s.File)
		} else if s.Agent == "opencode" {
			what += " under provider.PROVIDER.models.MODEL"
		}
		in.out.hanging("  ", what+":")
		in.out.line("      %s", in.out.colour(green, s.Text))
	}
}
