// Package safefile changes files without losing anything: under a lock, after
// a backup, and atomically.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// maxAttempts bounds how often Update starts over because a program that takes
// no lock, such as an editor, saved the file meanwhile.
const maxAttempts = 10

var errChanged = errors.New("another program keeps changing it")

// Store is the local state that backs up the files it updates.
type Store struct {
	// Dir is <common git dir>/handoff, or a folder in the user's state
	// directory. If it is empty or not writable, backups go beside the file.
	Dir string
	// By names the command that writes. If it is set, what was written last is saved too.
	By string
}

// Update locks path, passes its content to change (nil if it is missing), and
// if the result differs backs the file up and replaces it atomically. A nil
// result removes the file. Links are written through, missing parents are made,
// the mode is kept, and a read-only file is refused.
//
// change runs again if another program saves the file meanwhile. It may update
// other files. Its error is returned as it is.
func (s Store) Update(path string, change func(old []byte) ([]byte, error)) (changed bool, err error) {
	target, err := resolve(path)
	if err != nil {
		return false, readError(path, err)
	}
	if _, err := os.Stat(filepath.Dir(target)); errors.Is(err, fs.ErrNotExist) {
		// The lock needs the folder, which is only worth making for content.
		content, err := change(nil)
		if content == nil || err != nil {
			return false, err
		}
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return false, writeError(path, err)
		}
		change = ifMissing(content, change)
	}
	unlock, err := s.lock(target)
	if err != nil {
		return false, err
	}
	defer unlock()
	clearLeftovers(target)
	for range maxAttempts {
		if changed, err = s.attempt(target, change); !errors.Is(err, errChanged) {
			return changed, err
		}
	}
	return false, fmt.Errorf("cannot write %s: %w; close that program and try again", path, errChanged)
}

// ifMissing spares change a second run for a file that is still missing.
func ifMissing(content []byte, change func([]byte) ([]byte, error)) func([]byte) ([]byte, error) {
	return func(old []byte) ([]byte, error) {
		if old == nil {
			return content, nil
		}
		return change(old)
	}
}

func (s Store) attempt(target string, change func([]byte) ([]byte, error)) (bool, error) {
	old, info, err := read(target)
	if err != nil {
		return false, err
	}
	content, err := change(bytes.Clone(old))
	if err != nil || same(old, content) {
		return false, err
	}
	if info != nil && !writable(target, info) {
		return false, fmt.Errorf("%s is read-only; make it writable and try again", target)
	}
	err = s.commit(target, old, content, info)
	return err == nil, err
}

// commit does the slow work first, so that an editor's save can hardly fall
// between the last look at the file and the rename.
func (s Store) commit(target string, old, content []byte, info fs.FileInfo) error {
	draft := draftPath(target)
	if content != nil {
		defer discard(draft)
		if err := writeDraft(draft, content, info); err != nil {
			return writeError(target, err)
		}
	}
	if old != nil {
		if err := s.backUp(target, old, info.ModTime()); err != nil {
			return fmt.Errorf("cannot back up %s, so it is unchanged: %w; %s", target, err, writeRemedy)
		}
	}
	current, _, err := read(target)
	switch {
	case err != nil:
		return err
	case !same(old, current):
		return errChanged
	case content == nil:
		err = os.Remove(target)
	default:
		err = rename(draft, target)
	}
	if err != nil {
		return writeError(target, err)
	}
	syncDir(filepath.Dir(target))
	if content != nil && s.By != "" {
		_ = s.saveLast(target, content) // the file itself is written, and the next write backs it up
	}
	return nil
}

// same tells a missing file (nil) from an empty one.
func same(a, b []byte) bool {
	return (a == nil) == (b == nil) && bytes.Equal(a, b)
}
