package project

import (
	"cmp"
	"fmt"
	"strings"

	"handoff/handoff"
	"handoff/internal/markdown"
)

// ToArchive appends items of the current handoff, byte for byte, to the archive, under a
// title unless that is "". Call it before they leave, so that a kill in between loses nothing.
func (p *Project) ToArchive(title string, doc *handoff.Document, items []handoff.Item) (err error) {
	path := p.Archive()
	if p.Holds(path) {
		if path, err = p.Writable(path); err != nil {
			return err
		}
	}
	if err := p.HideLike(path, p.Handoff); err != nil {
		return err
	}
	_, err = p.Store.Update(path, func(old []byte) ([]byte, error) {
		if len(old) == 0 {
			old = []byte("# Handoff archive" + markdown.LineEnd(doc.Text()))
		}
		file, err := markdown.Parse(old)
		if err == nil {
			file, err = file.Apply(markdown.Insert(len(file.Text), archived(title, doc, items, file.Text)))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name(path), err)
		}
		return file.Encoding.Encode(file.Text), nil
	})
	return err
}

// archived returns the items that the archive lacks, under the titles of their sections.
func archived(title string, doc *handoff.Document, items []handoff.Item, archive string) string {
	moved := map[int]bool{}
	for _, item := range items {
		moved[item.Start] = true
	}
	level := "##"
	if title != "" {
		title, level = "\n## "+markdown.Escape(title)+"\n", "###"
	}
	archive = strings.ReplaceAll(archive, "\r\n", "\n")
	var text strings.Builder
	for _, s := range doc.Sections() {
		heading := "\n" + level + " " + markdown.Escape(cmp.Or(s.Title, s.Kind.Title())) + "\n"
		for _, item := range s.Items {
			lines := strings.TrimRight(strings.ReplaceAll(doc.Text()[item.Start:item.End], "\r\n", "\n"), "\n") + "\n"
			if !moved[item.Start] || strings.Contains(archive, "\n"+lines) {
				continue
			}
			if isListOrTable := strings.ContainsAny(lines[:1], "-*+|0123456789"); heading == "" && !isListOrTable {
				heading = "\n" // or it would join the item above
			}
			text.WriteString(title + heading + lines)
			title, heading = "", ""
		}
	}
	return text.String()
}

// Archived returns the archive, or a nil document if there is none.
func (v View) Archived() (File, *handoff.Document, error) {
	file, ok, err := v.anywhere(v.p.Archive())
	if !ok {
		return file, nil, err
	}
	doc, err := file.Document()
	return file, doc, err
}
