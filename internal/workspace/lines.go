package workspace

import (
	"errors"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/redact"
	"handoff/templates"
)

// Add adds a line to a section of the handoff, unless it is there already.
// Unless replaces is "", the line with that id or those words goes to the archive.
func (w *Workspace) Add(kind handoff.Kind, text, why, replaces string) (item, replaced handoff.Item, added bool, err error) {
	if text = w.cleanArgument(text); text == "" {
		return item, replaced, false, errors.New("the text is empty; say what to add")
	}
	if kind == handoff.Commands && !strings.Contains(text, "`") {
		text = markdown.CodeSpan(text)
	}
	if why = w.cleanArgument(why); why != "" {
		text = withReason(text, why)
	}
	item = handoff.NewItem(text, handoff.Added.On(w.Now))
	item.Step = kind == handoff.Next
	if replaces != "" {
		w.Files() // as they were before
	}
	added, err = w.editHandoff(func(doc *handoff.Document) (err error) {
		if replaces != "" {
			if replaced, err = w.retire(doc, replaces, "Replaced"); err != nil {
				return err
			}
		}
		if slices.ContainsFunc(doc.Items(kind), func(old handoff.Item) bool { return old.Text == item.Text && !old.Done && !isModels(old.Voice()) }) {
			return nil
		}
		return doc.Append(kind, item)
	})
	if replaces != "" && err == nil && replaced.ID() != item.ID() {
		w.noteRetired(replaced)
	}
	return item, replaced, added, err
}

func isModels(voice handoff.Voice) bool { return voice == handoff.Agent || voice == handoff.Summary }

// Done ticks the open step or question that has an id or some words.
func (w *Workspace) Done(wanted string) (closed handoff.Item, err error) {
	_, err = w.editHandoff(func(doc *handoff.Document) error {
		open := slices.DeleteFunc(append(doc.Items(handoff.Next), doc.Items(handoff.Questions)...), func(item handoff.Item) bool { return item.Done })
		i, err := pick("open step or question", entriesOf(open), wanted)
		if err != nil {
			return err
		}
		closed = open[i]
		return doc.Tick(closed)
	})
	return closed, err
}

// cleanArgument makes an argument fit to be written, and says if it held a secret.
func (w *Workspace) cleanArgument(text string) string {
	if len(redact.Find(redact.Printable(text))) > 0 {
		w.Warn(errors.New("a credential in the text was redacted"))
	}
	return markdown.Fold(redact.Home(display.Safe(text), w.Env.Home))
}

func withReason(text, why string) string {
	if !strings.HasPrefix(strings.ToLower(why), "because ") {
		why = "because " + why
	}
	if strings.TrimRight(why, ".!?。") == why {
		why += "."
	}
	return strings.TrimSuffix(text, ".") + ", " + why
}

// editHandoff changes the handoff under its lock, starting from the template if there is none.
func (w *Workspace) editHandoff(change func(*handoff.Document) error) (changed bool, err error) {
	return w.Store.Update(w.Handoff, func(old []byte) ([]byte, error) {
		if len(old) == 0 {
			old = []byte(templates.Handoff())
		}
		doc, err := project.File{Name: w.Name(w.Handoff), Data: old}.Document()
		if err != nil {
			return nil, err
		}
		err = change(doc)
		return doc.Bytes(), err
	})
}
