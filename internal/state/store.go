package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"handoff/internal/safefile"
)

const formatVersion = 1

// Store is the folder of a project's local state.
type Store struct {
	Dir string
	// Handoff names the handoff by its worktree and its place there, so that the state survives a move.
	Handoff string
}

// Folder returns the folder that holds the states, and with them the receipts.
func (s Store) Folder() string { return filepath.Join(s.Dir, "state") }

// Path returns the file that holds the state.
func (s Store) Path() string { return filepath.Join(s.Folder(), shortHash(s.Handoff)+".json") }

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
