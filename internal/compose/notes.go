package compose

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/markdown"
)

// notes returns the items of a kind in the notes, in the agent's voice whatever tags they came with.
func (c *composer) notes(kind handoff.Kind) []handoff.Item {
	if c.Notes == nil {
		return nil
	}
	var items []handoff.Item
	for _, s := range c.Notes.Sections() {
		// Notes without sections are state.
		if s.Kind == kind || kind == handoff.State && c.isUntitled(s) {
			items = append(items, c.noted(kind, s)...)
		}
	}
	return items
}

func (c *composer) isUntitled(s handoff.Section) bool {
	first := c.Notes.Sections()[0]
	return s.Kind == handoff.Other && s.Line == first.Line && (s.Title == "" || strings.HasPrefix(strings.TrimSpace(c.Notes.Text()), "# "))
}

func (c *composer) noted(kind handoff.Kind, s handoff.Section) []handoff.Item {
	var items []handoff.Item
	for _, item := range s.Items {
		lines := []string{item.Markdown}
		if item.IsCode() && kind == handoff.Commands {
			lines = codeLines(c.Notes.Text()[item.Start:item.End])
		}
		for _, line := range lines {
			if item.IsNone() || item.Done && kind == handoff.Next || item.Voice() == handoff.Git && kind == handoff.State {
				continue
			}
			noted := c.said(handoff.Agent, c.Now, c.clean(line))
			noted.Step = kind == handoff.Next && !strings.HasSuffix(line, ":")
			items = append(items, noted)
		}
	}
	return items
}

func codeLines(block string) []string {
	var spans []string
	for line := range strings.Lines(block) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
			spans = append(spans, markdown.CodeSpan(line))
		}
	}
	return spans
}

// writeOtherNotes keeps the sections of the notes that are of no known kind.
func (c *composer) writeOtherNotes() {
	if c.Notes == nil {
		return
	}
	for _, s := range c.Notes.Sections() {
		if s.Kind != handoff.Other || c.isUntitled(s) {
			continue
		}
		title := markdown.Fold(c.clean(s.Title))
		items := c.noted(handoff.Other, s)
		for _, mine := range c.doc.Sections() {
			if strings.EqualFold(mine.Title, title) {
				items = c.absent(mine.Kind, items, nil)
			}
		}
		if len(items) > 0 {
			c.edit(c.doc.AppendTitled(title, slices.Clip(items)...))
		}
	}
}
