package project

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"handoff/internal/display"
	"handoff/internal/repo"
	"handoff/internal/session"
	"handoff/internal/state"
)

// Sessions yields the sessions of this worktree that changed after a time, the last changed first.
func (p *Project) Sessions(since time.Time) iter.Seq[session.Ref] {
	return session.List(p.Env, session.Scope{Root: p.Root, Owns: p.owns, Since: since})
}

func (p *Project) owns(dir string) bool {
	r, ok := repo.Open(dir)
	return !ok || r.Root == p.Root
}

// Choice says which session a command is to read. Without either field, it is
// the calling agent's, else the latest of this worktree in which something was typed.
type Choice struct {
	Transcript, ID string
}

// Session reads the chosen session. It returns nil if none was named and there is none.
// With ofTask, those that work on the current task come first.
func (p *Project) Session(choice Choice, ofTask bool, opts session.Options, now time.Time) (*session.Session, error) {
	switch {
	case choice.Transcript != "":
		return p.sessionIn(p.Abs(choice.Transcript), choice.ID, opts)
	case choice.ID != "":
		refs := session.Find(p.Env, choice.ID)
		if len(refs) == 1 {
			return session.Load(refs[0], opts)
		}
		if len(refs) == 0 {
			return nil, fmt.Errorf("no session has the id %q; check it, or name its file with --transcript", choice.ID)
		}
		return nil, sharedPrefixError(len(refs), choice.ID)
	}
	if id := p.Env.Caller(); id != "" {
		if refs := session.Find(p.Env, id); len(refs) > 0 {
			return session.Load(refs[0], opts)
		}
	}
	if ofTask {
		if s, err := p.latestSession(func(id string) bool { return p.TaskOf(id) == p.Task }, opts, now); s != nil || err != nil {
			return s, err
		}
	}
	// One that works on a named task says nothing of another.
	return p.latestSession(func(id string) bool { return !ofTask || p.TaskOf(id) == "" }, opts, now)
}

func sharedPrefixError(count int, prefix string) error {
	return fmt.Errorf("%d sessions have an id that starts with %q; give more of it", count, prefix)
}

// sessionIn reads a file's session. From a store of many it takes the one with
// the id, else this worktree's latest in which something was typed.
func (p *Project) sessionIn(path, id string, opts session.Options) (*session.Session, error) {
	file, err := session.Identify(path)
	if err != nil {
		return nil, err
	}
	refs, err := session.Within(file, session.Scope{Root: p.Root, Owns: p.owns}, id)
	switch {
	case err != nil:
		return nil, err
	case len(refs) == 0 && id != "":
		return nil, fmt.Errorf("no session in %s has the id %q; check it", path, id)
	case len(refs) == 0:
		return nil, fmt.Errorf("%s holds no session of this worktree; name one with --session", path)
	case len(refs) > 1 && id != "":
		return nil, sharedPrefixError(len(refs), id)
	}
	var s *session.Session
	for _, ref := range refs {
		if s, err = session.Load(ref, opts); err != nil || s.Last(session.Event.HasContent) >= 0 {
			break
		}
	}
	return s, err
}

// A session is live if it was active this recently, or a while ago at the same time as another.
const (
	justNow  = 3 * time.Minute
	aWhile   = 15 * time.Minute
	sameTime = time.Minute // files changed this close together are ordered by their records
)

func (p *Project) latestSession(counts func(id string) bool, opts session.Options, now time.Time) (*session.Session, error) {
	var found []*session.Session
	for ref := range p.Sessions(time.Time{}) {
		isIdle := now.Sub(ref.Modified) > aWhile
		if len(found) > 0 && isIdle && found[0].Modified.Sub(ref.Modified) > sameTime {
			break
		}
		if !counts(ref.ID) {
			continue
		}
		s, err := session.Load(ref, opts)
		if err != nil {
			return nil, err
		}
		if s.Last(session.Event.HasContent) >= 0 {
			found = append(found, s)
		}
	}
	if len(found) == 0 {
		return nil, nil
	}
	latest := slices.MaxFunc(found, func(a, b *session.Session) int { return a.End().Compare(b.End()) })
	live := []*session.Session{latest}
	for _, s := range found {
		if s == latest || !areBothLive(s, latest, now) || p.wasClearedFor(s, found) {
			continue
		}
		local, err := p.At(cmp.Or(p.TaskOf(s.ID), p.Task)).Local().Read()
		if err != nil {
			return nil, err
		}
		if s.End().After(local.Position(s.ID).Upto) {
			live = append(live, s)
		}
	}
	if len(live) > 1 {
		return nil, &AmbiguousError{Live: live}
	}
	return latest, nil
}

// wasClearedFor reports whether one of the others took the place of a session.
func (p *Project) wasClearedFor(s *session.Session, others []*session.Session) bool {
	return slices.ContainsFunc(others, func(other *session.Session) bool {
		previous, _ := p.Local().Notes(other.ID).Previous()
		return slices.ContainsFunc(previous, func(earlier state.PreviousSession) bool { return earlier.ID == s.ID && earlier.Cleared })
	})
}

func areBothLive(earlier, latest *session.Session, now time.Time) bool {
	start, _ := latest.Span()
	idle := now.Sub(earlier.End())
	if earlier.End().After(start) {
		return idle < aWhile
	}
	return idle < justNow && !latest.FollowsClear()
}

// AmbiguousError reports that several sessions are live. The latest is first.
type AmbiguousError struct{ Live []*session.Session }

func (e *AmbiguousError) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d sessions are live in this worktree; name one:", len(e.Live))
	for _, s := range e.Live {
		fmt.Fprintf(&text, "\n  --session %s  (%s, last active %s)\n    %s", s.ID, s.Agent, s.End().Local().Format("15:04"), FirstRequest(s))
	}
	return text.String()
}

// FirstRequest returns the start of what a session was first asked, in quotes, by which a person knows it.
func FirstRequest(s *session.Session) string {
	i := slices.IndexFunc(s.Events, func(e session.Event) bool { return e.Kind == session.Typed && e.HasContent() })
	if i < 0 {
		return "(nothing typed)"
	}
	return `"` + display.Excerpt(s.Events[i].Text, 70) + `"`
}
