package cli

import (
	"fmt"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/project"
	"handoff/rails"
)

func railsDropCommand() command {
	return command{
		name: "drop", operands: "ID", least: 1, most: 1, flags: sessionFlags(), run: runRailsDrop,
		usage: "remove a rail, a permission or a line quoted from chat",
	}
}

func runRailsDrop(in *invocation) error {
	b, err := in.binding(false)
	if err != nil {
		return err
	}
	var quotes []entry
	if b.Doc != nil {
		for _, item := range append(b.Doc.Items(handoff.Facts), b.Doc.Items(handoff.Decisions)...) {
			if item.Voice() == handoff.User {
				quotes = append(quotes, entry{item.ID(), item.Text})
			}
		}
	}
	n, err := b.name(in.operand(), quotes...)
	if err != nil {
		return err
	}
	files, err := in.filesHolding(b, n)
	if err != nil {
		return err
	}
	for _, name := range files {
		if err := in.dropFrom(name, n.id); err != nil {
			return err
		}
	}
	err = in.project.UpdateState(func(state *project.State) {
		state.Drop(in.Now, n.id)
		state.Revoke(n.permissions...)
	})
	switch {
	case len(files) == 0 && err != nil:
		return fmt.Errorf("nothing was dropped: %w, or type `unrail:` and its words to the agent", err)
	case len(files) == 0:
		files = []string{"what was heard"}
	case err != nil && len(n.heard) > 0:
		in.log.warn("it still holds in the session where it was typed: %v", err)
	case err != nil:
		in.log.warn("the line is gone, but this machine could not note that: %v", err)
	}
	in.out.line("Dropped from %s: %s", in.out.bold(strings.Join(files, " and ")), display.Excerpt(n.text, 200))
	return nil
}

// filesHolding returns the files to drop a line from, or an error if it cannot go from all of them.
func (in *invocation) filesHolding(b binding, n named) ([]string, error) {
	var files []string
	if b.Doc != nil && len(itemsWithID(b.Doc, n.id)) > 0 {
		files = append(files, b.Handoff.Name)
	}
	for _, at := range placesOf(rails.Set{Rails: n.rails, Permissions: n.permissions}, n.id) {
		if at.Start == at.End {
			return nil, fmt.Errorf("that rail is part of a longer text; remove it by hand, at %s:%d", at.File, at.Line)
		}
		if _, err := in.project.Writable(in.project.Path(at.File)); err != nil {
			return nil, err
		}
		if !slices.Contains(files, at.File) {
			files = append(files, at.File)
		}
	}
	return files, nil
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

// dropFrom finds the line again under the file's lock, since its place may have moved.
func (in *invocation) dropFrom(name, id string) (err error) {
	p := in.project
	if p.Path(name) == p.Handoff {
		_, err = in.editHandoff(func(doc *handoff.Document) error { return doc.Remove(itemsWithID(doc, id)...) })
		return err
	}
	_, err = p.Store.Update(p.Path(name), func(data []byte) ([]byte, error) {
		set, err := rails.Read(name, data, p.RailOptions())
		if err != nil || data == nil {
			return data, err
		}
		return project.WithoutRails(data, placesOf(set, id)...)
	})
	return err
}
