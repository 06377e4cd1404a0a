package project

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

	"handoff/internal/safefile"
)

const (
	stateVersion = 1
	maxSeen      = 5000
)

// State is what this machine remembers of one handoff. It is never committed,
// so no checkout can forge it.
type State struct {
	Version int `json:"version"`
	// Seen holds a key for each line and source that `new` has taken from a
	// session, so that one which the user deleted does not come back.
	Seen []string `json:"seen,omitempty"`
	// Sessions holds, for the latest sessions, the last event that `new` saw.
	Sessions []Cursor `json:"sessions,omitempty"`
	// Receipts holds a key for each permission that the user granted on this machine.
	Receipts []string `json:"receipts,omitempty"`
	Dropped  Drops    `json:"dropped,omitempty"`
	Written  Written  `json:"written,omitzero"`
}

// Cursor is how far a session has been handed off.
type Cursor struct {
	Session string    `json:"session"`
	Upto    time.Time `json:"upto"`
}

// Upto returns the time up to which a session has been handed off, or the zero time.
func (s State) Upto(session string) time.Time {
	if i := slices.IndexFunc(s.Sessions, func(c Cursor) bool { return c.Session == session }); i >= 0 {
		return s.Sessions[i].Upto
	}
	return time.Time{}
}

// Advance notes that a session has been handed off up to a time.
func (s *State) Advance(session string, upto time.Time) {
	const kept = 50
	s.Sessions = append(slices.DeleteFunc(s.Sessions, func(c Cursor) bool { return c.Session == session }), Cursor{session, upto})
	s.Sessions = s.Sessions[max(0, len(s.Sessions)-kept):]
}

// statePath names the file by the worktree and the handoff, not by their paths, so that it survives a move.
func (p *Project) statePath() string {
	key := p.Name(p.Handoff)
	if p.Repo != nil && p.Repo.GitDir != p.Repo.CommonDir {
		key = filepath.Base(p.Repo.GitDir) + ":" + key
	}
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(p.Store.Dir, "state", fmt.Sprintf("%x.json", sum[:6]))
}

// State returns the local state, which is empty at first.
func (p *Project) State() (State, error) {
	state := State{Version: stateVersion}
	data, err := os.ReadFile(p.statePath())
	if errors.Is(err, fs.ErrNotExist) || !isDir(p.Store.Dir) {
		return state, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	switch {
	case state.Version > stateVersion:
		return State{}, fmt.Errorf("the local state %s has format %d, and this build reads %d; upgrade handoff", p.statePath(), state.Version, stateVersion)
	case err != nil:
		return State{}, fmt.Errorf("cannot read the local state %s: %w; delete it, which ends the permissions given on this machine", p.statePath(), err)
	}
	return state, nil
}

// UpdateState changes the local state under a lock.
func (p *Project) UpdateState(change func(*State)) error {
	return safefile.WithLock(p.statePath()+".lock", func() error {
		state, err := p.State()
		if err != nil {
			return err
		}
		change(&state)
		state.Seen = state.Seen[max(0, len(state.Seen)-maxSeen):]
		data, err := json.Marshal(state)
		if err != nil {
			return err
		}
		return safefile.Save(p.statePath(), append(data, '\n'))
	})
}
