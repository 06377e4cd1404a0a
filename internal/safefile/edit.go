package safefile

import (
	"fmt"
	"os"
)

// Edit is one planned change to one file.
type Edit struct {
	Path string
	// Change maps the file's content to its new content. Nil stands for a
	// missing file on both sides.
	Change func(old []byte) ([]byte, error)
	// MoveTo, if set, asks for a rename in place of Change, so that a link
	// stays a link and a mode is kept.
	MoveTo     string
	Executable bool   // make the file executable afterwards
	What       string // a short phrase for the report
}

// Needed tries edits in order without writing, and returns those that would
// change something. So one that must fail does so before any is applied.
func Needed(edits []Edit) ([]Edit, error) {
	var needed []Edit
	planned := map[string][]byte{}
	for _, e := range edits {
		old, ok := planned[e.Path]
		if !ok {
			var err error
			if old, _, err = read(e.Path); err != nil {
				return nil, err
			}
		}
		if e.MoveTo != "" {
			planned[e.Path], planned[e.MoveTo], needed = nil, old, append(needed, e)
			continue
		}
		changed, err := e.Change(old)
		if err != nil {
			return nil, err
		}
		planned[e.Path] = changed
		if !same(old, changed) {
			needed = append(needed, e)
		}
	}
	return needed, nil
}

// Apply makes an edit.
func (s Store) Apply(e Edit) error {
	var err error
	if e.MoveTo != "" {
		err = os.Rename(e.Path, e.MoveTo)
	} else if _, err := s.Update(e.Path, e.Change); err != nil {
		return err
	}
	if info, statErr := os.Stat(e.Path); statErr == nil && e.Executable {
		err = os.Chmod(e.Path, info.Mode()|0o111)
	}
	if err != nil {
		return fmt.Errorf("%w; check the permissions of its folder", err)
	}
	return nil
}
