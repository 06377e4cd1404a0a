// Package rails reads the standing constraints and the permissions in
// Markdown files, and says what they make of a tool call.
package rails

import (
	"time"

	"handoff/handoff"
)

// Decision is a guard's answer.
type Decision string

// The decisions, weakest first. There is no "allow": the agent's own permission system still decides.
const (
	Pass Decision = "pass"
	Ask  Decision = "ask"
	Deny Decision = "deny"
)

// Action is the sort of tool call that a pattern applies to.
type Action string

// The actions.
const (
	OnRun  Action = "run"  // the pattern is a shell command
	OnEdit Action = "edit" // the pattern is a path glob
	OnRead Action = "read" // the pattern is a path glob
	OnTool Action = "tool" // the pattern is a glob of tool names
)

// Guard makes a rail enforceable.
type Guard struct {
	Decision Decision
	On       Action
	Pattern  string
	Branch   string // if set, it applies only while this branch is checked out
	Derived  bool   // from the sentence itself, not from a tag

	Unless     string // patterns, one a line, of the calls that it leaves alone
	Containing string // if set, it applies only to a command whose arguments or input hold this text
	Without    string // if set, it applies only until this command has passed since the last edit
}

// Place is where a rail or permission stands.
type Place struct {
	File       string // empty for one that was only typed in a session
	Line       int
	Start, End int // the bytes, of the file as UTF-8, that removing it takes out
}

// Rail is a standing constraint.
type Rail struct {
	Place
	ID     string
	Text   string
	Guards []Guard
	Paths  []string      // the globs of a path-scoped rule file
	Folder string        // from the root, if it binds only calls made there and paths below it
	Voice  handoff.Voice // set if the line has a voice tag
	Date   string        // of the voice
}

// Permission lifts the ask guards that its pattern covers, while it is confirmed and has not ended.
type Permission struct {
	Place
	ID        string
	Text      string
	On        Action
	Pattern   string    // empty if it has no allow tag
	Until     time.Time // zero if it states no end
	Voice     handoff.Voice
	Confirmed bool // by the user's own act; reading a file never sets it
}

// Expired reports whether the permission had ended at a time.
func (p Permission) Expired(now time.Time) bool { return !p.Until.IsZero() && !now.Before(p.Until) }

// Fault is a tag that cannot be parsed, and so guards nothing.
type Fault struct {
	Place
	Message string // the cause and the remedy
}

// Set is what one or more files hold.
type Set struct {
	Rails       []Rail
	Permissions []Permission
	Faults      []Fault
	// HasRails and HasPermissions report a section of that kind, even an empty one.
	HasRails, HasPermissions bool
}

// Options says how to read a file.
type Options struct {
	Zone      *time.Location // of dates in until tags; nil is local time
	NoDerived bool           // give no guard to a sentence without a tag
}
