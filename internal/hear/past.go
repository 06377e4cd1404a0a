package hear

import (
	"slices"

	"handoff/internal/phrase"
	"handoff/internal/project"
	"handoff/internal/session"
)

// Past is what bears on a session from outside it.
type Past struct {
	Drops project.Drops
	// Lines were said in sessions that ended without a handoff.
	Lines []Line
	// Unhanded is the last of those sessions if it was the same sitting, or nil.
	Unhanded *session.Session
}

// PastOf returns the past of the session with an id. With an error, nothing counts as dropped.
func PastOf(p *project.Project, contents project.Contents, id string) (Past, error) {
	state, err := p.State()
	past := Past{Drops: state.Drops(contents)}
	for _, forerunner := range p.Forerunners(id) {
		// One that its agent has deleted since has nothing more to say.
		if s, err := session.Load(forerunner.Ref(), session.Options{Cache: p.CacheDir()}); err == nil {
			past = past.After(s, forerunner.Cleared)
			past.Lines = slices.DeleteFunc(past.Lines, func(l Line) bool { return forerunner.HandedOff && l.Sure && l.Kind != phrase.Hold })
			if !forerunner.HandedOff && forerunner.Cleared {
				past.Unhanded = s
			}
		}
	}
	return past, err
}

// After returns the past of the session that follows s. Permissions never carry
// over; holds and unsure lines only within one sitting.
func (past Past) After(s *session.Session, sameSitting bool) Past {
	past.Lines = slices.DeleteFunc(Events(s.Events, past).Live(phrase.Rail, phrase.Hold, phrase.Fact, phrase.Deferral), func(l Line) bool {
		return !sameSitting && (!l.Sure || l.Kind == phrase.Hold)
	})
	for i := range past.Lines {
		past.Lines[i].Event = Inherited
	}
	return past
}

// InProject hears a session, which may be nil, in the light of its past.
func InProject(p *project.Project, contents project.Contents, s *session.Session) (Heard, error) {
	if s == nil {
		return Heard{}, nil
	}
	past, err := PastOf(p, contents, s.ID)
	return Events(s.Events, past), err
}
