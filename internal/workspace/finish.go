package workspace

import (
	"errors"
	"fmt"
	"slices"

	"handoff/handoff"
	"handoff/internal/compose"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/rails"
	"handoff/templates"
)

// Finished is a task that has gone to the archive.
type Finished struct {
	Goal  string
	Rails []handoff.Item // that ended with it
}

// Finish moves the task to the archive, and ends its rails and permissions. Its sessions go on with the default task.
func (w *Workspace) Finish() (done Finished, err error) {
	if w.Files().Doc == nil {
		return done, w.Missing("finish")
	}
	w.takeOver(false)
	typed := w.Heard().Live(phrase.Rail, phrase.Hold, phrase.Fact, phrase.Deferral, phrase.Permission)
	if err := w.writeDown(typed); err != nil {
		return done, err
	}
	var lines []handoff.Item
	_, err = w.Store.Update(w.Handoff, func(old []byte) ([]byte, error) {
		doc, err := project.File{Name: w.Name(w.Handoff), Data: old}.Document()
		if err != nil {
			return nil, err
		}
		if lines = linesOf(doc); len(lines) == 0 && w.Task == "" {
			return nil, fmt.Errorf("%s holds no task to finish; see `handoff tasks`", w.Name(w.Handoff))
		}
		done = Finished{goalOf(doc), slices.DeleteFunc(doc.Items(handoff.Rails), func(item handoff.Item) bool {
			return item.IsNone() || phrase.IsPointer(item.Text) || phrase.IsLaterNote(item.Text)
		})}
		if err := w.ToArchive(w.dated("Finished"), doc, lines); err != nil || w.Task != "" {
			return nil, err
		}
		return []byte(templates.Handoff()), nil
	})
	if err != nil {
		return done, err
	}
	var ended []string
	for _, line := range typed {
		ended = append(ended, line.ID())
	}
	for _, item := range done.Rails {
		ended = append(ended, item.ID())
	}
	if err := w.endTask(ended); err != nil {
		w.Warn(fmt.Errorf("the rails that you typed still hold in their sessions: %w", err))
	}
	return done, nil
}

// writeDown adds the sure rails and facts that the handoff lacks, so that the archive and `undo` have them.
func (w *Workspace) writeDown(typed []hear.Line) error {
	_, err := w.Store.Update(w.Handoff, func(old []byte) ([]byte, error) {
		doc, err := project.File{Name: w.Name(w.Handoff), Data: old}.Document()
		for _, line := range typed {
			kind, lasts := map[phrase.Kind]handoff.Kind{phrase.Rail: handoff.Rails, phrase.Fact: handoff.Facts}[line.Kind]
			item := handoff.NewQuote(compose.Quotable(line.Text, w.Env.Home), line.Time.In(w.Now.Location()))
			if err == nil && lasts && line.Sure && len(itemsWithID(doc, item.ID())) == 0 && !w.isStanding(item.ID()) {
				err = doc.Append(kind, item)
			}
		}
		if err != nil {
			return nil, err
		}
		return doc.Bytes(), nil
	})
	return err
}

// endTask notes that the lines with some ids, and all that the task's sessions have said, are over.
func (w *Workspace) endTask(ended []string) error {
	end, sessions := w.latest(), append(w.others(), w.Session())
	sessions = slices.DeleteFunc(sessions, func(s *session.Session) bool { return s.ID == "" || !w.worksHere(s.ID) })
	over := func(local *state.State) {
		for _, id := range ended {
			if !local.HasTyped(id) { // the default task may have the same rail
				local.Remove(state.Removal{ID: id, At: end})
			}
		}
		for _, s := range sessions {
			local.SetPosition(state.Position{Session: s.ID, Upto: s.End(), Heard: s.End(), Reset: s.End()})
		}
	}
	errs := []error{w.Local().Update(func(local *state.State) {
		local.Finished = &state.Finished{Typed: w.state().Typed}
		local.Typed, local.Source, local.CameTicked = nil, state.Source{Since: end}, nil
		revoke(local, w.handoffPermissions(w.Files().Doc))
		over(local)
	})}
	if w.Task != "" {
		errs = append(errs, w.At("").Local().Update(over))
		for _, notes := range w.Local().SessionsOn(w.Root, w.Task) {
			errs = append(errs, notes.SetTask(w.Root, ""))
		}
	}
	return errors.Join(errs...)
}

func (w *Workspace) handoffPermissions(doc *handoff.Document) []rails.Permission {
	return rails.ReadHandoff(w.Name(w.Handoff), doc, w.RailOptions()).Permissions
}

func revoke(local *state.State, permissions []rails.Permission) {
	for _, p := range permissions {
		local.Revoke(p)
	}
}
