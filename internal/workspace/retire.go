package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/compose"
	"handoff/internal/state"
	"handoff/rails"
)

const untrueTitle = "No longer true"

func (w *Workspace) dated(title string) string {
	if title += ", " + w.Now.Format(time.DateOnly); w.Task != "" {
		return title + " (task " + w.Task + ")"
	}
	return title
}

// Retire moves the line of the handoff that has an id or some words to the archive.
func (w *Workspace) Retire(wanted string) (retired handoff.Item, err error) {
	if w.Files().Doc == nil {
		return retired, w.Missing("drop a line from")
	}
	_, err = w.editHandoff(func(doc *handoff.Document) (err error) {
		retired, err = w.retire(doc, wanted, "Dropped")
		return err
	})
	if err == nil {
		w.noteRetired(retired)
	}
	return retired, err
}

func (w *Workspace) retire(doc *handoff.Document, wanted, why string) (handoff.Item, error) {
	lines := linesOf(doc)
	i, err := pick("line of "+w.Name(w.Handoff), entriesOf(lines), wanted)
	if err != nil {
		return handoff.Item{}, err
	}
	same := slices.DeleteFunc(slices.Clone(lines), func(item handoff.Item) bool { return item.ID() != lines[i].ID() })
	if err := w.ToArchive(w.dated(why), doc, same); err != nil {
		return handoff.Item{}, err
	}
	return lines[i], doc.Remove(same...)
}

// noteRetired keeps a line from being quoted again, and from binding or allowing anything.
func (w *Workspace) noteRetired(item handoff.Item) {
	origin, _ := w.origin()
	err := w.Local().Update(func(local *state.State) {
		local.Remove(state.Removal{ID: item.ID(), At: w.latest(), Message: origin.Messages[item.ID()]})
		for _, p := range w.Files().Permissions {
			if p.File == w.Name(w.Handoff) && p.Start == item.Start {
				local.Revoke(p)
			}
		}
	})
	if err != nil {
		w.Warn(fmt.Errorf("the line is gone, but this machine could not note that: %w", err))
	}
}

// withoutUntrue returns the handoff without the lines that notes call no longer
// true, and the notes without that section. Only what a model wrote can go so.
func (w *Workspace) withoutUntrue(notes *handoff.Document) (previous []byte, rest *handoff.Document, retired []handoff.Item, refused []compose.Line, err error) {
	files := w.Files()
	var untrue, lines []handoff.Item
	if notes != nil {
		for _, s := range notes.Sections() {
			if strings.EqualFold(strings.TrimRight(s.Title, ":. "), untrueTitle) {
				untrue = append(untrue, s.Items...)
			}
		}
	}
	if len(untrue) == 0 {
		return files.Handoff.Data, notes, nil, nil, nil
	}
	if files.Doc != nil {
		lines = linesOf(files.Doc)
	}
	origin, _ := w.origin()
	for _, note := range slices.DeleteFunc(slices.Clone(untrue), handoff.Item.IsNone) {
		switch i, err := pick("line", entriesOf(lines), note.Text); {
		case err != nil:
			refused = append(refused, compose.Line{Item: note, Why: "it matches no line of the handoff, or several"})
		case !isModels(lines[i].Voice()) || origin.WasEdited(lines[i]) || isBinding(files.Set, files.Handoff.Name, lines[i]):
			refused = append(refused, compose.Line{Item: note, Why: "only the user can end that line (`" + w.Command("drop") + " " + lines[i].ID() + "`)"})
		case !slices.ContainsFunc(retired, func(item handoff.Item) bool { return item.Start == lines[i].Start }):
			retired = append(retired, lines[i])
			w.state().Remove(state.Removal{ID: lines[i].ID(), At: w.latest()})
		}
	}
	rest, previous = new(*notes), files.Handoff.Data
	if err = rest.Remove(untrue...); len(retired) > 0 {
		doc := *files.Doc
		err = cmp.Or(err, doc.Remove(retired...))
		previous = doc.Bytes()
	}
	return previous, rest, retired, refused, err
}

func isBinding(set rails.Set, file string, item handoff.Item) bool {
	return slices.ContainsFunc(set.Rails, func(r rails.Rail) bool { return r.File == file && r.Start >= item.Start && r.Start < item.End })
}
