package workspace

import (
	"slices"
	"time"

	"handoff/handoff"
	"handoff/internal/cache"
	"handoff/internal/compose"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/rails"
)

// Binding returns what binds the agent now: the rails and permissions of the
// files and those that the user typed, without those that the user has ended.
func (w *Workspace) Binding() rails.Set {
	return w.Heard().Over(w.withLent(w.Files().Set), w.RailOptions(), w.Now.Location())
}

// Heard returns what the user typed in the session, and what still holds from earlier ones.
func (w *Workspace) Heard() hear.Heard {
	if w.heard == nil {
		previous := w.previous() // this may add to the state
		w.heard = new(w.hear(w.Session(), w.state(), previous))
	}
	return *w.heard
}

func (w *Workspace) hear(s *session.Session, local *state.State, previous []state.PreviousSession) hear.Heard {
	heard, _ := w.resume(s, w.past(local, previous))
	return heard
}

// past returns what bears on a session from the files, the local state and the sessions that it continues.
func (w *Workspace) past(local *state.State, previous []state.PreviousSession) hear.Past {
	past, known := hear.Past{Removed: local.Removed}, map[string]bool{}
	for _, line := range local.Typed {
		past.Add(line)
		known[rails.ID(line.Text)] = true
	}
	// One that was typed on another machine can be taken back too.
	for _, item := range w.quotes(handoff.Rails) {
		if day, err := time.ParseInLocation(time.DateOnly, item.Date(), w.Now.Location()); err == nil && !known[item.ID()] && !phrase.IsLaterNote(item.Text) {
			past.Add(state.Line{Kind: phrase.Rail, Text: item.Text, Time: day})
		}
	}
	for _, p := range previous {
		if earlier := w.load(refOf(p)); earlier != nil {
			heard, _ := w.resume(earlier, past)
			past = past.After(heard, p.Cleared)
		}
	}
	for _, p := range w.Files().Permissions {
		if at, granted := local.GrantedAt(p); granted {
			past.Add(state.Line{Kind: phrase.Permission, Text: p.Text, Time: at})
		}
	}
	return past
}

// resume hears only the messages that the cache does not have yet.
func (w *Workspace) resume(s *session.Session, past hear.Past) (hear.Heard, hear.Progress) {
	const worthKeeping = 20 // events
	var entry cache.Entry
	if len(s.Events) >= worthKeeping && s.Path != "" {
		entry = cache.Open(w.Local().Cache(), "heard "+s.ID+" "+s.Path)
	}
	progress := cache.Load[hear.Progress](entry)
	before := progress.Sum
	heard := hear.Resume(&progress, s.Events, past)
	if progress.Sum != before {
		cache.Save(entry, progress)
	}
	return heard, progress
}

// learn takes into the local state what a session has added and ended, so that it outlasts the session.
func (w *Workspace) learn(local *state.State, s *session.Session, heard hear.Heard) {
	position := local.Position(s.ID)
	for _, line := range heard.Lines {
		lasts := line.Kind == phrase.Rail || line.Kind == phrase.Fact || line.Kind == phrase.Deferral
		if !lasts {
			continue
		}
		switch typed := w.typedLine(line, s); {
		case line.Ended >= 0 && line.Ended < len(s.Events):
			local.Remove(state.Removal{ID: rails.ID(typed.Text), At: s.Events[line.Ended].Time, Pending: true})
		case line.Doubted:
			local.Remove(state.Removal{ID: rails.ID(typed.Text), At: line.Time, Pending: true})
		case line.IsLive() && line.Sure && len(typed.Later) > 0 && !w.isStanding(line.ID()):
			local.Keep(typed)
		case line.IsLive() && line.Sure && line.Event != hear.Inherited && isAfter(line.Time, position.Heard) && !w.isStanding(line.ID()):
			local.Keep(typed)
		}
	}
	for _, item := range w.quotes(handoff.Rails, handoff.Facts) {
		if heard.Unrails(item.Text) {
			local.Remove(state.Removal{ID: item.ID(), At: s.End(), Pending: true})
		}
	}
	for _, p := range w.Files().Permissions {
		if heard.Revokes(p) {
			local.Revoke(p)
			local.Remove(state.Removal{ID: p.ID, At: s.End(), Pending: true})
		}
	}
	position.Heard = s.End()
	local.SetPosition(position)
}

// typedLine returns a line as the handoff would quote it, so that both have one id.
func (w *Workspace) typedLine(line hear.Line, s *session.Session) state.Line {
	typed := state.Line{Kind: line.Kind, Text: compose.Quotable(line.Text, w.Env.Home), Time: line.Time, Marked: line.Marked}
	if line.Event != hear.Inherited {
		typed.Session = s.ID
	}
	for _, later := range line.Loosening() {
		typed.Later = append(typed.Later, compose.Quotable(later, w.Env.Home))
	}
	return typed
}

func (w *Workspace) isStanding(id string) bool {
	return slices.ContainsFunc(w.Files().Standing.Rails, func(r rails.Rail) bool { return r.ID == id })
}

// quotes returns the user's own words in some sections of the handoff.
func (w *Workspace) quotes(kinds ...handoff.Kind) (items []handoff.Item) {
	for _, kind := range kinds {
		if doc := w.Files().Doc; doc != nil {
			items = append(items, doc.Items(kind)...)
		}
	}
	return slices.DeleteFunc(items, func(item handoff.Item) bool { return item.Voice() != handoff.User })
}

// latest returns the time up to which a removal made now reaches. An agent's clock may be ahead of ours.
func (w *Workspace) latest() time.Time {
	times := []time.Time{w.Now, w.Session().End()}
	for _, line := range w.state().Typed {
		times = append(times, line.Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// wasTypedHere reports whether this machine has heard the user type a line, which a file only claims.
func (w *Workspace) wasTypedHere(rail rails.Rail) bool {
	return rail.File == "" || w.state().HasTyped(rail.ID) ||
		slices.ContainsFunc(w.Heard().Lines, func(l hear.Line) bool { return l.Event != hear.Inherited && l.ID() == rail.ID })
}
