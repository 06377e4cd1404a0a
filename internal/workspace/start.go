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
// sessions before it. With cleared, it continues the one that was just emptied, and its task.
func (w *Workspace) Begin(cleared bool) {
	store, notes := w.Local(), w.Local().Notes(w.followed.ID)
	store.ForgetSessions(w.Now.Add(-notesKeptFor))
	if _, started := notes.Previous(); !started {
		chain := w.clearedSessions(cleared)
		if len(chain) > 0 {
			if tasks := store.Notes(chain[len(chain)-1].ID).Tasks(); tasks.Root != "" {
				w.warn(notes.SetTasks(tasks))
			}
		}
		w.warn(notes.SetPrevious(chain))
	}
	w.followTask(w.followed.ID)
	w.takeOver(true)
	// A version that came through git may hold the user's rails too, and they may delete one.
	if _, known := w.origin(); len(w.state().Typed) > 0 && !w.stamp().At.IsZero() && !known {
		w.warn(w.Local().Update(func(local *state.State) { local.Wrote(w.Files().Doc, w.latest(), state.Write{}, nil) }))
	}
}

// End notes that the user has emptied the followed session, for the one that starts in its place.
func (w *Workspace) End() {
	w.warn(w.Local().NoteCleared(previousOf(&session.Session{Ref: w.followed})))
}

// takeOver learns from the other sessions. What is not stored, or cannot be, still holds for this process.
func (w *Workspace) takeOver(store bool) {
	unheard := slices.DeleteFunc(w.others(), func(s *session.Session) bool {
		position := w.state().Position(s.ID)
		return !hasContentAfter(s, position.Heard) || !hasContentAfter(s, position.Upto)
	})
	learn := func(local *state.State) {
		local.NoteDeletions(w.Files().Doc, w.Files().Rails)
		for _, s := range slices.Backward(unheard) {
			w.learn(local, s, w.hear(s, local, nil))
		}
		w.local, w.heard = local, nil
	}
	if len(unheard) > 0 && (!store || w.Local().Update(learn) != nil) {
		learn(w.state())
	}
}

// others returns those of the recent sessions that work on the current task.
func (w *Workspace) others() []*session.Session {
	w.Files() // finds the task
	return slices.DeleteFunc(slices.Clone(w.recentSessions()), func(s *session.Session) bool { return !w.worksHere(s.ID) })
}

// recentSessions returns those of this worktree, but for the workspace's own, the last active first.
func (w *Workspace) recentSessions() []*session.Session {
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
		isOwn := ref.ID == cmp.Or(own.ID, w.Env.Caller()) || own.ID == "" && ref.Path == own.Path
		if isOwn || isOld && !hooked {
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

// clearedSessions returns the sessions of this sitting, oldest first. Where the
// agent has not told which one was cleared, it is taken to be the last active.
func (w *Workspace) clearedSessions(cleared bool) []state.PreviousSession {
	const justBefore = 5 * time.Minute
	if !cleared {
		return nil
	}
	last, told := w.Local().TakeCleared(w.Now.Add(-justBefore))
	if !told || last.Agent != w.Session().Agent {
		recent := w.recentSessions()
		i := slices.IndexFunc(recent, func(s *session.Session) bool { return s.Agent == w.Session().Agent })
		if i < 0 {
			return nil
		}
		last = previousOf(recent[i])
	}
	chain, _ := w.Local().Notes(last.ID).Previous()
	last.Cleared = true
	chain = append(chain, last)
	return chain[max(0, len(chain)-mostCleared):]
}

// continued returns the sessions that a brief may tell of, the last active first:
// those that were cleared for this one, or without any the others of its task.
func (w *Workspace) continued() (sessions []*session.Session) {
	for _, p := range slices.Backward(w.previous()) {
		if s := w.load(refOf(p)); s != nil && p.Cleared && hasContentAfter(s, time.Time{}) {
			sessions = append(sessions, s)
		}
	}
	if len(sessions) == 0 {
		return w.others()
	}
	return sessions
}

// previous returns the sessions that the workspace's own continues. Where its
// start could note nothing, all that it would have noted is worked out again.
func (w *Workspace) previous() []state.PreviousSession {
	own := w.Session()
	previous, started := w.Local().Notes(own.ID).Previous()
	if !started && own.ID != "" && w.Local().IsReadOnly() {
		w.takeOver(false)
		previous = w.clearedSessions(own.FollowsClear())
	}
	w.Files() // finds the task
	return slices.DeleteFunc(previous, func(p state.PreviousSession) bool { return w.TaskOf(p.ID) != w.Task })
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
