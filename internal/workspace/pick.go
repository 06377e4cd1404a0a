package workspace

import (
	"fmt"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/shell"
	"handoff/rails"
)

// entry is something that the user can name by its id.
type entry struct{ id, text string }

// pick returns the index of the first entry that the user means: by its whole
// text, the start of its id or a part of its text.
func pick(what string, entries []entry, wanted string) (int, error) {
	wanted = strings.ToLower(markdown.Fold(wanted))
	candidates, cause := entries, fmt.Sprintf("no %s matches %q", what, wanted)
	for _, matches := range []func(entry) bool{
		func(e entry) bool { return strings.ToLower(e.text) == wanted },
		func(e entry) bool { return strings.HasPrefix(e.id, wanted) },
		func(e entry) bool { return strings.Contains(strings.ToLower(e.text), wanted) },
	} {
		found := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return wanted == "" || !matches(e) })
		if len(found) == 0 {
			continue
		}
		if !slices.ContainsFunc(found, func(e entry) bool { return e.id != found[0].id }) {
			return slices.Index(entries, found[0]), nil
		}
		candidates, cause = found, fmt.Sprintf("%q is ambiguous: it matches %d", wanted, len(found))
		break
	}
	if len(candidates) == 0 {
		return 0, fmt.Errorf("%s, as there is none; check that this is the right project", cause)
	}
	list := ""
	for _, e := range candidates[:min(len(candidates), 12)] {
		list += fmt.Sprintf("\n  %s  %s", e.id, display.Excerpt(e.text, 66))
	}
	return 0, fmt.Errorf("%s; give more of its words, or one of these ids:%s", cause, list)
}

func entriesOf(items []handoff.Item) (entries []entry) {
	for _, item := range items {
		entries = append(entries, entry{item.ID(), item.Text})
	}
	return entries
}

// named is all that has the id which the user gave.
type named struct {
	entry
	rails       []rails.Rail
	permissions []rails.Permission
	heard       []hear.Line
}

// name finds an id among the rails, the permissions, what was heard and more entries.
func (w *Workspace) name(wanted string, more ...entry) (named, error) {
	files := w.Files()
	var entries []entry
	heard := w.Heard().Live(phrase.Rail, phrase.Hold, phrase.Permission, phrase.Fact, phrase.Deferral)
	for _, rail := range w.withLent(files.Set).Rails {
		entries = append(entries, entry{rail.ID, rail.Text})
	}
	for _, p := range files.Permissions {
		entries = append(entries, entry{p.ID, p.Text})
	}
	for _, line := range heard {
		entries = append(entries, entry{line.ID(), line.Text})
	}
	entries = append(entries, more...)
	i, err := pick("rail or permission", entries, wanted)
	if err != nil {
		return named{}, err
	}
	id := entries[i].id
	found, err := w.nearest(files.Rails, id)
	if err != nil {
		return named{}, err
	}
	return named{
		entries[i], found,
		slices.DeleteFunc(slices.Clone(files.Permissions), func(p rails.Permission) bool { return p.ID != id }),
		slices.DeleteFunc(heard, func(l hear.Line) bool { return l.ID() != id }),
	}, nil
}

// nearest returns the rails with an id. Where packages have the same words, it takes those of the folder that the command runs in.
func (w *Workspace) nearest(all []rails.Rail, id string) ([]rails.Rail, error) {
	isOther := func(r rails.Rail) bool { return r.ID != id }
	found := slices.DeleteFunc(slices.Clone(all), isOther)
	if len(found) == 0 && len(slices.DeleteFunc(slices.Clone(w.mainCheckout().lent), isOther)) > 0 {
		return nil, fmt.Errorf("that rail stands in the main checkout; run this with -C %s", display.Word(w.MainRoot()))
	}
	var folders []string
	for _, r := range found {
		folders = append(folders, r.Folder)
	}
	if folders = slices.Compact(slices.Sorted(slices.Values(folders))); len(folders) <= 1 {
		return found, nil
	}
	for _, folder := range slices.Backward(folders) {
		if shell.Within(w.Name(w.Dir), folder) {
			return slices.DeleteFunc(found, func(r rails.Rail) bool { return r.Folder != folder }), nil
		}
	}
	return nil, fmt.Errorf("that rail stands in several folders; run this with -C and one of: %s", display.Excerpt(strings.Join(folders, ", "), 400))
}

// itemsWithID finds items by their own id, or by that of the rail or permission that they are.
func itemsWithID(doc *handoff.Document, id string) []handoff.Item {
	set := rails.ReadHandoff("", doc, rails.Options{NoDerived: true})
	starts := map[int]bool{}
	for _, at := range placesOf(set, id) {
		starts[at.Start] = starts[at.Start] || at.End > at.Start
	}
	var items []handoff.Item
	for _, s := range doc.Sections() {
		for _, item := range s.Items {
			if item.ID() == id && s.Kind != handoff.Goal || starts[item.Start] {
				items = append(items, item)
			}
		}
	}
	return items
}

func placesOf(set rails.Set, id string) (places []rails.Place) {
	for _, rail := range set.Rails {
		if rail.ID == id {
			places = append(places, rail.Place)
		}
	}
	for _, p := range set.Permissions {
		if p.ID == id {
			places = append(places, p.Place)
		}
	}
	return places
}
