package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"handoff/internal/agent"
	"handoff/internal/brief"
	"handoff/internal/cost"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/hook"
	"handoff/internal/project"
	"handoff/internal/redact"
	"handoff/internal/session"
)

func statusCommand() command {
	return command{
		name: "status", usage: "show how fresh the handoff is, how full the context is and whether the hooks work",
		description: "With --format line it prints one line for a status bar or prompt, and takes Claude Code's status-line payload on standard input.",
		formats:     []string{"json", "line"}, flags: sessionFlags(), run: runStatus,
	}
}

// statusReport is the screen and the JSON. A figure that is not known is nil.
type statusReport struct {
	Handoff       string        `json:"handoff"`
	Written       *time.Time    `json:"written"`
	CommitsBehind *int          `json:"commits_behind"`
	Rails         int           `json:"rails"`
	Guards        int           `json:"guards"`
	Permissions   int           `json:"permissions"`
	Session       *statusOf     `json:"session"`
	ContextTokens *int          `json:"context_tokens"`
	NudgeAt       *int          `json:"nudge_at"`
	CompactsAt    *int          `json:"compacts_at"`
	Window        *int          `json:"window"`
	PreCommit     *bool         `json:"pre_commit"`
	Agents        []agentStatus `json:"agents"`
	Stops         []hook.Record `json:"stops"`
	Problems      []problem     `json:"problems"`

	freshness  string
	stale      bool
	live       int // sessions, if there are too many to choose from
	gauge      cost.Gauge
	compaction agent.Compaction
}

// statusOf is the session that a status is of.
type statusOf struct {
	Agent  string    `json:"agent"`
	ID     string    `json:"id"`
	Active time.Time `json:"active"`
}

type problem struct {
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
}

func (r *statusReport) report(fix, format string, args ...any) {
	r.Problems = append(r.Problems, problem{display.Excerpt(fmt.Sprintf(format, args...), 600), redact.Secrets(fix)})
}

func knownSize(tokens int) *int {
	if tokens <= 0 {
		return nil
	}
	return &tokens
}

func runStatus(in *invocation) (err error) {
	oneLine, dir := in.String("format") == "line", in.dir()
	var payload statusPayload
	if oneLine {
		if payload = readStatusPayload(in.Stdin); !in.IsSet("C") {
			dir = payload.dir()
		}
	}
	if in.project, err = project.Locate(dir, session.NewEnv(in.Getenv)); err != nil {
		return err
	}
	r := &statusReport{Agents: []agentStatus{}, Stops: []hook.Record{}, Problems: []problem{}}
	if err := in.project.Configure(in.String("file")); err != nil {
		r.report("handoff lint", "The defaults are in use. Mend this, then check it: %v", err)
	}
	contents, err := in.project.Worktree().Contents()
	if err != nil {
		r.report("handoff lint", "A file is left out. Mend this, then check it: %v", err)
	}
	input := in.statusFreshness(r, contents, oneLine)
	s, err := in.statusSession(r, payload)
	if err != nil {
		return err
	}
	in.statusGauge(r, s, payload)
	in.statusRails(r, contents, s)
	if oneLine {
		in.printStatusLine(r)
		return nil
	}
	in.statusHooks(r, input)
	if in.wantsJSON() {
		return in.out.json(r)
	}
	in.printStatus(r)
	return nil
}

// statusFreshness leaves the uncommitted files out of a quick look: finding them reads the whole worktree.
func (in *invocation) statusFreshness(r *statusReport, contents project.Contents, quick bool) brief.Input {
	p := in.project
	input, err := brief.Input{Contents: contents, Now: in.Now}, error(nil)
	if r.freshness = "It cannot be read."; p.Handoff == "" { // the settings lead out of the project
		return input
	}
	r.Handoff = p.Name(p.Handoff)
	switch {
	case !quick:
		input, err = brief.Gather(p, contents, in.Now)
	case contents.Doc != nil:
		input.Freshness, err = p.Freshness(contents.Handoff, contents.Doc)
	}
	if err != nil {
		r.report("git status", "Git cannot tell how fresh the handoff is: %v", err)
	}
	if contents.Doc == nil {
		if modified(p.Handoff).IsZero() {
			r.freshness = "None yet."
			r.report("handoff new", "There is no %s.", r.Handoff)
		}
		return input
	}
	fresh := input.Freshness
	if r.freshness = r.Handoff + ": age unknown."; !fresh.Written.IsZero() {
		r.freshness, r.Written = input.FreshnessLine(), &fresh.Written
	}
	if fresh.Commit != "" {
		r.CommitsBehind = &fresh.Behind
	}
	if r.stale = fresh.Behind > p.Config.Stale.Commits; r.stale {
		r.report("handoff new", "The handoff is %s behind.", display.Count(fresh.Behind, "commit"))
	}
	return input
}

// statusSession fails only for a session that was named with a flag.
func (in *invocation) statusSession(r *statusReport, payload statusPayload) (*session.Session, error) {
	p := in.project
	opts, named := session.Options{Cache: p.CacheDir()}, in.choice() != (project.Choice{})
	if !named && payload.Transcript != "" {
		ref := session.Locate(p.Env, "claude", payload.Session, payload.Transcript)
		if s, err := session.Load(ref, opts); err == nil {
			return s, nil
		}
		return &session.Session{Ref: ref}, nil // a new session has no file yet
	}
	s, err := p.Session(in.choice(), opts, in.Now)
	if several, ok := errors.AsType[*project.AmbiguousError](err); ok {
		var each []string
		for _, live := range several.Live {
			each = append(each, fmt.Sprintf("%s (%s, %s tokens)", live.ID, agentTitle(live.Agent), amount(live.ContextTokens())))
		}
		r.live = len(each)
		r.report("handoff status --session "+several.Live[0].ID, "%d sessions are live, so name one: %s.", r.live, strings.Join(each, ", "))
		return nil, nil
	}
	switch {
	case err != nil && named:
		return nil, err
	case err != nil:
		r.report("handoff status --session ID", "The latest session is left out: %v", err)
	case s == nil:
		r.report("handoff status --transcript FILE", "No session was found for this folder. Start your agent here, or name one.")
	case len(s.Warnings) > 0 && in.String("format") != "line":
		in.log.warn("%s", s.Warnings[0])
	}
	return s, nil
}

func (in *invocation) statusGauge(r *statusReport, s *session.Session, payload statusPayload) {
	g := cost.Gauge{Nudge: in.project.Config.Nudge}
	if s != nil {
		r.Session = &statusOf{s.Agent, s.ID, s.Modified}
		if _, end := s.Span(); !end.IsZero() {
			r.Session.Active = end
		}
		if a, ok := agent.Named(s.Agent); ok {
			r.compaction = a.Compaction(in.place())
		}
		g = cost.Gauge{
			Tokens: s.ContextTokens(), Nudge: hook.NudgeAt(in.project, s, r.compaction.Tokens),
			Compaction: r.compaction.Tokens, Window: hook.WindowOf(in.project, s),
		}
	}
	if in.choice() == (project.Choice{}) {
		g = payload.over(g)
	}
	r.gauge, r.ContextTokens, r.NudgeAt, r.CompactsAt, r.Window = g, knownSize(g.Tokens), knownSize(g.Nudge), knownSize(g.Compaction), knownSize(g.Window)
	if g.Level() == cost.Due {
		r.report("handoff new", "The context is past %s tokens. At a good stopping point, hand off and then /clear.", amount(g.Limit()))
	}
}

func (in *invocation) statusRails(r *statusReport, contents project.Contents, s *session.Session) {
	heard, err := hear.InProject(in.project, contents, s)
	if err != nil {
		r.report("handoff rails", "Mend this, then check the rails: %v", err)
	}
	all := heard.Over(contents.Set, in.project.RailOptions(), in.Now.Location())
	// A rail may stand in two files, and a permission comes once for each of its patterns.
	seenRails, seenPermissions := map[string]bool{}, map[string]bool{}
	for _, rail := range all.Rails {
		if !seenRails[rail.ID] {
			seenRails[rail.ID] = true
			r.Rails, r.Guards = r.Rails+1, r.Guards+len(rail.Guards)
		}
	}
	for _, p := range all.Permissions {
		if p.Expired(in.Now) || seenPermissions[p.ID] {
			continue
		}
		if seenPermissions[p.ID] = true; p.Confirmed {
			r.Permissions++
		} else if p.Pattern != "" {
			r.report("handoff rails keep "+p.ID, "The permission at %s:%d lifts no guard until you confirm it.", p.File, p.Line)
		}
	}
	for _, fault := range contents.Faults {
		r.report("handoff lint", "%s:%d: %s", fault.File, fault.Line, fault.Message)
	}
}
