package handoff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"handoff/internal/markdown"
)

const noneRecorded = "None recorded."

func (s Section) saysNoneRecorded() bool {
	return len(s.Items) == 1 && s.Items[0].Markdown == noneRecorded
}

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
		return d.addSection(kind, d.placeFor(kind), items)
	}
	err := d.insert(s, len(s.Items), items)
	if err != nil && !s.isHeading() {
		// A label in the middle of another section holds only its own line.
		return d.addSection(kind, d.placeFor(kind), items)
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
	return d.apply(d.block(len(d.file.Text), d.heading(title)+sectionBody(items)))
}

// Prepend adds items where a reader meets them first: at the start of the
// section of a kind, or, for state that would lie below other sections, in a
// new section on top.
func (d *Document) Prepend(kind Kind, items ...Item) error {
	if kind != State {
		if s := d.section(kind); s != nil && s.isHeading() {
			return d.insert(s, 0, items)
		}
		return d.Append(kind, items...)
	}
	const shortGoal = 3 // items; a longer goal would push the state off the first screen
	for i := range d.sections {
		switch s := &d.sections[i]; {
		case s.isTitle, s.Kind == Goal && s.isHeading() && len(s.Items) <= shortGoal:
		case s.Kind == State && s.isHeading() && strings.EqualFold(s.Title, State.Title()):
			return d.insert(s, 0, items)
		default:
			return d.addSection(kind, s.head.Start, items)
		}
	}
	if len(d.sections) == 1 && d.sections[0].isTitle && len(d.sections[0].Items) > 0 {
		// Prose without sections gets a heading, so that it does not pass for the new state.
		text := d.heading(kind.Title()) + list("- ", items) + "\n" + d.heading("Original text")
		return d.add(kind, items, d.block(max(d.titleEnd, d.stampEnd()), text))
	}
	return d.addSection(kind, len(d.file.Text), items)
}

func (d *Document) stampEnd() int {
	if !d.hasStamp() {
		return 0
	}
	return d.file.LineAt(d.stampSpan.End - 1).End
}

// placeFor returns where a new section goes: in the usual order in a stamped file, else at the end.
func (d *Document) placeFor(kind Kind) int {
	for _, s := range d.sections {
		comesLater := s.Kind != Other && s.Kind.rank() > kind.rank()
		if d.hasStamp() && comesLater && s.hasOwnTitle() && s.level == d.level() {
			return s.head.Start
		}
	}
	return len(d.file.Text)
}

// level returns the heading level of the file's outermost sections.
func (d *Document) level() int {
	level := 0
	for _, s := range d.sections {
		if s.isHeading() && !s.isTitle && (level == 0 || s.level < level) {
			level = s.level
		}
	}
	if level == 0 && len(d.sections) > 0 && d.sections[0].level > 1 {
		const deepest = 6 // Markdown has no more
		return min(d.sections[0].level+1, deepest)
	}
	return cmp.Or(level, 2)
}

func (d *Document) heading(title string) string {
	return strings.Repeat("#", d.level()) + " " + markdown.Escape(title) + "\n"
}

func (d *Document) addSection(kind Kind, at int, items []Item) error {
	heading := d.heading(kind.Title())
	if i := slices.IndexFunc(d.sections, func(s Section) bool { return s.head.Start == at }); i >= 0 {
		// A deeper heading right below would become part of the new section.
		heading = strings.Repeat("#", max(d.sections[i].level-d.level(), 0)) + heading
	}
	return d.add(kind, items, d.block(at, heading+sectionBody(items)))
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

func sectionBody(items []Item) string { return cmp.Or(list("- ", items), noneRecorded+"\n") }

func list(marker string, items []Item) string {
	var text strings.Builder
	for _, item := range items {
		if item.subItems != nil {
			item.Markdown = item.opening
		}
		text.WriteString(marker + item.String() + "\n")
		for _, sub := range item.subItems {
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
		if s.saysNoneRecorded() && !neighbour.inline {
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

// RemoveEmpty deletes the sections of a kind that hold only "None recorded." under our own title.
func (d *Document) RemoveEmpty(kind Kind) error {
	var edits []markdown.Edit
	for i, s := range d.sections {
		if s.Kind != kind || !s.hasOwnTitle() || !s.saysNoneRecorded() {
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
