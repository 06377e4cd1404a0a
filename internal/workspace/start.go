package workspace

import (
	"cmp"
	"slices"
	"time"

	"handoff/internal/session"
	"handoff/internal/state"
)

const (
	day          = 24 * time.Hour
	notesKeptFor = 60 * day
	// A session in which no hook ran counts for this long, if it is within a day of the latest.
	unhookedFor = 14 * day
	// Every start takes in the sessions before it, so only the latest can hold anything new.
	mostSessions = 20
	mostCleared  = 5
)

// Begin starts the followed session: it takes over what the user typed in the
// sessions before it. With cleared, it continues the one that was just emptied.
func (w *Workspace) Begin(cleared bool) {
	w.Files()
	store := w.Local()
	store.ForgetSessions(w.Now.Add(-notesKeptFor))
	w.takeOver(true)
	// A version that came through git may hold the user's rails too, and they may delete one.
	if _, known := w.origin(); len(w.state().Typed) > 0 && !w.stamp().At.IsZero() && !known {
		w.warn(store.Update(func(local *state.State) { local.Wrote(w.Files().Doc, w.latest(), state.Write{}, nil) }))
	}
	if _, started := store.Notes(w.followed.ID).Previous(); !started {
		w.warn(store.Notes(w.followed.ID).SetPrevious(w.clearedSessions(cleared)))
	}
}

// takeOver learns from the other sessions. What is not stored, or cannot be, still holds for this process.
func (w *Workspace) takeOver(store bool) {
	unheard := slices.DeleteFunc(slices.Clone(w.others()), func(s *session.Session) bool {
		position := w.state().Position(s.ID)
		return !hasContentAfter(s, position.Heard) || !hasContentAfter(s, position.Upto)
	})
	learn := func(local *state.State) {
		local.NoteDeletions(w.Files().Doc, w.Files().Rails)
		for _, s := range slices.Backward(unheard) {
			w.learn(local, s, w.hear(s.Events, local, nil))
		}
		w.local, w.heard = local, nil
	}
	if len(unheard) > 0 && (!store || w.Local().Update(learn) != nil) {
		learn(w.state())
	}
}

// others returns the recent sessions of this worktree, but for the workspace's own, the last active first.
func (w *Workspace) others() []*session.Session {
	if w.recent != nil {
		return w.recent
	}
	w.recent = []*session.Session{}
	own, listed := w.Session(), 0
	var latest time.Time
	for ref := range w.Sessions(w.Now.Add(-notesKeptFor)) {
		if listed++; listed > mostSessions {
			break
		}
		_, hooked := w.Local().Notes(ref.ID).Previous()
		isOld := w.Now.Sub(ref.Modified) > unhookedFor || latest.Sub(ref.Modified) > day
		if ref.ID == cmp.Or(own.ID, w.Env.Caller()) || ref.Path == own.Path && own.ID == "" || isOld && !hooked {
			continue
		}
		if s := w.load(ref); s != nil && hasContentAfter(s, time.Time{}) {
			if w.recent = append(w.recent, s); latest.IsZero() {
				latest = ref.Modified
			}
		}
	}
	slices.SortStableFunc(w.recent, func(a, b *session.Session) int { return b.End().Compare(a.End()) })
	return w.recent
}

// clearedSessions returns the sessions of this sitting, oldest first.
func (w *Workspace) clearedSessions(cleared bool) []state.PreviousSession {
	others := w.others()
	i := slices.IndexFunc(others, func(s *session.Session) bool { return s.Agent == w.Session().Agent })
	if !cleared || i < 0 {
		return nil
	}
	chain, _ := w.Local().Notes(others[i].ID).Previous()
	chain = append(chain, previousOf(others[i]))
	chain[len(chain)-1].Cleared = true
	return chain[max(0, len(chain)-mostCleared):]
}

// previous returns the sessions that the workspace's own continues. Where its
// start could note nothing, all that it would have noted is worked out again.
func (w *Workspace) previous() []state.PreviousSession {
	own := w.Session()
	previous, started := w.Local().Notes(own.ID).Previous()
	if started || own.ID == "" || !w.Local().IsReadOnly() {
		return previous
	}
	w.takeOver(false)
	return w.clearedSessions(own.FollowsClear())
}

func previousOf(s *session.Session) state.PreviousSession {
	return state.PreviousSession{Agent: s.Agent, ID: s.ID, Path: s.Path}
}

func refOf(p state.PreviousSession) session.Ref {
	return session.Ref{Agent: p.Agent, ID: p.ID, Path: p.Path}
}

func hasContentAfter(s *session.Session, position time.Time) bool {
	return s.Last(func(e session.Event) bool { return e.HasContent() && isAfter(e.Time, position) }) >= 0
}

// isAfter takes all for new at the start of a session, also where its records have no times.
func isAfter(at, position time.Time) bool { return position.IsZero() || at.After(position) }
