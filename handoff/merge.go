package handoff

import (
	"strings"

	"handoff/internal/markdown"
)

// Conflicts returns the first line of each unresolved merge.
func (d *Document) Conflicts() []int {
	var lines []int
	for _, c := range d.file.Conflicts {
		lines = append(lines, d.file.Line(c.Open.Start))
	}
	return lines
}

// Resolve removes the conflict markers and keeps the items of both sides.
func (d *Document) Resolve() error {
	if len(d.file.Conflicts) == 0 {
		return nil
	}
	ourText, theirText := d.file.Sides()
	ours, err := Parse(d.file.Encoding.Encode(ourText))
	if err != nil {
		return err
	}
	theirs, err := Parse([]byte(theirText))
	if err != nil {
		return err
	}
	for _, s := range theirs.sections {
		if err := ours.copyMissing(theirs, s); err != nil {
			return err
		}
	}
	*d = *ours
	return nil
}

// copyMissing copies, byte for byte, what d lacks of a section of another document.
func (d *Document) copyMissing(from *Document, s Section) error {
	have := map[string]bool{}
	var home *Section
	for i := range d.sections {
		if mine := &d.sections[i]; mine.Kind == s.Kind {
			for _, item := range mine.Items {
				have[item.String()] = true
			}
			if home == nil && mine.Title == s.Title {
				home = mine
			}
		}
	}
	var missing strings.Builder
	for _, item := range s.Items {
		if have[item.String()] || item.IsNone() && home != nil {
			continue
		}
		if item.kind != markdown.Item && item.kind != markdown.Row {
			missing.WriteString("\n")
		}
		missing.WriteString(from.lines(span(item)))
	}
	text := missing.String()
	switch {
	case home == nil && s.isHeading() && !s.isTitle:
		return d.apply(d.block(len(d.file.Text), from.lines(s.head)+text))
	case text == "":
		return nil
	case home == nil:
		return d.apply(d.block(len(d.file.Text), text))
	case len(home.Items) == 0:
		return d.apply(markdown.Insert(home.head.End, text))
	}
	last := home.Items[len(home.Items)-1]
	if last.Markdown == noneRecorded && !last.inline {
		return d.apply(markdown.Edit{Span: span(last), Text: text})
	}
	return d.apply(markdown.Insert(last.End, text))
}

// lines returns a span as whole lines that end in "\n".
func (d *Document) lines(s markdown.Span) string {
	return strings.TrimRight(strings.ReplaceAll(d.file.Slice(s), "\r\n", "\n"), "\n") + "\n"
}
