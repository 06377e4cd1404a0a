// Package session finds coding agents' transcripts and reads each as one
// stream of events, whichever agent wrote it.
package session

import (
	"strings"
	"time"
)

// Kind is the type of an [Event].
type Kind uint8

// The kinds of event, with the fields that each one sets.
const (
	Typed   Kind = iota + 1 // the user's own words: Text, Via, About; Output is a slash command's body
	Notice                  // a turn that the user did not start; Text is a stop hook's, where the agent tells
	Reply                   // the agent's message: Text
	Summary                 // a compaction: Text (empty if unreadable), Auto, Partial
	Call                    // one request to the model: Usage
	Run                     // a shell command: Text, and Output and Status where wanted
	Edit                    // a changed file: Text
	Read                    // a file that was read: Text
	Tool                    // any other tool call: Text is its name
	Plan                    // a model's plan that the user approved: Text; About is its file; Status is Done
	Task                    // a task was added or changed: ID, Text, Status; with no ID, the list starts again
	Link                    // a pull request: Text

	// Readers emit these too, and settling removes them.
	result   // of the tool call ID: Output, Status
	ancestor // the session continues the one named by Text
	boundary // a summary follows: Auto
	enqueued
	dequeued
	absorbed
	withdrawn
	disowned    // the queued Text was not the user's
	commandBody // Text is what the slash command that it follows stands for
	delegated   // the prompts from here on are a parent model's
	opened      // a turn, or a copy of earlier messages, starts
	closed      // and ends
	rewound     // the user went back: to the message ID, or by Text turns
)

// Via is the way in which the user said something.
type Via uint8

// The ways of speaking.
const (
	Prompt   Via = iota // opens a turn
	MidTurn             // typed while the agent worked
	Command             // the arguments of the slash command About; opens a turn
	Builtin             // the arguments of the client's own command About
	Answer              // typed in reply to the agent's question About
	Choice              // an option, in the model's words, picked for the question About
	Feedback            // the reason given with a rejected or approved tool call
)

// Status is how a command or task stands.
type Status uint8

// The statuses.
const (
	Unknown Status = iota
	Open
	Done // a command exited 0; a task is finished or deleted
	Failed
	Refused // the call was rejected or ended in an error, and its output was not kept
)

// Usage counts the tokens of one request. Input excludes the cached ones.
type Usage struct {
	Input, CacheWrite, CacheWriteHour, CacheRead, Output int
	Window                                               int // of the model, where the agent records it
}

// Prompt returns the size of the context that was sent.
func (u Usage) Prompt() int { return u.Input + u.CacheWrite + u.CacheWriteHour + u.CacheRead }

// Context returns the size of the context after the reply.
func (u Usage) Context() int { return u.Prompt() + u.Output }

// Event is one thing that happened in a session.
type Event struct {
	Kind    Kind
	Via     Via
	Status  Status
	Auto    bool // the agent compacted by itself, in the middle of a turn
	Partial bool // the summary covers only part of what came before
	Time    time.Time
	ID      string
	Turn    string // the client's id of the turn, where it has one
	Text    string
	About   string
	Output  string
	Usage   Usage

	parent string // the record that a prompt follows; two prompts with one parent are a rewind
	elided bool   // the cache has dropped this summary's text
}

// OpensTurn reports whether the event ends one turn and starts the next.
func (e Event) OpensTurn() bool {
	return e.Kind == Notice || e.Kind == Typed && (e.Via == Prompt || e.Via == Command)
}

// HasContent reports whether the event tells of the task: the user's words, a plan or a summary.
func (e Event) HasContent() bool {
	return e.Kind == Typed && e.Via != Builtin || e.Kind == Summary || e.Kind == Plan
}

// IsToolCall reports whether the event is the agent's use of a tool.
func (e Event) IsToolCall() bool {
	return e.Kind == Run || e.Kind == Edit || e.Kind == Read || e.Kind == Tool
}

// isWork reports whether the event is left out of the talk.
func (e Event) isWork() bool {
	return e.IsToolCall() || e.Kind == result || e.Kind == Task || e.Kind == Link
}

// Ref names a session on disk.
type Ref struct {
	Agent    string
	ID       string
	Path     string
	Dir      string // where the agent was started, or has moved to
	Modified time.Time

	unlisted bool // a subagent's session, or one that cannot be read
}

// Session is a transcript, read.
type Session struct {
	Ref
	Events   []Event
	Warnings []string // about lines that were skipped
	Cursor   Cursor   // for [UnchangedBut]; zero if the format has no lines
}

// Last returns the index of the last event that match accepts, or -1.
func (s *Session) Last(match func(Event) bool) int {
	for i := len(s.Events) - 1; i >= 0; i-- {
		if match(s.Events[i]) {
			return i
		}
	}
	return -1
}

// LastOf returns the index of the last event of a kind, or -1.
func (s *Session) LastOf(kind Kind) int {
	return s.Last(func(e Event) bool { return e.Kind == kind })
}

// Span returns the earliest and the latest time of the session's events.
func (s *Session) Span() (start, end time.Time) {
	for _, e := range s.Events {
		if !e.Time.IsZero() && (start.IsZero() || e.Time.Before(start)) {
			start = e.Time
		}
		if e.Time.After(end) {
			end = e.Time
		}
	}
	return start, end
}

// End returns the time of the session's latest event.
func (s *Session) End() time.Time {
	_, end := s.Span()
	return end
}

// ContextTokens returns the size of the context at the last request, or 0 if
// there was none since the last compaction.
func (s *Session) ContextTokens() int {
	if call := s.LastOf(Call); call > s.LastOf(Summary) {
		return s.Events[call].Usage.Context()
	}
	return 0
}

// StartsLate reports whether the transcript opens with a summary of words that it does not hold.
func (s *Session) StartsLate() bool {
	for _, e := range s.Events {
		if e.HasContent() {
			return e.Kind == Summary
		}
	}
	return false
}

// FollowsClear reports whether the session began with the user's /clear.
func (s *Session) FollowsClear() bool {
	return s.Last(func(e Event) bool { return e.Via == Builtin && e.About == "/clear" }) >= 0
}

// AsksForHandoff reports whether the user called our skill.
func (e Event) AsksForHandoff() bool {
	return e.Kind == Typed && (e.About == "/handoff" || strings.HasPrefix(e.Text, "/handoff") || strings.HasPrefix(e.Text, "$handoff"))
}
