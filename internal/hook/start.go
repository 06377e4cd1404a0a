package hook

import (
	"fmt"
	"slices"
	"time"

	"handoff/handoff"
	"handoff/internal/audit"
	"handoff/internal/brief"
	"handoff/internal/compose"
	"handoff/internal/hear"
	"handoff/internal/project"
	"handoff/internal/session"
)

const (
	day = 24 * time.Hour
	// A session that was not handed off counts for this long, and brings a few more from the day before it.
	unhandedFor    = 14 * day
	maxForerunners = 5
	notesKeptFor   = 60 * day
)

// start returns the brief, with what a forgotten `handoff new` would have lost.
func (h *handler) start() string {
	h.project.ForgetSessions(h.Now.Add(-notesKeptFor))
	in, err := brief.Gather(h.project, h.contents(), h.Now)
	h.fault(err)
	in.Agent = h.client.Name
	if !h.Resumed {
		if forerunners := h.unhanded(in); len(forerunners) > 0 {
			h.fault(h.project.SetForerunners(h.Session, forerunners))
			h.fault(h.addUnhanded(&in, forerunners[len(forerunners)-1]))
		} else if h.Cleared {
			h.fault(h.followCleared())
		}
	}
	in.Heard = h.heard()
	correction := ""
	if h.client.Forgets {
		correction = h.correction()
	}
	budget := h.budget(h.measure(correction))
	budget.Chars = h.project.Config.Budget.Brief
	return join(brief.Start(in, budget), correction)
}

// followCleared carries over from the session that was just cleared what no file holds: its holds and unsure rails.
func (h *handler) followCleared() error {
	const justNow = 10 * time.Minute
	for ref := range h.project.Sessions(h.Now.Add(-justNow)) {
		if ref.ID != h.Session && ref.Agent == h.client.Name {
			return h.project.SetForerunners(h.Session, []project.Forerunner{{Agent: ref.Agent, ID: ref.ID, Path: ref.Path, Cleared: true, HandedOff: true}})
		}
	}
	return nil
}

// unhanded returns the sessions in which something was typed after the last `new`, oldest first.
func (h *handler) unhanded(in brief.Input) (found []project.Forerunner) {
	state, err := h.project.State()
	h.fault(err)
	since := h.Now.Add(-unhandedFor)
	if in.Doc != nil && in.Freshness.Written.After(since) {
		since = in.Freshness.Written
	}
	var latest time.Time
	for ref := range h.project.Sessions(since) {
		if len(found) == maxForerunners || latest.Sub(ref.Modified) > day {
			break
		}
		if ref.ID == h.Session || ref.Path == h.Transcript && ref.ID == "" {
			continue
		}
		s, err := session.Load(ref, session.Options{Cache: h.project.CacheDir()})
		if h.fault(err) || s.Last(func(e session.Event) bool { return e.HasContent() && e.Time.After(state.Upto(s.ID)) }) < 0 {
			continue
		}
		if len(found) == 0 {
			latest = ref.Modified
		}
		found = append(found, project.Forerunner{Agent: ref.Agent, ID: ref.ID, Path: ref.Path, Cleared: h.Cleared && len(found) == 0})
	}
	slices.Reverse(found)
	return found
}

// addUnhanded replaces the handoff, for this brief only, with the one that `new` would have written.
func (h *handler) addUnhanded(in *brief.Input, last project.Forerunner) error {
	s, err := session.Load(last.Ref(), compose.SessionOptions())
	if err != nil {
		return err
	}
	input := compose.Input{
		Previous: in.Handoff.Data, Session: s, Written: in.Freshness.Written, Standing: in.Standing.Rails, Files: audit.Files(h.project, in.Contents, s),
		Root: h.project.Root, Home: h.Env.Home, Now: h.Now,
	}
	state, err := h.project.State()
	h.fault(err)
	input.Seen, input.Past = state.Seen, hear.Past{Drops: state.Drops(in.Contents)}
	if input.Git, err = compose.ReadGit(h.project, ""); h.fault(err) {
		input.Git = nil
	}
	result, err := compose.New(input)
	if err != nil {
		return err
	}
	doc, err := handoff.Parse(result.Data)
	if err != nil {
		return err
	}
	_, end := s.Span()
	in.Head = fmt.Sprintf("%s The last session here, active %s, ended without `handoff new`; its state and rails are included below.",
		in.FreshnessLine(), brief.Ago(h.Now.Sub(end)))
	in.Contents, err = h.project.NewContents(in.Handoff, doc, in.Instructions)
	return err
}
