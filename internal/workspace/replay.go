package workspace

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"handoff/internal/guard"
	"handoff/internal/hear"
	"handoff/internal/session"
	"handoff/rails"
)

// Replayed is what some rails would have made of past calls.
type Replayed struct {
	Calls int
	Stops []PastStop
}

// PastStop is a call that would have been stopped.
type PastStop struct {
	rails.Stop
	Call, Session string
	Time          time.Time
}

// Replay judges the tool calls of some sessions by some rails, each with the
// go-ahead of its own time. Today's permissions lift nothing, and no branch is known.
func (w *Workspace) Replay(sessions iter.Seq[session.Ref], by []rails.Rail) (r Replayed) {
	j := guard.Judge{Place: w.place(), Binding: rails.Set{Rails: by}, TypedHere: w.wasTypedHere, RailsOnly: true}
	j.Disk = pastDisk{j.Disk}
	type call struct {
		at   time.Time
		text string
	}
	seen := map[call]bool{} // a fork repeats its parent's calls
	for ref := range sessions {
		s := w.workOf(ref, j.Binding)
		for i, e := range s.Events {
			if !e.IsToolCall() || seen[call{e.Time, e.Text}] {
				continue
			}
			seen[call{e.Time, e.Text}] = !e.Time.IsZero()
			made := callOf(e, cmp.Or(s.Dir, w.Root))
			made.Earlier = w.stepsOf(s.Events[:i])
			verdict := j.Answer(made, func() hear.GoAhead { return hear.Fresh(s.Events[:i], e.Time) })
			if r.Calls++; verdict.Decision != rails.Pass {
				r.Stops = append(r.Stops, PastStop{verdict.Stop, e.Text, s.ID, e.Time})
			}
		}
	}
	slices.SortStableFunc(r.Stops, func(a, b PastStop) int { return a.Time.Compare(b.Time) })
	return r
}

// pastDisk does not take today's links and branch for those of an earlier day.
type pastDisk struct{ guard.Disk }

func (pastDisk) Spellings(path string) []string { return []string{path} }
func (pastDisk) Branch(string) string           { return "" }

func callOf(e session.Event, dir string) guard.Call {
	call, path := guard.Call{Dir: dir}, e.Text
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	switch e.Kind { //nolint:exhaustive // it is a tool call
	case session.Run:
		call.Command = e.Text
	case session.Edit:
		call.Edits = []guard.Edit{{Path: path}}
	case session.Read:
		call.Reads = []string{path}
	default:
		call.Tool = e.Text
	}
	return call
}

// workOf reads a session with its tool calls, and with how the commands ended that a guard waits for.
func (w *Workspace) workOf(ref session.Ref, set rails.Set) *session.Session {
	var programs []string
	for _, rail := range set.Rails {
		for _, g := range rail.Guards {
			if words := strings.Fields(g.Without); len(words) > 0 {
				program, _, _ := strings.Cut(filepath.Base(words[0]), "*")
				programs = append(programs, program)
			}
		}
	}
	s, err := session.Load(ref, session.Options{Work: true, WantOutput: func(command string) bool {
		return slices.ContainsFunc(programs, func(program string) bool { return strings.Contains(command, program) })
	}})
	if err != nil {
		if _, statErr := os.Stat(ref.Path); statErr == nil {
			w.Warn(err)
		}
		return &session.Session{Ref: ref}
	}
	return s
}

// stepsOf yields the commands, and the edits of this project, the latest first.
func (w *Workspace) stepsOf(events []session.Event) iter.Seq[rails.Step] {
	return func(yield func(rails.Step) bool) {
		for _, e := range slices.Backward(events) {
			switch {
			case e.Kind == session.Run && e.Text != "":
				if !yield(rails.Step{Command: e.Text, Passed: e.Status == session.Done}) {
					return
				}
			case e.Kind == session.Edit && e.Status != session.Refused && (!filepath.IsAbs(e.Text) || slices.ContainsFunc(disk{}.Spellings(e.Text), w.Holds)):
				if !yield(rails.Step{}) {
					return
				}
			}
		}
	}
}
