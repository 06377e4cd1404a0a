// Package hook decides what to do at each moment of an agent's session. It
// knows no agent's protocol.
package hook

import (
	"time"

	"handoff/internal/agents"
	"handoff/internal/brief"
	"handoff/internal/config"
	"handoff/internal/guard"
	"handoff/rails"
)

// Moment is a point in a session at which an agent calls us.
type Moment string

// The moments. Their names are logged.
const (
	Start      Moment = "start"      // a session begins, or is cleared or resumed
	Compacting Moment = "compacting" // the summariser is about to run
	Compacted  Moment = "compacted"  // its summary may not be on disk yet
	Subagent   Moment = "subagent"   // a subagent begins
	Prompt     Moment = "prompt"     // a turn begins; its prompt may not be on disk yet
	Tool       Moment = "tool"       // a tool is about to run
	Step       Moment = "step"       // a tool has run
	TurnEnd    Moment = "turn-end"   // the agent has answered; sent only after `init --auto`
	End        Moment = "end"        // the session ends
)

// Client is what an agent's hooks can and cannot do.
type Client struct {
	agents.Agent
	// Cap is the most context that one answer may hold, in the units of Measure; 0 if there is no limit.
	Cap     int
	Measure func(string) int
	// CanAsk is set if the agent can put a tool call to the user. Otherwise an ask becomes a deny.
	CanAsk bool
	// Announces is set if the agent sends Start and Compacted. Otherwise what is
	// due then is delivered at the next Prompt or Step.
	Announces bool
	// SummaryFirst is set if the summary is on disk when the agent sends Compacted.
	SummaryFirst bool
	// KeepsTyped is set if the agent itself keeps the user's messages over a compaction.
	KeepsTyped bool
	// Forgets is set if the agent stores no context, so that a resumed session needs all of it again.
	Forgets bool
}

// Budget returns the room after a compaction.
func (c Client) Budget(settings config.Budget) brief.Budget {
	budget := brief.Budget{Chars: settings.Redelivery, History: settings.History, Cap: c.Cap, Measure: c.Measure}
	if c.KeepsTyped {
		budget.History = 0
	}
	return budget
}

// Event is one call from an agent.
type Event struct {
	Moment     Moment
	Session    string
	Transcript string // may be empty, or not exist yet
	Dir        string
	Launch     string // the folder that the agent was started in, where it tells
	Turn       string // the client's id of the turn, where it has one
	Subagent   string // its id, if the call comes from one
	Typed      string // at Prompt: the user's own words in it, where the agent tells
	Resumed    bool   // at Start: the session has a past
	Cleared    bool   // at Start and End: the user emptied the conversation
	// Caller names the agent if it is not the one that the hook was installed for.
	Caller string
	// Sent is the time of the event, for an agent that writes its transcript late and gives no Turn.
	Sent time.Time
	// Mute is set if the agent takes no context with this event.
	Mute bool
	// Threshold is the context size at which the agent compacts by itself, or 0 if it is not known.
	Threshold int
	Window    int        // the size of the model's context, where the agent tells
	Call      guard.Call // at Tool
	// At TurnEnd: Continued is set if a hook has prolonged the turn, and NotesRequest says how to write notes.
	Continued    bool
	NotesRequest string
}

// Answer is what the agent is told. The zero value says nothing.
type Answer struct {
	Context  string         // for the model; at Compacting, for the summariser
	Notice   string         // for the user
	Decision rails.Decision // rails.Ask or rails.Deny stops the tool call
	Reason   string
	Request  string // at TurnEnd: what the agent is to do before it stops
}

// Host is the machine that a hook runs on.
type Host struct {
	Env agents.Env
	Now time.Time
}
