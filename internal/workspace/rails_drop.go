package workspace

import (
	"fmt"
	"slices"

	"handoff/handoff"
	"handoff/internal/project"
	"handoff/internal/state"
	"handoff/rails"
)

// Drop ends a rail, a permission or a quoted line. It returns its text, and the files that held it.
func (w *Workspace) Drop(wanted string) (text string, files []string, err error) {
	n, err := w.name(wanted, entriesOf(w.quotes(handoff.Facts, handoff.Decisions))...)
	if err == nil {
		files, err = w.filesHolding(n)
	}
	for _, name := range files {
		if err == nil {
			err = w.dropFrom(name, n.id)
		}
	}
	if err != nil {
		return "", nil, err
	}
	err = w.Local().Update(func(local *state.State) {
		local.Remove(state.Removal{ID: n.id, At: w.latest()})
		for _, p := range n.permissions {
			local.Revoke(p)
		}
	})
	switch {
	case err == nil:
	case len(files) == 0:
		return "", nil, fmt.Errorf("nothing was dropped: %w, or type `unrail:` and its words to the agent", err)
	case len(n.heard) > 0:
		w.Warn(fmt.Errorf("it still holds in the session where it was typed: %w", err))
	default:
		w.Warn(fmt.Errorf("the line is gone, but this machine could not note that: %w", err))
	}
	return n.text, files, nil
}

// filesHolding returns the files to drop a line from, or an error if it cannot go from all of them.
func (w *Workspace) filesHolding(n named) ([]string, error) {
	var files []string
	if doc := w.Files().Doc; doc != nil && len(itemsWithID(doc, n.id)) > 0 {
		files = append(files, w.Name(w.Handoff))
	}
	for _, at := range placesOf(rails.Set{Rails: n.rails, Permissions: n.permissions}, n.id) {
		if at.Start == at.End {
			return nil, fmt.Errorf("that rail is part of a longer text; remove it by hand, at %s:%d", at.File, at.Line)
		}
		if _, err := w.Writable(w.Path(at.File)); err != nil {
			return nil, err
		}
		if !slices.Contains(files, at.File) {
			files = append(files, at.File)
		}
	}
	return files, nil
}

// dropFrom finds the line again under the file's lock, since its place may have moved.
func (w *Workspace) dropFrom(name, id string) (err error) {
	if w.Path(name) == w.Handoff {
		_, err = w.editHandoff(func(doc *handoff.Document) error { return doc.Remove(itemsWithID(doc, id)...) })
		return err
	}
	_, err = w.Store.Update(w.Path(name), func(data []byte) ([]byte, error) {
		set, err := rails.Read(name, data, w.RailOptions())
		if err != nil || data == nil {
			return data, err
		}
		return project.WithoutRails(data, placesOf(set, id)...)
	})
	return err
}
