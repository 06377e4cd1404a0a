package project

import (
	"fmt"
	"iter"
	"strings"
	"time"

	"handoff/internal/repo"
	"handoff/internal/session"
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
func (p *Project) Session(choice Choice, opts session.Options, now time.Time) (*session.Session, error) {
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
	return p.latestSession(opts, now)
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

func (p *Project) latestSession(opts session.Options, now time.Time) (*session.Session, error) {
	var found []*session.Session
	for ref := range p.Sessions(time.Time{}) {
		if len(found) > 0 && now.Sub(ref.Modified) > aWhile && found[0].Modified.Sub(ref.Modified) > sameTime {
			break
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
	latest := found[0]
	for _, s := range found {
		if s.End().After(latest.End()) {
			latest = s
		}
	}
	local, err := p.Local().Read()
	if err != nil {
		return nil, err
	}
	live := []*session.Session{latest}
	for _, s := range found {
		if s != latest && s.End().After(local.Position(s.ID).Upto) && areBothLive(s, latest, now) {
			live = append(live, s)
		}
	}
	if len(live) > 1 {
		return nil, &AmbiguousError{Live: live}
	}
	return latest, nil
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
		fmt.Fprintf(&text, "\n  --session %s  (%s, last active %s)", s.ID, s.Agent, s.End().Local().Format("15:04"))
	}
	return text.String()
}
