package workspace

import (
	"handoff/handoff"
	"handoff/internal/project"
)

// Note is a line of a task or of the archive.
type Note struct {
	handoff.Item
	File string
}

// Notes returns the lines of the archive and of all tasks.
func (w *Workspace) Notes() (notes []Note) {
	add := func(file project.File, doc *handoff.Document, err error) {
		if w.warn(err) || doc == nil {
			return
		}
		for _, item := range linesOf(doc) {
			notes = append(notes, Note{item, file.Name})
		}
	}
	view := w.Worktree()
	add(view.Archived())
	for _, task := range view.Tasks() {
		add(view.At(task).Handoff())
	}
	return notes
}
