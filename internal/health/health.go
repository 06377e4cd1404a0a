// Package health checks how fresh the handoff is, how full the context is and whether the hooks work.
package health

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"handoff/internal/agent"
	"handoff/internal/agents"
	"handoff/internal/brief"
	"handoff/internal/cost"
	"handoff/internal/display"
	"handoff/internal/project"
	"handoff/internal/redact"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/internal/workspace"
)

// Report is what was found. A figure that is not known is nil.
type Report struct {
	Handoff       string         `json:"handoff"`
	Written       *time.Time     `json:"written"`
	CommitsBehind *int           `json:"commits_behind"`
	Rails         int            `json:"rails"`
	Guards        int            `json:"guards"`
	Guarded       int            `json:"-"` // rails
	Permissions   int            `json:"permissions"`
	Session       *sessionStatus `json:"session"`
	ContextTokens *int           `json:"context_tokens"`
	RecordTokens  *int           `json:"record_tokens"` // estimated, after each compaction
	NudgeAt       *int           `json:"nudge_at"`
	CompactsAt    *int           `json:"compacts_at"`
	Window        *int           `json:"window"`
	PreCommit     *bool          `json:"pre_commit"`
	Agents        []Agent        `json:"agents"`
	Stops         []state.Record `json:"stops"`
	Problems      []problem      `json:"problems"`

	Freshness    string           `json:"-"`
	Missing      bool             `json:"-"`
	Stale        bool             `json:"-"`
	LiveSessions int              `json:"-"` // if there are too many to choose from
	Gauge        cost.Gauge       `json:"-"`
	Compaction   agent.Compaction `json:"-"`
}

// Options says what to check.
type Options struct {
	project.Choice
	Live  Live
	Quick bool // only what a status bar shows
}

// Live is what Claude Code tells its status line. It outranks the transcript, which may lag behind.
type Live struct {
	Session, Transcript string
	Tokens, Window      int
}

type checker struct {
	*Report
	Options
	w *workspace.Workspace
}

// Check fails only for a session that the user named.
func Check(w *workspace.Workspace, opts Options) (*Report, error) {
	c := checker{&Report{Agents: []Agent{}, Stops: []state.Record{}, Problems: []problem{}}, opts, w}
	if err := w.ReadSettings(); err != nil {
		c.report("handoff lint", "The defaults are in use. Mend this, then check it: %v", err)
	}
	if err := w.ReadFiles(); err != nil {
		c.report("handoff lint", "A file is left out. Mend this, then check it: %v", err)
	}
	s, err := c.session() // its task is the one to check
	if err != nil {
		return nil, err
	}
	c.freshness()
	c.gauge(s)
	if c.rails(); !c.Quick {
		c.hooks()
	}
	return c.Report, nil
}

type sessionStatus struct {
	Agent  string    `json:"agent"`
	ID     string    `json:"id"`
	Active time.Time `json:"active"`
}

type problem struct {
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
}

func (c checker) report(fix, format string, args ...any) {
	c.Problems = append(c.Problems, problem{display.Excerpt(fmt.Sprintf(format, args...), 600), redact.Secrets(fix)})
}

func knownSize(tokens int) *int {
	if tokens <= 0 {
		return nil
	}
	return &tokens
}

func (c checker) freshness() {
	if c.Freshness = "It cannot be read."; c.w.Handoff == "" { // the settings lead out of the project
		c.Missing = true
		return
	}
	c.Handoff = c.w.Name(c.w.Handoff)
	age, err := c.w.Age(c.Quick)
	if err != nil {
		c.report("git status", "Git cannot tell how fresh the handoff is: %v", err)
	}
	if c.w.Files().Doc == nil {
		if c.Missing = modified(c.w.Handoff).IsZero(); c.Missing {
			c.Freshness = "None yet."
			if branch := c.w.LeftOn(); branch != "" {
				c.Freshness = "It is on the branch " + branch + "."
			} else if c.w.CanRestore() {
				c.Freshness = "It is gone."
				c.report(c.w.Command("undo"), "There is no %s, but a saved version can be restored.", c.Handoff)
			} else {
				c.report("handoff new", "There is no %s.", c.Handoff)
			}
		}
		return
	}
	if c.Freshness = c.Handoff + ": age unknown."; !age.Written.IsZero() {
		c.Freshness, c.Written = age.Line, &age.Written
	}
	if age.Commit != "" {
		c.CommitsBehind = &age.Behind
	}
	if c.Stale = age.Behind > c.w.Config.Stale.Commits; c.Stale {
		c.report("handoff new", "The handoff is %s behind.", display.Count(age.Behind, "commit"))
	}
}

func (c checker) session() (*session.Session, error) {
	named := c.Choice != (project.Choice{})
	if !named && c.Live.Transcript != "" {
		c.w.Follow(session.Locate(c.w.Env, agents.Claude.Name, c.Live.Session, c.Live.Transcript))
		return c.w.Session(), nil
	}
	s, err := c.w.Choose(c.Choice, session.Options{Cache: c.w.Local().Cache()})
	if several, ok := errors.AsType[*project.AmbiguousError](err); ok {
		var each []string
		for _, live := range several.Live {
			each = append(each, fmt.Sprintf("%s (%s, %s tokens, %s)", live.ID, agents.Named(live.Agent).Title, display.Tokens(live.ContextTokens()), project.FirstRequest(live)))
		}
		c.LiveSessions = len(each)
		c.report("handoff status --session "+several.Live[0].ID, "%d sessions are live, so name one: %s.", c.LiveSessions, strings.Join(each, ", "))
		return nil, nil
	}
	switch {
	case err != nil && named:
		return nil, err
	case err != nil:
		c.report("handoff status --session ID", "The latest session is left out: %v", err)
	case s == nil:
		c.report("handoff status --transcript FILE", "No session was found for this folder. Start your agent here, or name one.")
	case len(s.Warnings) > 0 && !c.Quick:
		c.w.Warn(errors.New(s.Warnings[0]))
	}
	return s, nil
}

func (c checker) gauge(s *session.Session) {
	g := cost.Gauge{Nudge: c.w.Config.Nudge}
	if s != nil {
		c.Session = &sessionStatus{s.Agent, s.ID, cmp.Or(s.End(), s.Modified)}
		if a, ok := agent.Named(s.Agent); ok {
			at := agent.PlaceIn(c.w.Project)
			at.Transcript = s.Path
			c.Compaction = a.Compaction(at)
			if !c.Quick {
				c.RecordTokens = new(cost.Estimate(brief.RecordIn(c.w.AfterCompaction("", a.Name, a.Budget(c.w.Config.Budget)))))
			}
		}
		g = cost.Gauge{
			Tokens: s.ContextTokens(), Nudge: c.w.NudgeAt(c.Compaction.Tokens),
			Compaction: c.Compaction.Tokens, Window: c.w.Window(),
		}
	}
	if c.Choice == (project.Choice{}) {
		g.Tokens, g.Window = cmp.Or(max(c.Live.Tokens, 0), g.Tokens), cmp.Or(max(c.Live.Window, 0), g.Window)
	}
	c.Gauge, c.ContextTokens, c.NudgeAt, c.CompactsAt, c.Window = g, knownSize(g.Tokens), knownSize(g.Nudge), knownSize(g.Compaction), knownSize(g.Window)
	if g.Level() == cost.Due {
		c.report("handoff new", "The context is past %s tokens. At a good stopping point, hand off and then /clear.", display.Tokens(g.Limit()))
	}
}

func (c checker) rails() {
	if err := c.w.ReadState(); err != nil {
		c.report("handoff rails", "Mend this, then check the rails: %v", err)
	}
	all := c.w.Binding()
	// A rail may stand in two files, and a permission comes once for each of its patterns.
	seenRails, seenPermissions := map[string]bool{}, map[string]bool{}
	for _, rail := range all.Rails {
		if !seenRails[rail.ID] {
			seenRails[rail.ID] = true
			c.Rails, c.Guards = c.Rails+1, c.Guards+len(rail.Guards)
			c.Guarded += min(1, len(rail.Guards))
		}
	}
	for _, p := range all.Permissions {
		if p.Expired(c.w.Now) || seenPermissions[p.ID] {
			continue
		}
		if seenPermissions[p.ID] = true; p.Confirmed {
			c.Permissions++
		} else if p.Pattern != "" {
			c.report("handoff rails keep "+p.ID, "The permission at %s:%d lifts no guard until you confirm it.", p.File, p.Line)
		}
	}
	for _, fault := range all.Faults {
		c.report("handoff lint", "%s:%d: %s", fault.File, fault.Line, fault.Message)
	}
}
