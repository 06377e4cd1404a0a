package hook

import (
	"cmp"
	"fmt"
	"strings"

	"handoff/internal/brief"
	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/internal/workspace"
)

// handler answers one event.
type handler struct {
	Host
	Event
	client  Client
	w       *workspace.Workspace
	notes   state.Notes
	faulty  bool
	folders []string // those with instruction files of their own that the call touches
	notice  string   // for the user
}

// Handle answers an event. A fault is logged, and the answer holds what could still be worked out.
func Handle(host Host, client Client, e Event) Answer {
	h, err := newHandler(host, client, e)
	if err != nil {
		LogFault(host, client.Name, ".", err)
		return Answer{}
	}
	defer h.w.Close()
	h.w.Local().NoteFired(client.Name, string(e.Moment), h.Now)
	answer := h.answer()
	answer.Notice = h.notice
	return answer
}

func newHandler(host Host, client Client, e Event) (*handler, error) {
	w, err := open(host, e)
	if err != nil {
		return nil, err
	}
	h := &handler{Host: host, Event: e, client: client, w: w, notes: w.Local().Notes(e.Session)}
	w.KeepsRails = true
	w.Warn = func(err error) {
		h.faulty = true
		w.Local().Log(state.Record{Time: h.Now, Agent: client.Name, Fault: err.Error()})
	}
	w.Follow(session.Ref{Agent: client.Name, ID: e.Session, Path: e.Transcript})
	return h, nil
}

func (h *handler) answer() Answer {
	switch h.Moment {
	case Start:
		return Answer{Context: h.start()}
	case Compacting:
		return Answer{Context: h.instructSummariser()}
	case Compacted, Subagent:
		if h.Subagent == "" {
			h.notes.Once(redelivering, false)
		}
		correction := ""
		if h.client.SummaryFirst {
			correction = h.catchUp()
		}
		return Answer{Context: join(h.deliverAgain(h.budget(h.measure(correction))), correction)}
	case Prompt:
		context := h.catchUp()
		h.tellOfPrompt()
		if h.Typed != "" && h.Subagent == "" {
			h.tellOutcome() // of a request for notes that the user cut short
		}
		h.tell(h.nudge())
		return Answer{Context: context}
	case Tool, Step:
		return h.aroundTool()
	case TurnEnd:
		return Answer{Request: h.endTurn()}
	case End:
		if h.Cleared {
			h.w.End()
		}
	}
	return Answer{}
}

// LogFault records a fault for `handoff status`, in the project that holds dir.
func LogFault(host Host, agent, dir string, fault error) {
	if w, err := workspace.Open(dir, project.Pick{}, host.Env, host.Now); err == nil {
		w.Local().Log(state.Record{Time: host.Now, Agent: agent, Fault: fault.Error()})
	}
}

// open keeps to the project that the agent was started in when it has only
// wandered off, but follows it into another worktree of that project.
func open(host Host, e Event) (*workspace.Workspace, error) {
	p, err := workspace.Open(cmp.Or(e.Dir, "."), project.Pick{}, host.Env, host.Now)
	if e.Launch == "" || e.Launch == e.Dir {
		return p, err
	}
	home, homeErr := workspace.Open(e.Launch, project.Pick{}, host.Env, host.Now)
	if homeErr != nil {
		return p, err
	}
	if err != nil {
		return home, nil
	}
	// An agent that was started in a plain folder follows its work into a repository.
	if entersRepo := home.Repo == nil && p.Repo != nil; entersRepo || home.Store.Dir == p.Store.Dir {
		return p, nil
	}
	return home, nil
}

// budget returns the room after a compaction, less what is taken already.
func (h *handler) budget(taken int) brief.Budget {
	h.w.Files() // reads the settings
	budget := h.client.Budget(h.w.Config.Budget)
	if h.Subagent != "" || h.Moment == Subagent { // it has a task of its own
		budget.History = 0
	}
	if budget.Cap > 0 {
		budget.Cap -= taken
	}
	return budget
}

// window names the stretch of the session since its last compaction, or is "" before the first.
func (h *handler) window() string {
	talk := h.w.Session()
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
