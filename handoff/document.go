// Package handoff reads and edits HANDOFF.md files.
//
// Any Markdown is a handoff: [Parse] finds its sections by the words of their
// titles. The edits of a [Document] leave every other byte as it was.
package handoff

import "handoff/internal/markdown"

// Kind is what a section is about.
type Kind string

// The kinds of section.
const (
	Goal        Kind = "goal"
	State       Kind = "state"
	Next        Kind = "next"
	Rails       Kind = "rails"
	Permissions Kind = "permissions"
	Decisions   Kind = "decisions"
	DeadEnds    Kind = "dead-ends"
	Facts       Kind = "facts"
	Files       Kind = "files"
	Commands    Kind = "commands"
	Questions   Kind = "questions"
	Other       Kind = "other"
)

// kinds lists the known kinds in the order of a new file.
var kinds = [...]struct {
	Kind
	title string
}{
	{Goal, "Goal"}, {State, "State"}, {Next, "Next steps"}, {Rails, "Rails"}, {Permissions, "Permissions"}, {Decisions, "Decisions"},
	{DeadEnds, "Dead ends"}, {Facts, "Facts"}, {Files, "Files"}, {Commands, "Commands"}, {Questions, "Open questions"},
}

// Title returns the heading that a new section of this kind gets.
func (k Kind) Title() string {
	if rank := k.rank(); rank < len(kinds) {
		return kinds[rank].title
	}
	return "Notes"
}

func (k Kind) rank() int {
	for i, known := range kinds {
		if known.Kind == k {
			return i
		}
	}
	return len(kinds)
}

// Section is a heading or a "Label:" line with the items under it. A
// subsection whose title names no kind has the kind of its parent.
type Section struct {
	Kind  Kind
	Title string // empty for what stands before the first heading
	Line  int
	Items []Item

	head      markdown.Span
	level     int  // 0 for a label
	inherited bool // its kind comes from its parent or its items, not from its title
	isTitle   bool // the file's title, or what stands before the first heading
}

func (s Section) isHeading() bool { return s.level > 0 }

// outranks puts a heading before a label, and an outer heading before an inner one.
func (s Section) outranks(other Section) bool {
	return s.isHeading() && (!other.isHeading() || s.level < other.level)
}

// hasOwnTitle reports whether the section has the heading that this package gives to its kind.
func (s Section) hasOwnTitle() bool { return s.isHeading() && s.Title == s.Kind.Title() }

// Document is a parsed handoff.
type Document struct {
	file      *markdown.File
	sections  []Section
	stamp     Stamp
	stampSpan markdown.Span
	titleEnd  int
}

// Parse reads a handoff in UTF-8 or UTF-16. It fails only on a file that is
// not text, is over 4 MiB, is nested more than 64 deep or has a newer format.
func Parse(data []byte) (*Document, error) {
	file, err := markdown.Parse(data)
	if err != nil {
		return nil, err
	}
	return newDocument(file)
}

func newDocument(file *markdown.File) (*Document, error) {
	d := &Document{file: file, titleEnd: file.Body}
	for _, b := range file.Blocks {
		if b.Kind == markdown.Comment && b.IsTopLevel() {
			if err := d.readStamp(b); err != nil {
				return nil, err
			}
		}
	}
	d.readSections()
	origin := *d // an edit overwrites d
	for _, s := range d.sections {
		for i := range s.Items {
			s.Items[i].origin, s.Items[i].heading = &origin, s.Title
		}
	}
	return d, nil
}

// Bytes returns the file in its own encoding.
func (d *Document) Bytes() []byte { return d.file.Encoding.Encode(d.file.Text) }

// Text returns the file as UTF-8 without a byte order mark. Offsets point into it.
func (d *Document) Text() string { return d.file.Text }

// Sections returns every section in file order. Their lines and offsets hold until the next edit.
func (d *Document) Sections() []Section { return d.sections }

// Has reports whether there is a section of the kind, even an empty one.
func (d *Document) Has(kind Kind) bool { return d.section(kind) != nil }

// Items returns the items of all sections of a kind, without those that only say "None".
func (d *Document) Items(kind Kind) []Item {
	var items []Item
	for _, s := range d.sections {
		for _, item := range s.Items {
			if s.Kind == kind && !item.IsNone() {
				items = append(items, item)
			}
		}
	}
	return items
}

// section returns where new items of a kind go: the first heading
// that names it at the outermost level, else the first label.
func (d *Document) section(kind Kind) *Section {
	var best *Section
	for i := range d.sections {
		s := &d.sections[i]
		if s.Kind == kind && !s.inherited && (best == nil || s.outranks(*best)) {
			best = s
		}
	}
	return best
}
