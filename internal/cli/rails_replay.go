package cli

import (
	"fmt"
	"os"
	"slices"
	"time"

	"handoff/internal/display"
	"handoff/internal/redact"
	"handoff/internal/session"
	"handoff/internal/workspace"
	"handoff/rails"
)

func railsReplayCommand() command {
	return command{
		name: "replay", usage: "show what today's rails would have stopped in past sessions", formats: []string{"json"}, flags: sessionFlags(), run: runRailsReplay,
		description: "Each call is judged with what you had asked for at its time. Nothing is run.",
	}
}

type pastStopJSON struct {
	Call    string `json:"call"`
	Rail    string `json:"rail"`
	ID      string `json:"id"`
	Session string `json:"session"`
	Time    string `json:"time"`
}

type railsReplayJSON struct {
	Calls int            `json:"calls"`
	Stops []pastStopJSON `json:"stops"`
}

func runRailsReplay(in *invocation) error {
	in.coversPackages = true
	w, err := in.read()
	if err != nil {
		return err
	}
	by := w.Binding().Rails
	var refs []session.Ref
	if !in.namesSession() {
		refs = slices.Collect(w.Sessions(time.Time{}))
	} else if s, err := w.Choose(in.choice(), session.Options{}); err == nil {
		refs = append(refs, s.Ref)
	} else {
		return err
	}
	replayed := in.replay(refs, by)
	if !in.wantsJSON() {
		in.printReplay(replayed)
		return nil
	}
	report := railsReplayJSON{replayed.Calls, []pastStopJSON{}}
	for _, stop := range replayed.Stops {
		report.Stops = append(report.Stops, pastStopJSON{redact.Secrets(stop.Call), redact.Secrets(stop.Rail.Text), stop.Rail.ID, stop.Session, timeJSON(stop.Time)})
	}
	return in.out.json(report)
}

func (in *invocation) replay(refs []session.Ref, by []rails.Rail) workspace.Replayed {
	bar := in.newProgressBar()
	defer bar.clear()
	return in.workspace.Replay(func(yield func(session.Ref) bool) {
		for i, ref := range slices.Backward(refs) { // a parent mostly comes before its forks
			if bar.show(len(refs)-1-i, len(refs)); !yield(ref) {
				return
			}
		}
	}, by)
}

// byRail groups the stops, the rail with the most first.
func byRail(stops []workspace.PastStop) (groups [][]workspace.PastStop) {
	for _, stop := range stops {
		i := slices.IndexFunc(groups, func(g []workspace.PastStop) bool { return g[0].Rail.ID == stop.Rail.ID })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], stop)
	}
	slices.SortStableFunc(groups, func(a, b []workspace.PastStop) int { return len(b) - len(a) })
	return groups
}

func (in *invocation) printReplay(r workspace.Replayed) {
	const shown = 5
	if r.Calls == 0 {
		in.out.line("No past session of this project has a tool call to replay.")
		return
	}
	in.out.line("%d of %s would have been stopped.", len(r.Stops), display.Count(r.Calls, "past call"))
	for _, stops := range byRail(r.Stops) {
		in.out.line("")
		in.out.hanging(in.out.faint(stops[0].Rail.ID)+"  ", excerpt(stops[0].Rail.Text)+" ("+display.Count(len(stops), "stop")+")")
		for _, stop := range stops[max(0, len(stops)-shown):] {
			in.out.line("  %s  %s", in.out.faint(in.localTime(stop.Time)), display.Excerpt(stop.Subject, 58))
		}
		if len(stops) > shown {
			in.out.note("  and %d earlier; --format json lists all", len(stops)-shown)
		}
	}
}

// warnOfNoisyGuards names the derived guards that would have fired often, in as many recent sessions as a second allows.
func (in *invocation) warnOfNoisyGuards(all []rails.Rail) {
	const (
		often    = 5 // stops
		patience = time.Second
		largest  = 20 << 20 // bytes; a longer session alone could use up the second
	)
	derived := slices.DeleteFunc(slices.Clone(all), func(r rails.Rail) bool { return !hasGuard(r) || !r.Guards[0].Derived })
	if len(derived) == 0 {
		return
	}
	start := time.Now()
	replayed := in.workspace.Replay(func(yield func(session.Ref) bool) {
		for ref := range in.workspace.Sessions(time.Time{}) {
			if info, err := os.Stat(ref.Path); err != nil || info.Size() > largest {
				continue
			}
			if !yield(ref) || time.Since(start) > patience {
				return
			}
		}
	}, derived)
	for _, stops := range byRail(replayed.Stops) {
		if rail := stops[0].Rail; len(stops) >= often {
			in.out.hanging(in.out.colour(yellow, "note:")+" ", fmt.Sprintf("%s at %s:%d would have stopped %d of your last %d calls. See them with `handoff rails replay`; if they are harmless, add [guard off] to that line.",
				stops[0].Guard.Tag(), rail.File, rail.Line, len(stops), replayed.Calls))
		}
	}
}
