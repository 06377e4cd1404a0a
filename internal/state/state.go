// Package state keeps what this machine remembers of a project: only what
// neither the files nor the transcripts can tell. It is never committed, so no
// checkout can forge it.
package state

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"handoff/handoff"
	"handoff/internal/phrase"
	"handoff/rails"
)

// State is what is remembered of one handoff.
type State struct {
	Version  int        `json:"version"`
	Sessions []Position `json:"sessions,omitempty"`
	Source   Source     `json:"source,omitzero"`
	// Typed holds the rails and facts that the user typed and has not ended.
	// They bind whatever git does to the handoff, and before `new` has written them.
	Typed []Line `json:"typed,omitempty"`
	// Finished is set from `finish` until the next `new` or `undo`.
	Finished *Finished `json:"finished,omitempty"`
	Removed  Removed   `json:"dropped,omitempty"`
	Writes   []Write   `json:"writes,omitempty"`
	// CameTicked holds the ids of the steps that were ticked before we took the file over, and so stay.
	CameTicked []string `json:"came_ticked,omitempty"`
	// NotedQuestions holds the ids of the open questions that notes wrote. No tag tells them from a reply's closing question.
	NotedQuestions []string `json:"noted_questions,omitempty"`
	// Receipts holds one for each permission that the user granted on this machine, and Granted says when.
	Receipts []string             `json:"receipts,omitempty"`
	Granted  map[string]time.Time `json:"granted,omitempty"`
	FirstRelease
}

// Finished keeps, for `undo`, what a task's user had typed.
type Finished struct {
	Typed []Line `json:"typed,omitempty"`
}

// Source is where the task's conversation is.
type Source struct {
	// PreviousSession is the one that `new` read last, on Branch. Sessions that went on after Upto add to it.
	PreviousSession
	Branch string    `json:"branch,omitempty"`
	Upto   time.Time `json:"upto,omitzero"`
	// Since is when the task before this one ended.
	Since time.Time `json:"since,omitzero"`
}

// Line is something that the user typed.
type Line struct {
	Kind    phrase.Kind `json:"kind"`
	Text    string      `json:"text"`
	Time    time.Time   `json:"time"`
	Later   []string    `json:"later,omitempty"` // the user's later words that loosen it
	Marked  bool        `json:"marked,omitempty"`
	Session string      `json:"session,omitempty"` // in which it was typed
}

// Position is how far one session has been read.
type Position struct {
	Session string `json:"session"`
	// Upto is the last event that `new` saw, and Stamped the time in the stamp that it left.
	Upto    time.Time `json:"upto,omitzero"`
	Stamped time.Time `json:"stamped,omitzero"`
	// Heard is the last event whose lines went to [State.Typed].
	Heard time.Time `json:"heard,omitzero"`
	// Reset is the last event of an earlier task.
	Reset time.Time `json:"reset,omitzero"`
	// Noted lists the sections that notes have written since the last request.
	Noted []handoff.Kind `json:"noted,omitempty"`
}

// Position returns that of a session, which is at its start if it has never been read.
func (s State) Position(session string) Position {
	if i := slices.IndexFunc(s.Sessions, func(p Position) bool { return p.Session == session }); i >= 0 {
		return s.Sessions[i]
	}
	return Position{Session: session}
}

// SetPosition replaces that of a session.
func (s *State) SetPosition(at Position) {
	const kept = 100 // far more than a start looks at
	s.Sessions = last(kept, append(slices.DeleteFunc(s.Sessions, func(p Position) bool { return p.Session == at.Session }), at))
}

// Keep adds a typed line, in place of an earlier one with the same words.
func (s *State) Keep(line Line) {
	s.Forget(rails.ID(line.Text))
	s.Typed = append(s.Typed, line)
}

// HasTyped reports whether a line with an id is kept.
func (s State) HasTyped(id string) bool {
	return slices.ContainsFunc(s.Typed, func(l Line) bool { return rails.ID(l.Text) == id })
}

// Forget undoes [State.Keep].
func (s *State) Forget(id string) {
	s.Typed = slices.DeleteFunc(s.Typed, func(l Line) bool { return rails.ID(l.Text) == id })
}

func last[T any](n int, list []T) []T { return list[max(0, len(list)-n):] }

// shortHash tells the few versions and files of one project apart.
func shortHash(text string) string { return digest(text, 6) }

func digest(text string, bytes int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:bytes])
}
