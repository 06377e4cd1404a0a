package cli

import (
	"errors"
	"fmt"
	"slices"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/rails"
)

func railsKeepCommand() command {
	return command{
		name: "keep", operands: "ID", least: 1, most: 1, flags: sessionFlags(), run: runRailsKeep,
		usage: "move a rail to the instruction file for good, or confirm a permission",
	}
}

// named is all that has the id which the user gave.
type named struct {
	entry
	rails       []rails.Rail
	permissions []rails.Permission
	heard       []hear.Line
}

// name finds an id among the rails, the permissions, what was heard and more entries.
func (b binding) name(wanted string, more ...entry) (named, error) {
	var entries []entry
	heard := b.heard.Live(phrase.Rail, phrase.Hold, phrase.Permission, phrase.Fact, phrase.Deferral)
	for _, rail := range b.Rails {
		entries = append(entries, entry{rail.ID, rail.Text})
	}
	for _, p := range b.Permissions {
		entries = append(entries, entry{p.ID, p.Text})
	}
	for _, line := range heard {
		entries = append(entries, entry{line.ID(), line.Text})
	}
	entries = append(entries, more...)
	i, err := pick("rail or permission", entries, wanted, false)
	if err != nil {
		return named{}, err
	}
	id := entries[i].id
	return named{
		entries[i],
		slices.DeleteFunc(slices.Clone(b.Rails), func(r rails.Rail) bool { return r.ID != id }),
		slices.DeleteFunc(slices.Clone(b.Permissions), func(p rails.Permission) bool { return p.ID != id }),
		slices.DeleteFunc(heard, func(l hear.Line) bool { return l.ID() != id }),
	}, nil
}

func runRailsKeep(in *invocation) error {
	b, err := in.binding(false)
	if err != nil {
		return err
	}
	n, err := b.name(in.operand())
	if err != nil {
		return err
	}
	standing := slices.IndexFunc(n.rails, func(r rails.Rail) bool { return r.File != b.Handoff.Name })
	switch {
	case len(n.permissions) > 0:
		return in.confirm(n)
	case standing >= 0:
		in.out.line("That rail is standing already, in %s.", in.out.bold(n.rails[standing].File))
		return nil
	case len(n.rails) > 0:
		item := handoff.NewItem(n.text)
		if i := slices.IndexFunc(b.Doc.Items(handoff.Rails), startsAt(n.rails[0].Place)); i >= 0 {
			item = b.Doc.Items(handoff.Rails)[i]
		}
		return in.keep(b, n, item)
	case n.heard[0].Kind == phrase.Permission:
		return errors.New("a typed permission lasts for its session; grant one that outlasts it with `handoff rails allow PATTERN --for 8h`")
	}
	return in.keep(b, n, handoff.NewQuote(in.clean(n.text), n.heard[0].Time.In(in.Now.Location())))
}

func startsAt(place rails.Place) func(handoff.Item) bool {
	return func(item handoff.Item) bool { return item.Start == place.Start }
}

// keep writes the rail to its new place before it leaves the old one.
func (in *invocation) keep(b binding, n named, item handoff.Item) error {
	rail, _, err := in.placeRail(b.Contents, nil, item)
	if err == nil && len(n.rails) > 0 {
		_, err = in.editHandoff(func(doc *handoff.Document) error { return doc.Remove(itemsWithID(doc, n.id)...) })
	}
	if err != nil {
		return err
	}
	in.out.line("Kept for good in %s:", in.out.bold(rail.File))
	in.printRail(rail)
	return nil
}

func (in *invocation) confirm(n named) error {
	first := n.permissions[0]
	if first.Expired(in.Now) {
		return fmt.Errorf("that permission ended on %s; grant a new one with `handoff rails allow`",
			first.Until.In(in.Now.Location()).Format("2006-01-02 at 15:04"))
	}
	if err := in.grant(n.permissions...); err != nil {
		return err
	}
	if (first.Voice == handoff.Agent || first.Voice == handoff.Summary) && first.File == in.project.Name(in.project.Handoff) {
		if _, err := in.editHandoff(func(doc *handoff.Document) error { return adopt(doc, n.id, handoff.Added.On(in.Now)) }); err != nil {
			return err
		}
	}
	in.out.line("Confirmed on this machine: %s", display.Excerpt(n.text, 200))
	for _, p := range n.permissions {
		p.Confirmed = true
		in.out.line("  %s", in.permissionStatus(p))
	}
	return nil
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
