package hook

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"handoff/internal/brief"
	"handoff/internal/hear"
	"handoff/internal/project"
	"handoff/internal/session"
)

// handler answers one event. It reads each source when it is first needed, and
// goes on without one that fails.
type handler struct {
	Host
	Event
	client  Client
	project *project.Project

	contents func() project.Contents
	talk     func() *session.Session
	heard    func() hear.Heard
	faulty   bool
}

// Handle answers an event. A fault is logged, and the answer holds what could still be worked out.
func Handle(host Host, client Client, e Event) Answer {
	p, err := locate(host, e)
	if err != nil {
		LogFault(host, client.Name, ".", err)
		return Answer{}
	}
	defer p.Close()
	h := &handler{Host: host, Event: e, client: client, project: p}
	h.contents, h.talk, h.heard = sync.OnceValue(h.readContents), sync.OnceValue(h.readTalk), sync.OnceValue(h.hear)
	h.noteFired()
	switch e.Moment {
	case Start:
		return Answer{Context: h.start()}
	case Compacting:
		return Answer{Context: h.instructSummariser()}
	case Compacted, Subagent:
		if e.Subagent == "" {
			h.once(redelivering, false)
		}
		correction := ""
		if client.SummaryFirst {
			correction = h.catchUp()
		}
		return Answer{Context: join(h.deliverAgain(h.budget(h.measure(correction))), correction)}
	case Prompt:
		return Answer{Context: h.catchUp(), Notice: h.nudge()}
	case Tool, Step:
		return h.aroundTool()
	case End:
	}
	return Answer{}
}

// locate keeps to the project that the agent was started in when it has only
// wandered off, but follows it into another worktree of that project.
func locate(host Host, e Event) (*project.Project, error) {
	p, err := project.Locate(cmp.Or(e.Dir, "."), host.Env)
	if e.Launch == "" || e.Launch == e.Dir {
		return p, err
	}
	home, homeErr := project.Locate(e.Launch, host.Env)
	if homeErr == nil && (err != nil || home.Store.Dir != p.Store.Dir && (home.Repo != nil || p.Repo == nil)) {
		return home, nil
	}
	return p, err
}

func (h *handler) readContents() project.Contents {
	h.fault(h.project.Configure(""))
	contents, err := h.project.Worktree().Contents()
	h.fault(err)
	return contents
}

func (h *handler) ref() session.Ref {
	return session.Ref{Agent: h.client.Name, ID: h.Session, Path: h.Transcript}
}

// readTalk returns an empty session while there is no transcript.
func (h *handler) readTalk() *session.Session {
	if _, err := os.Stat(h.Transcript); err == nil {
		s, err := session.Load(h.ref(), session.Options{Cache: h.project.CacheDir()})
		if !h.fault(err) {
			return s
		}
	}
	return &session.Session{Ref: h.ref()}
}

func (h *handler) hear() hear.Heard {
	heard, err := hear.InProject(h.project, h.contents(), h.talk())
	h.fault(err)
	return heard
}

// budget returns the room after a compaction, less what is taken already.
func (h *handler) budget(taken int) brief.Budget {
	h.contents() // reads the settings
	budget := brief.Budget{Chars: h.project.Config.Budget.Redelivery, Cap: h.client.Cap, Measure: h.client.Measure}
	if budget.Cap > 0 {
		budget.Cap -= taken
	}
	return budget
}

// once reports whether this is the first time in the session, also among hooks
// that run at the same time. Where that cannot be noted, it answers ifUnknown.
func (h *handler) once(what string, ifUnknown bool) bool {
	dir := h.project.SessionDir(h.Session)
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		var mark *os.File
		if mark, err = os.OpenFile(filepath.Join(dir, what), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
			return !h.fault(mark.Close())
		}
	}
	return !os.IsExist(err) && ifUnknown
}

// window names the stretch of the session since its last compaction, or is "" before the first.
func (h *handler) window() string {
	talk := h.talk()
	last := talk.LastOf(session.Summary)
	if last < 0 {
		return ""
	}
	return fmt.Sprintf("%x", digest(talk.Events[last].ID, talk.Events[last].Time.UTC().String(), talk.Events[last].Text))
}

// join puts a blank line between the texts that are not empty.
func join(texts ...string) string {
	var parts []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n\n")
}
