package handoff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"handoff/internal/markdown"
)

const noneRecorded = "None recorded."

func (d *Document) apply(edits ...markdown.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	file, err := d.file.Apply(edits...)
	if err != nil {
		return err
	}
	edited, err := newDocument(file)
	if err == nil {
		*d = *edited
	}
	return err
}

// add makes edits that add items, and keeps them only if every item reads back in a section of its kind.
func (d *Document) add(kind Kind, items []Item, edits ...markdown.Edit) error {
	edited := *d
	if err := edited.apply(edits...); err != nil {
		return err
	}
	found := map[string]bool{}
	for _, item := range edited.Items(kind) {
		found[item.Markdown] = true
	}
	for _, item := range items {
		if !found[item.Markdown] && !item.IsNone() {
			return fmt.Errorf("%q would not read back from the %s section; end any open block or merge conflict there, or add the line by hand",
				markdown.Clip(item.Text, 60), kind.Title())
		}
	}
	*d = edited
	return nil
}

// Append adds items at the end of the section of a kind. A missing section is
// made, and says "None recorded." if there are no items.
func (d *Document) Append(kind Kind, items ...Item) error {
	s := d.section(kind)
	if s == nil {
		return d.addSection(kind, kind.Title(), d.placeFor(kind), items)
	}
	err := d.insert(s, len(s.Items), items)
	if err != nil && s.level == 0 {
		// A label in the middle of another section holds only its own line.
		return d.addSection(kind, kind.Title(), d.placeFor(kind), items)
	}
	return err
}

// AppendTitled adds items to the section with a title, which is made at the end if it is missing.
func (d *Document) AppendTitled(title string, items ...Item) error {
	for i := range d.sections {
		if s := &d.sections[i]; strings.EqualFold(s.Title, title) {
			return d.insert(s, len(s.Items), items)
		}
	}
	return d.apply(d.block(len(d.file.Text), d.heading(title)+cmp.Or(list("- ", items), noneRecorded+"\n")))
}

// Prepend adds items where a reader meets them first: at the start of the
// section of a kind, or, for state that would lie below other sections, in a
// new section on top.
func (d *Document) Prepend(kind Kind, items ...Item) error {
	if kind != State {
		if s := d.section(kind); s != nil && s.level > 0 {
			return d.insert(s, 0, items)
		}
		return d.Append(kind, items...)
	}
	for i := range d.sections {
		switch s := &d.sections[i]; {
		case s.isTitle, s.Kind == Goal && s.level > 0 && len(s.Items) < 4:
		case s.Kind == State && s.level > 0 && strings.EqualFold(s.Title, State.Title()):
			return d.insert(s, 0, items)
		default:
			return d.addSection(kind, kind.Title(), s.head.Start, items)
		}
	}
	if len(d.sections) == 1 && d.sections[0].isTitle && len(d.sections[0].Items) > 0 {
		// Prose without sections gets a heading, so that it does not pass for the new state.
		text := d.heading(kind.Title()) + list("- ", items) + "\n" + d.heading("Original text")
		return d.add(kind, items, d.block(max(d.titleEnd, d.stampEnd()), text))
	}
	return d.addSection(kind, kind.Title(), len(d.file.Text), items)
}

func (d *Document) stampEnd() int {
	if d.stampSpan.End == 0 {
		return 0
	}
	return d.file.LineSpan(d.file.Line(d.stampSpan.End - 1)).End
}

// placeFor returns where a new section goes: in the usual order in a stamped file, else at the end.
func (d *Document) placeFor(kind Kind) int {
	for _, s := range d.sections {
		if d.stampSpan.End > 0 && s.level == d.level() && s.Title == s.Kind.Title() && s.Kind != Other && s.Kind.rank() > kind.rank() {
			return s.head.Start
		}
	}
	return len(d.file.Text)
}

// level returns the heading level of the file's outermost sections.
func (d *Document) level() int {
	level := 0
	for _, s := range d.sections {
		if s.level > 0 && !s.isTitle && (level == 0 || s.level < level) {
			level = s.level
		}
	}
	if level == 0 && len(d.sections) > 0 && d.sections[0].level > 1 {
		return min(d.sections[0].level+1, 6)
	}
	return cmp.Or(level, 2)
}

func (d *Document) heading(title string) string {
	return strings.Repeat("#", d.level()) + " " + markdown.Escape(title) + "\n"
}

func (d *Document) addSection(kind Kind, title string, at int, items []Item) error {
	heading := d.heading(title)
	if i := slices.IndexFunc(d.sections, func(s Section) bool { return s.head.Start == at }); i >= 0 {
		// A deeper heading right below would become part of the new section.
		heading = strings.Repeat("#", max(d.sections[i].level-d.level(), 0)) + heading
	}
	return d.add(kind, items, d.block(at, heading+cmp.Or(list("- ", items), noneRecorded+"\n")))
}

// block returns the edit that inserts text with a blank line on each side.
func (d *Document) block(at int, text string) markdown.Edit {
	at = d.file.PastConflict(at)
	if !d.file.BlankBefore(at) {
		text = "\n" + text
	}
	if !d.file.BlankAfter(at) {
		text += "\n"
	}
	return markdown.Insert(at, text)
}

func list(marker string, items []Item) string {
	var text strings.Builder
	for _, item := range items {
		if item.nested != nil {
			item.Markdown = item.nested[0]
		}
		text.WriteString(marker + item.String() + "\n")
		for _, sub := range item.nested[min(1, len(item.nested)):] {
			text.WriteString(strings.Repeat(" ", len(marker)) + sub + "\n")
		}
	}
	return text.String()
}

// insert puts items before the section's item number index.
func (d *Document) insert(s *Section, index int, items []Item) error {
	if len(items) == 0 {
		return nil
	}
	at, marker := s.head.End, "- "
	if len(s.Items) > 0 {
		neighbour := s.Items[max(index-1, 0)]
		if neighbour.Markdown == noneRecorded && len(s.Items) == 1 && !neighbour.inline {
			return d.add(s.Kind, items, markdown.Edit{Span: span(neighbour), Text: list(marker, items)})
		}
		if index > 0 {
			at = neighbour.End
		} else if neighbour.kind == markdown.Item {
			at = neighbour.Start
		}
		if own := d.file.Text[neighbour.Start:max(neighbour.Start, neighbour.textAt)]; neighbour.kind == markdown.Item && isBullet(own) {
			marker = own
		}
	}
	at = d.file.PastConflict(at)
	text := list(marker, items)
	if index > 0 && s.Items[index-1].kind != markdown.Item {
		text = "\n" + text
	}
	// Without a blank line, text below would run on as part of the last item.
	if next := d.file.LineText(d.file.Line(at)); !d.file.BlankAfter(at) && !strings.HasPrefix(next, marker) && !strings.HasPrefix(next, "#") {
		text += "\n"
	}
	return d.add(s.Kind, items, markdown.Insert(at, text))
}

func isBullet(marker string) bool {
	return slices.Contains([]string{"-", "*", "+"}, strings.TrimSpace(marker))
}

func span(item Item) markdown.Span { return markdown.Span{Start: item.Start, End: item.End} }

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

// RemoveEmpty deletes the sections of a kind that hold only "None recorded." under our own title.
func (d *Document) RemoveEmpty(kind Kind) error {
	var edits []markdown.Edit
	for i, s := range d.sections {
		if s.Kind != kind || s.Title != kind.Title() || s.level == 0 || len(s.Items) != 1 || s.Items[0].Markdown != noneRecorded {
			continue
		}
		whole := markdown.Span{Start: s.head.Start, End: s.Items[0].End}
		if i+1 < len(d.sections) && d.sections[i+1].level > s.level || strings.Contains(d.file.Slice(whole), "<!--") {
			continue
		}
		if whole.Start > 0 && d.file.BlankBefore(whole.Start) {
			whole.Start = d.file.LineSpan(s.Line - 1).Start
		}
		edits = append(edits, markdown.Edit{Span: whole})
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
