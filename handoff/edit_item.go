package handoff

import (
	"fmt"
	"slices"

	"handoff/internal/markdown"
)

// locate returns item as it now stands in the document.
func (d *Document) locate(item Item) (Item, error) {
	if item.origin != nil && item.origin.Text() == d.Text() {
		return item, nil
	}
	found := d.alike(item)
	// Of two items that were alike, the one that is left may be the other.
	if len(found) != 1 || item.origin != nil && len(item.origin.alike(item)) > 1 {
		return Item{}, fmt.Errorf("%q is gone from the document or cannot be told from another item; take it from Items again", markdown.Clip(item.Text, 60))
	}
	return found[0], nil
}

func (d *Document) alike(item Item) (found []Item) {
	for _, s := range d.sections {
		for _, other := range s.Items {
			if (item.origin == nil || s.Title == item.heading) && other.Text == item.Text && slices.Equal(other.Tags, item.Tags) {
				found = append(found, other)
			}
		}
	}
	return found
}

// Remove deletes items. A section that they leave empty says "None recorded.".
//
// An item that was read before an edit, or from another document, stands for the one with
// its text and tags under the same heading; one that was built by hand, under any heading.
// If there is none, or there are or were several, Remove fails and changes nothing.
func (d *Document) Remove(items ...Item) error {
	gone := map[int]bool{}
	for _, item := range items {
		item, err := d.locate(item)
		if err != nil {
			return err
		}
		gone[item.Start] = true
	}
	var edits []markdown.Edit
	for _, s := range d.sections {
		left := len(s.Items)
		for _, item := range s.Items {
			if !gone[item.Start] {
				continue
			}
			edit := markdown.Edit{Span: span(item)}
			if left--; item.inline {
				edit.Start, edit.Text = item.textAt, "\n"
			}
			if left == 0 && item.kind != markdown.Row && s.Kind != Other {
				edit.Text = noneRecorded + "\n"
			}
			edits = append(edits, edit)
		}
	}
	return d.apply(edits...)
}

// Tick marks an item as done, unless it already is. It finds the item as [Document.Remove] does.
func (d *Document) Tick(item Item) error {
	item, err := d.locate(item)
	switch {
	case err != nil, item.Done:
		return err
	case item.Step:
		return d.apply(markdown.Edit{Span: markdown.Span{Start: item.textAt + 1, End: item.textAt + 2}, Text: "x"})
	case item.kind == markdown.Item || item.kind == markdown.Paragraph:
		return d.apply(markdown.Insert(item.textAt, "[x] "))
	}
	return fmt.Errorf("line %d is a table row or code, which has no box to tick; edit it by hand", item.Line)
}
