package handoff

import (
	"slices"
	"strings"

	"handoff/internal/heading"
	"handoff/internal/markdown"
)

// sectionReader sorts a file's blocks into sections.
type sectionReader struct {
	*Document
	parents []int // the open headings, outermost first, as indexes of sections
	current int   // the section that takes the next item; -1 before the first
}

func (d *Document) readSections() {
	r := sectionReader{Document: d, current: -1}
	blocks := d.file.Blocks
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		switch {
		case b.Kind == markdown.Comment, b.Kind == markdown.Header:
		case b.Kind == markdown.Heading && b.IsTopLevel():
			r.openHeading(b)
		case b.Kind == markdown.Paragraph && b.Depth == 0:
			r.addParagraph(b)
		case b.Kind == markdown.Item:
			end := i + 1
			for end < len(blocks) && isPartOf(blocks[end], b) {
				end++
			}
			if !r.openListLabel(b) {
				r.add(r.listItem(blocks[i:end]))
				i = end - 1
			}
		default:
			r.add(r.item(b, b.Lines))
		}
	}
	d.guessKindsFromItems()
}

// isGeneral is true of the kinds whose sections hold all sorts of things.
func (k Kind) isGeneral() bool { return k == Other || k == State }

// isPartOf reports whether a block that follows a list item is nested in it, or continues it.
func isPartOf(b, item markdown.Block) bool {
	return b.Depth > item.Depth || b.Depth == item.Depth && b.Kind != markdown.Item
}

// guessKindsFromItems gives a kind to sections whose titles say little. Being a
// guess, it passes to no subsection and takes no new items.
func (d *Document) guessKindsFromItems() {
	for i := range d.sections {
		s := &d.sections[i]
		if !s.Kind.isGeneral() || s.isTitle || s.inherited || !s.isHeading() {
			continue
		}
		items := make([]string, len(s.Items))
		for n, item := range s.Items {
			items[n] = d.file.Slice(span(item))
		}
		if kind := Kind(heading.ByBody(s.Title, items)); kind != Other {
			s.Kind, s.inherited = kind, true
		}
	}
}

func (r *sectionReader) open(s Section) {
	s.Line = r.file.Line(s.head.Start)
	r.sections = append(r.sections, s)
	r.current = len(r.sections) - 1
}

func (r *sectionReader) add(item Item) {
	if r.current < 0 {
		r.open(Section{Kind: Other, head: markdown.Span{Start: item.Start, End: item.Start}, isTitle: true})
	}
	r.sections[r.current].Items = append(r.sections[r.current].Items, item)
}

// parentKind returns the kind that the innermost open heading passes on.
func (r *sectionReader) parentKind() Kind {
	if len(r.parents) == 0 {
		return Other
	}
	return r.sections[r.parents[len(r.parents)-1]].Kind
}

func (r *sectionReader) openHeading(b markdown.Block) {
	for len(r.parents) > 0 && r.sections[r.parents[len(r.parents)-1]].level >= b.Level {
		r.parents = r.parents[:len(r.parents)-1]
	}
	s := Section{Title: markdown.Plain(r.file.Join(b.Lines)), head: b.Span, level: b.Level}
	s.Kind = Kind(heading.Kind(s.Title))
	exact := s.Kind != Other && Kind(heading.Label(s.Title)) == s.Kind
	switch parent := r.parentKind(); {
	case !exact && r.isFileTitle(b, s.Kind):
		s.Kind, s.isTitle, r.titleEnd = Other, true, b.End
	case parent == State && s.Kind == Other && heading.IsReference(s.Title):
	case parent == Other:
	case s.Kind == parent, s.Kind == Other, !exact && parent != State:
		// "### Run the tests" under "## Next steps" is a step. A state section holds all sorts.
		s.Kind, s.inherited = parent, true
	}
	r.open(s)
	r.parents = append(r.parents, r.current)
}

// isFileTitle reports whether b comes first, and is of level 1 or names no kind and has all other headings below it.
func (r *sectionReader) isFileTitle(b markdown.Block, kind Kind) bool {
	isPeer := func(other markdown.Block) bool {
		return other.Kind == markdown.Heading && other.Start != b.Start && other.Level <= b.Level
	}
	return len(r.sections) == 0 && (b.Level == 1 || kind == Other && !slices.ContainsFunc(r.file.Blocks, isPeer))
}

// addParagraph adds a paragraph, opening a section at each line with a label.
func (r *sectionReader) addParagraph(b markdown.Block) {
	var lines []markdown.Span
	inline := false
	flush := func() {
		if len(lines) > 0 {
			item := r.item(b, lines)
			item.inline = inline
			r.add(item)
		}
		lines, inline = nil, false
	}
	for _, line := range b.Lines {
		if title, kind, rest := r.label(line); kind != Other {
			flush()
			r.open(Section{Kind: kind, Title: title, head: r.file.LineAt(line.Start)})
			line.Start, inline = rest, rest < line.End
		} else if len(lines) > 0 && endsInTag(r.file.Slice(lines[len(lines)-1])) {
			flush()
		}
		if line.Start < line.End {
			lines = append(lines, line)
		}
	}
	// "Status: reverted" in the middle of a section does not take the rest of it.
	resume := inline && r.parentKind() != Other && !r.underOwnState()
	flush()
	if resume {
		r.current = r.parents[len(r.parents)-1]
	}
}

// underOwnState reports whether the open heading is the one that `handoff new`
// puts on top of a person's labels, which keep what follows them as before.
func (r *sectionReader) underOwnState() bool {
	return r.hasStamp() && r.sections[r.parents[len(r.parents)-1]].Title == State.Title()
}

func endsInTag(line string) bool {
	_, _, ok := cutTag(line)
	return ok
}

// openListLabel reads "- **Next:** …" as a section, in a file that is one list.
func (r *sectionReader) openListLabel(b markdown.Block) bool {
	if b.Depth != 1 || !r.parentKind().isGeneral() {
		return false
	}
	title, kind, rest := r.label(b.Lines[0])
	if kind == Other || kind == r.parentKind() || endsInTag(r.file.Join(b.Lines)) {
		return false
	}
	r.open(Section{Kind: kind, Title: title, head: r.file.LineAt(b.Start)})
	if lines := append([]markdown.Span{{Start: rest, End: b.Lines[0].End}}, b.Lines[1:]...); rest < b.Lines[0].End || len(lines) > 1 {
		item := r.item(b, lines)
		item.inline = true
		r.add(item)
		if len(r.parents) > 0 {
			r.current = r.parents[len(r.parents)-1]
		}
	}
	return true
}

// maxLabel is how many bytes a label may have. A colon further on belongs to a sentence.
const maxLabel = 80

// label reads "Label: text", "**Label:** text" or "**Label**" and returns
// where the text starts. The kind is Other if the line opens no section.
func (r *sectionReader) label(line markdown.Span) (title string, kind Kind, rest int) {
	text := r.file.Slice(line)
	title, after := text, ""
	head := text[:min(len(text), maxLabel)]
	if colon := strings.IndexAny(head, ":："); colon >= 0 {
		title, after = text[:colon], strings.TrimLeft(text[colon:], ":：")
		if strings.Count(title, "**") == 1 {
			after = strings.TrimPrefix(after, "**")
		}
	} else if len(text) > maxLabel || !strings.HasPrefix(text, "**") || !strings.HasSuffix(text, "**") {
		return "", Other, 0
	}
	after = strings.TrimLeft(after, " \t")
	// A line such as "Commands: never run the seeder" under Rails is a rail.
	underRules := (r.parentKind() == Rails || r.parentKind() == Permissions) && !r.inLabel()
	if isURL := strings.HasPrefix(after, "//"); isURL || underRules && after != "" {
		return "", Other, 0
	}
	title = strings.Trim(title, "*_ \t")
	return title, Kind(heading.Label(title)), line.End - len(after)
}

func (r *sectionReader) inLabel() bool { return r.current >= 0 && !r.sections[r.current].isHeading() }

// item makes an item of some or all of the lines of a block.
func (r *sectionReader) item(b markdown.Block, lines []markdown.Span) Item {
	text := r.file.Join(lines)
	var item Item
	switch b.Kind {
	case markdown.Code:
		item = Item{Text: markdown.Fold(text), Markdown: markdown.CodeSpan(text), Start: b.Start, End: b.End}
	case markdown.Row:
		item = ParseItem(strings.Join(markdown.Cells(text), " | "))
	default:
		item = ParseItem(text)
	}
	if b.Kind != markdown.Code {
		whole := r.file.WholeLines(lines)
		item.Start, item.End, item.textAt = whole.Start, whole.End, lines[0].Start
	}
	item.kind, item.Line = b.Kind, r.file.Line(item.Start)
	return item
}

// listItem makes one item of a list item and the blocks nested in it. Its tags are those of its opening paragraph.
func (r *sectionReader) listItem(blocks []markdown.Block) Item {
	item := r.item(blocks[0], blocks[0].Lines)
	if len(blocks) == 1 {
		return item
	}
	parts := []string{item.Markdown}
	for _, b := range blocks[1:] {
		if b.Kind == markdown.Comment {
			continue
		}
		if last := &parts[len(parts)-1]; b.Kind == markdown.Item {
			*last = punctuated(*last)
		}
		parts = append(parts, r.item(b, b.Lines).String())
	}
	item.Markdown = strings.Join(parts, " ")
	item.Text, item.End = markdown.Unescape(item.Markdown), blocks[len(blocks)-1].End
	return item
}
