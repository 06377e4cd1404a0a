// Package state keeps what this machine remembers of a project: only what
// neither the files nor the transcripts can tell. It is never committed, so no
// checkout can forge it.
package state

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"handoff/handoff"
	"handoff/internal/phrase"
	"handoff/internal/safefile"
	"handoff/rails"
)

const formatVersion = 1

// Store is the folder of a project's local state.
type Store struct {
	Dir string
	// Handoff names the handoff by its worktree and its place there, so that the state survives a move.
	Handoff string
}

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
	const kept = 100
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

// receipt covers all that a permission allows, so that an edited line is no longer confirmed.
func receipt(p rails.Permission) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%d", p.ID, p.On, p.Pattern, p.Until.Unix()))
	return fmt.Sprintf("%x", sum[:16])
}

// Grant notes that the user has granted a permission.
func (s *State) Grant(p rails.Permission, at time.Time) {
	s.Revoke(p)
	s.Removed = slices.DeleteFunc(s.Removed, func(r Removal) bool { return r.ID == p.ID && r.Pending })
	s.Receipts, s.Granted[receipt(p)] = append(s.Receipts, receipt(p)), at
}

// Revoke undoes [State.Grant].
func (s *State) Revoke(p rails.Permission) {
	s.Receipts = slices.DeleteFunc(s.Receipts, func(r string) bool { return r == receipt(p) })
	delete(s.Granted, receipt(p))
}

// GrantedAt returns when the user granted a permission, and whether they did.
func (s State) GrantedAt(p rails.Permission) (time.Time, bool) {
	return s.Granted[receipt(p)], slices.Contains(s.Receipts, receipt(p))
}

func last[T any](n int, list []T) []T { return list[max(0, len(list)-n):] }

func digest(text string, bytes int) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:bytes])
}

// Folder returns the folder that holds the states, and with them the receipts.
func (s Store) Folder() string { return filepath.Join(s.Dir, "state") }

// Path returns the file that holds the state.
func (s Store) Path() string { return filepath.Join(s.Folder(), digest(s.Handoff, 6)+".json") }

// Cache returns the folder for what may be deleted at any time.
func (s Store) Cache() string { return filepath.Join(s.Dir, "cache") }

// IsReadOnly reports whether nothing can be remembered, as in some sandboxes.
func (s Store) IsReadOnly() bool {
	probe, err := os.CreateTemp(s.Dir, "probe")
	for dir := s.Dir; errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		probe, err = os.CreateTemp(dir, "handoff-probe")
	}
	return err != nil || errors.Join(probe.Close(), os.Remove(probe.Name())) != nil
}

// Read returns the state, which is empty at first, and also with an error.
func (s Store) Read() (State, error) {
	empty := State{Version: formatVersion, Granted: map[string]time.Time{}}
	info, err := os.Stat(s.Path())
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return empty, nil
	}
	var state State
	data, err := os.ReadFile(s.Path())
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	switch {
	case state.Version > formatVersion:
		return empty, fmt.Errorf("the local state %s has format %d, and this build reads %d; upgrade handoff", s.Path(), state.Version, formatVersion)
	case err != nil:
		return empty, fmt.Errorf("cannot read the local state %s: %w; delete it, which ends the permissions given on this machine", s.Path(), err)
	}
	state.upgrade(info.ModTime())
	return state, nil
}

// Update changes the state under a lock.
func (s Store) Update(change func(*State)) error {
	return safefile.WithLock(s.Path()+".lock", func() error {
		state, err := s.Read()
		if err != nil {
			return err
		}
		change(&state)
		data, err := json.Marshal(state)
		if err != nil {
			return err
		}
		return safefile.Save(s.Path(), append(data, '\n'))
	})
}
