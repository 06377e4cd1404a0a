package workspace

import (
	"bytes"
	"fmt"
	"slices"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/safefile"
	"handoff/internal/state"
	"handoff/rails"
)

// Version is the handoff as it once was.
type Version struct {
	safefile.Version
	Goal string
}

const undoing = "undo"

// History returns the saved versions of the handoff, the newest first.
func (w *Workspace) History() (versions []Version, err error) {
	saved, err := w.Store.History(w.Handoff)
	for _, v := range slices.Backward(saved) {
		version := Version{Version: v}
		if doc, err := handoff.Parse(v.Data); err == nil {
			version.Goal = goalOf(doc)
		}
		versions = append(versions, version)
	}
	return versions, err
}

// CanRestore reports whether a handoff that is gone has a saved version.
func (w *Workspace) CanRestore() bool {
	saved, _ := w.Store.History(w.Handoff) // one that cannot be read restores nothing
	return len(saved) > 0
}

// Missing returns the error for a handoff that is not there to do something with.
func (w *Workspace) Missing(verb string) error {
	remedy := "write one with `" + w.Command("new") + "`"
	if branch := w.LeftOn(); branch != "" {
		remedy = "switch to the branch " + branch + ", which has it, or " + remedy
	} else if w.CanRestore() {
		remedy = "restore its last version with `" + w.Command(undoing) + "`, or " + remedy
	}
	if others := w.OtherTasks(); others != "" {
		remedy += ". " + others
	}
	return fmt.Errorf("there is no %s to %s; %s", w.Name(w.Handoff), verb, remedy)
}

// Undo restores the version with a number in [Workspace.History], from 1. For 0 it goes back
// before the last change that is no undo. unconfirmed holds the permissions that come back, and allow nothing.
func (w *Workspace) Undo(number int) (restored Version, unconfirmed []rails.Permission, err error) {
	w.Store.By = undoing
	_, err = w.Store.Update(w.Handoff, func(old []byte) ([]byte, error) {
		versions, err := w.History()
		if err != nil {
			return nil, err
		}
		if number == 0 {
			number = stepBack(versions, old == nil)
		}
		if number < 1 || number > len(versions) {
			return nil, fmt.Errorf("%s has no such earlier version; see `%s`", w.Name(w.Handoff), w.Command("history"))
		}
		if restored = versions[number-1]; old == nil {
			w.warn(w.restoreArchive())
		}
		unconfirmed, err = w.noteRestored(old, restored.Data) // first, so that no permission is ever live again
		return restored.Data, err
	})
	return restored, unconfirmed, err
}

// restoreArchive brings back an archive that was deleted with the handoff.
func (w *Workspace) restoreArchive() error {
	saved, err := w.Store.History(w.Archive())
	if safefile.Exists(w.Archive()) || len(saved) == 0 {
		return err
	}
	_, err = w.Store.Update(w.Archive(), func([]byte) ([]byte, error) { return saved[len(saved)-1].Data, nil })
	return err
}

// lastSaved returns the last version of an unfinished task whose file has disappeared, or nil.
func lastSaved(p *project.Project) *handoff.Document {
	if safefile.Exists(p.Handoff) {
		return nil
	}
	saved, _ := p.Store.History(p.Handoff) // one that cannot be read restores nothing
	if len(saved) == 0 {
		return nil
	}
	doc, err := handoff.Parse(saved[len(saved)-1].Data)
	if local, _ := p.Local().Read(); err != nil || len(linesOf(doc)) == 0 || local.Finished != nil {
		return nil
	}
	return doc
}

// LeftOn returns the other branch that holds a handoff which is not here, or "".
// A restored copy would keep git from switching back.
func (w *Workspace) LeftOn() string { return leftOn(w.Project, lastSaved(w.Project)) }

func leftOn(p *project.Project, last *handoff.Document) string {
	if last == nil || p.Repo == nil {
		return ""
	}
	stamp, _ := last.Stamp()
	if stamp.Branch == "" || stamp.Branch == p.Repo.Branch() {
		return ""
	}
	if _, held, _ := p.Repo.ReadAt(stamp.Branch, p.Name(p.Handoff), markdown.MaxSize); !held {
		return "" // it was never committed, or the branch is deleted
	}
	return display.Excerpt(stamp.Branch, 60)
}

// Gone returns a sentence for each task whose file has disappeared although it was not finished.
func (w *Workspace) Gone() (notes []string) {
	for _, task := range w.SavedTasks() {
		p := w.At(task)
		last, name := lastSaved(p), w.Name(p.Handoff)
		if branch := leftOn(p, last); branch != "" {
			notes = append(notes, fmt.Sprintf("%s is on the branch %s; switch to that to go on with it.", name, branch))
		} else if last != nil {
			notes = append(notes, fmt.Sprintf("%s is gone; `%s` restores its last version.", name, p.Command(undoing)))
		}
	}
	return notes
}

// stepBack returns the number of the version before the last change. What an undo took back is passed over.
func stepBack(versions []Version, isGone bool) int {
	if isGone {
		return 1
	}
	at := 0
	for at < len(versions) && versions[at].By == undoing {
		first := slices.IndexFunc(versions[at+1:], func(v Version) bool { return bytes.Equal(v.Data, versions[at].Data) })
		if first < 0 {
			break
		}
		at += 1 + first
	}
	return at + 2
}

// noteRestored lets the lines that come back hold again, but for the permissions.
func (w *Workspace) noteRestored(before, after []byte) (unconfirmed []rails.Permission, err error) {
	doc, err := handoff.Parse(after)
	if err != nil {
		return nil, nil //nolint:nilerr // nothing in it binds or allows, and its bytes are wanted all the same
	}
	var had []rails.Permission
	if old, err := handoff.Parse(before); err == nil {
		had = w.handoffPermissions(old)
	}
	has := w.handoffPermissions(doc)
	missing := func(from, in []rails.Permission) []rails.Permission {
		return slices.DeleteFunc(slices.Clone(from), func(p rails.Permission) bool {
			return slices.ContainsFunc(in, func(q rails.Permission) bool { return q.ID == p.ID && q.Pattern == p.Pattern && q.Until.Equal(p.Until) })
		})
	}
	unconfirmed = missing(has, had)
	err = w.Local().Update(func(local *state.State) {
		revoke(local, append(missing(had, has), unconfirmed...))
		for _, item := range linesOf(doc) {
			if !slices.ContainsFunc(has, func(p rails.Permission) bool { return p.ID == item.ID() }) {
				local.Removed = slices.DeleteFunc(local.Removed, func(r state.Removal) bool { return r.ID == item.ID() })
			}
		}
		if local.Finished != nil {
			for _, line := range local.Finished.Typed {
				if len(itemsWithID(doc, rails.ID(line.Text))) > 0 {
					local.Keep(line)
				}
			}
			local.Finished = nil
		}
	})
	if err != nil && len(unconfirmed) == 0 {
		w.Warn(fmt.Errorf("this machine could not note the change: %w", err))
		return nil, nil
	}
	return unconfirmed, err
}
