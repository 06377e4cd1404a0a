package workspace

import (
	"slices"
	"time"

	"handoff/internal/session"
	"handoff/internal/talk"
)

// conversation returns the passages of the session that `new` read last, and of those that went on after it.
// With apart, that session is left out.
func (w *Workspace) conversation(apart bool) (passages []talk.Passage) {
	const mostLater = 3
	source := w.state().Source
	sessions := slices.DeleteFunc(w.continued(), func(s *session.Session) bool {
		if source.ID == "" && !hasContentAfter(s, w.writtenAt()) {
			return true
		}
		return s.ID == source.ID || !apart && !hasContentAfter(s, source.Upto)
	})
	if source.ID == "" { // nothing ties an earlier one to the task
		sessions = sessions[:min(len(sessions), 1)]
	}
	sessions = sessions[:min(len(sessions), mostLater)]
	// A handoff of another branch is another task's.
	if s := w.load(refOf(source.PreviousSession)); s != nil && source.Branch == w.stamp().Branch && s.ID != w.Session().ID && !apart {
		if !w.worksHere(s.ID) { // it has gone on to another task
			s = upTo(s, source.Upto)
		}
		sessions = append(sessions, s)
	}
	slices.SortStableFunc(sessions, func(a, b *session.Session) int { return a.End().Compare(b.End()) })
	for _, s := range sessions {
		before := len(passages)
		for _, p := range w.passages(s, source.Since) {
			if before > 0 {
				p.Message += passages[before-1].Message + 1
			}
			passages = append(passages, p)
		}
	}
	return passages
}

func (w *Workspace) passages(s *session.Session, since time.Time) []talk.Passage {
	events := talk.Tail(s.Events)
	if reset := w.state().Position(s.ID).Reset; reset.After(since) {
		since = reset
	}
	events = events[max(0, slices.IndexFunc(events, func(e session.Event) bool { return isAfter(e.Time, since) })):]
	if !isAfter(s.End(), since) {
		return nil
	}
	return talk.Conversation(events, w.hear(&session.Session{Events: events}, w.state(), nil), w.state().Removed, w.Env.Home)
}

func upTo(s *session.Session, end time.Time) *session.Session {
	part := *s
	part.Events = s.Events[:s.Last(func(e session.Event) bool { return !e.Time.After(end) })+1]
	return &part
}
