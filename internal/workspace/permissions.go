package workspace

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"handoff/handoff"
	"handoff/internal/compose"
	"handoff/internal/markdown"
	"handoff/internal/redact"
	"handoff/internal/state"
	"handoff/rails"
)

// Allow writes a permission to the handoff, and keeps its receipt.
func (w *Workspace) Allow(on rails.Action, pattern string, until time.Time) (rails.Permission, error) {
	p := rails.Permission{On: on, Pattern: markdown.Fold(pattern), Until: until, Confirmed: true}
	if err := on.Validate(p.Pattern); err != nil {
		return p, err
	}
	if len(redact.Find(p.Pattern)) > 0 {
		return p, errors.New("the pattern holds a credential; put * in its place")
	}
	verb := map[rails.Action]string{rails.OnRun: "Run", rails.OnEdit: "Edit", rails.OnRead: "Read", rails.OnTool: "Use"}[on]
	item := handoff.NewItem(verb+" "+markdown.CodeSpan(p.Pattern)+".", handoff.Added.On(w.Now), p.Tag(), compose.UntilTag(until))
	p.ID = item.ID()
	// A receipt without its line grants nothing, so it comes first.
	if err := w.grant(p); err != nil {
		return p, err
	}
	_, err := w.editHandoff(func(doc *handoff.Document) error {
		earlier := slices.DeleteFunc(doc.Items(handoff.Permissions), func(old handoff.Item) bool { return old.Text != item.Text })
		return errors.Join(doc.Remove(earlier...), doc.Append(handoff.Permissions, item))
	})
	return p, err
}

// grant keeps receipts. They have no second place: one in the worktree could come with a checkout.
func (w *Workspace) grant(permissions ...rails.Permission) error {
	err := w.Local().Update(func(local *state.State) {
		for i, p := range permissions {
			local.Grant(p, w.Now)
			permissions[i].Confirmed = true
		}
	})
	if err != nil {
		return fmt.Errorf("nothing was granted, as its receipt cannot be kept: %w, and run this outside any sandbox", err)
	}
	return nil
}

// confirm grants the permissions of one line that stands in a file.
func (w *Workspace) confirm(permissions []rails.Permission) error {
	first := permissions[0]
	if first.Expired(w.Now) {
		return fmt.Errorf("that permission ended on %s; grant a new one with `handoff rails allow`",
			first.Until.In(w.Now.Location()).Format("2006-01-02 at 15:04"))
	}
	err := w.grant(permissions...)
	if err == nil && isModels(first.Voice) && first.File == w.Name(w.Handoff) {
		_, err = w.editHandoff(func(doc *handoff.Document) error { return adopt(doc, first.ID, handoff.Added.On(w.Now)) })
	}
	return err
}

// adopt gives a model's permission the voice of the user's act.
func adopt(doc *handoff.Document, id string, voice handoff.Tag) error {
	items := itemsWithID(doc, id)
	if len(items) == 0 {
		return nil
	}
	adopted := items[0]
	adopted.Tags = append(slices.Clone(adopted.Tags), voice)
	return errors.Join(doc.Remove(items...), doc.Append(handoff.Permissions, adopted))
}
