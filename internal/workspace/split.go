package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"handoff/handoff"
	"handoff/internal/compose"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/project"
	"handoff/internal/safefile"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/rails"
	"handoff/templates"
)

// rivals returns the ids of the session that wrote the handoff and of those in its sitting,
// if they ran at the same time as s and toward another goal. Otherwise s continues their task.
func (w *Workspace) rivals(opts NewOptions, s *session.Session) []string {
	doc, writer := w.Files().Doc, w.state().Source.ID
	if isChosen := w.Task != "" || w.pick.IsSet(); isChosen || doc == nil || goalOf(doc) == "" {
		return nil
	}
	if writer == "" || s.ID == "" || !w.worksHere(writer) || slices.Contains(w.sitting(s.ID), writer) {
		return nil
	}
	ids, overlap := w.sitting(writer), false
	start, end := s.Span()
	for _, other := range w.others() {
		if slices.Contains(w.sitting(other.ID), writer) {
			itsStart, _ := other.Span()
			ids, overlap = append(ids, other.ID), overlap || hasContentAfter(other, start) && itsStart.Before(end)
		}
	}
	if !overlap {
		return nil
	}
	goal := opts.Goal
	if opts.Notes != nil {
		goal = cmp.Or(goal, goalOf(opts.Notes))
	}
	// One that began after the handoff was written was briefed on it, and only a stated goal sets it apart.
	if goal == "" && start.Before(w.writtenAt()) {
		alone, err := compose.New(compose.Input{Session: s, Heard: hear.Events(s.Events, hear.Past{}), Root: w.Root, Home: w.Env.Home, Now: w.Now})
		if doc, parseErr := handoff.Parse(alone.Data); err == nil && parseErr == nil {
			goal = goalOf(doc)
		}
	}
	const alike = 0.5
	if mine, theirs := phrase.TermsOf(goal), phrase.TermsOf(goalOf(doc)); goal == "" || goal == goalOf(doc) || max(mine.Share(theirs), theirs.Share(mine)) > alike {
		return nil
	}
	return ids
}

// sitting returns the id of a session, and of those that were cleared for it.
func (w *Workspace) sitting(id string) []string {
	ids := []string{id}
	previous, _ := w.Local().Notes(id).Previous()
	for _, p := range previous {
		if p.Cleared {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// moveAside copies the handoff and its local state to a task with a name, gives that to the rivals, and then leaves their part out.
func (w *Workspace) moveAside(rivals []string) (*Task, error) {
	files := w.Files()
	name := w.freeName(goalOf(files.Doc))
	theirs, before := w.At(name), *w.state()
	if err := w.HideLike(theirs.Handoff, w.Handoff); err != nil {
		return nil, err
	}
	if _, err := w.Store.Update(theirs.Handoff, func([]byte) ([]byte, error) { return files.Handoff.Data, nil }); err != nil {
		return nil, err
	}
	own := w.sitting(w.Session().ID)
	err := theirs.Local().Update(func(local *state.State) {
		*local = before
		local.Typed = slices.DeleteFunc(slices.Clone(before.Typed), func(l state.Line) bool { return slices.Contains(own, l.Session) })
	})
	for _, id := range rivals {
		err = cmp.Or(err, w.Local().Notes(id).SetTask(w.Root, name))
	}
	if err == nil {
		err = w.Local().Update(func(local *state.State) { forgetRivals(local, rivals, files) })
	}
	if err != nil {
		return nil, fmt.Errorf("another session's task is in %s, so it is unchanged: %w, or give yours a name with --task", files.Handoff.Name, err)
	}
	return &Task{Name: name, File: w.Name(theirs.Handoff), Goal: goalOf(files.Doc)}, w.leaveOut(rivals)
}

func forgetRivals(local *state.State, rivals []string, files project.Contents) {
	local.Typed = slices.DeleteFunc(slices.Clone(local.Typed), func(l state.Line) bool { return slices.Contains(rivals, l.Session) })
	local.Receipts, local.Granted = slices.Clone(local.Receipts), maps.Clone(local.Granted)
	local.Source, local.Writes, local.CameTicked = state.Source{}, nil, nil
	for _, p := range files.Permissions {
		if p.File == files.Handoff.Name {
			local.Revoke(p)
		}
	}
}

// leaveOut goes on as if the handoff held only the rails and the user's facts that did not come from the rivals. It writes nothing.
func (w *Workspace) leaveOut(rivals []string) error {
	files, local := w.Files(), w.state()
	doc, err := handoff.Parse([]byte(templates.Handoff()))
	for _, kind := range []handoff.Kind{handoff.Rails, handoff.Facts} {
		staying := slices.DeleteFunc(files.Doc.Items(kind), func(item handoff.Item) bool {
			rivalTyped := func(l state.Line) bool { return slices.Contains(rivals, l.Session) && rails.ID(l.Text) == item.ID() }
			isAgentsFact := kind == handoff.Facts && item.Voice() != handoff.User
			return item.IsNone() || isAgentsFact || slices.ContainsFunc(local.Typed, rivalTyped)
		})
		if len(staying) > 0 && err == nil {
			err = doc.Append(kind, staying...)
		}
	}
	if err == nil {
		err = doc.SetStamp(handoff.Stamp{At: w.Now})
	}
	if err != nil {
		return fmt.Errorf("%s: %w", files.Handoff.Name, err)
	}
	forgetRivals(local, rivals, files)
	files.Handoff.Data = doc.Bytes()
	files, err = w.NewContents(files.Handoff, doc, files.Instructions)
	w.files, w.heard = &files, nil
	return err
}

// freeName makes a task's name of the first words of its goal.
func (w *Workspace) freeName(goal string) string {
	const mostWords, longest = 3, 30
	words := strings.FieldsFunc(strings.ToLower(goal), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	words = slices.DeleteFunc(words, func(word string) bool { return len(phrase.TermsOf(word)) == 0 })
	letters := []rune(strings.Join(words[:min(len(words), mostWords)], "-"))
	stem := cmp.Or(strings.TrimRight(string(letters[:min(len(letters), longest)]), "-"), "other")
	for n, name := 2, stem; ; n, name = n+1, fmt.Sprintf("%s-%d", stem, n) {
		if !safefile.Exists(w.TaskPath(name)) && name != project.DefaultTask {
			return name
		}
	}
}
