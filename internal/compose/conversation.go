package compose

import (
	"cmp"
	"slices"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/talk"
)

// conversationRoom is the most characters that `new --conversation` adds.
const conversationRoom = 3500

func (c *composer) writeConversation() {
	if passages := talk.Choose(talk.Fade(c.Conversation), markdown.Unescape(c.doc.Text()), conversationRoom); len(passages) > 0 {
		caution := handoff.NewItem(talk.Caution)
		c.edit(c.doc.AppendTitled(talk.Title, append([]handoff.Item{caution}, c.items(passages, "")...)...))
	}
}

// removeConversation takes out what an earlier run wrote, with its heading unless a person has added to it.
func (c *composer) removeConversation() {
	for _, s := range c.doc.Sections() {
		ours := slices.DeleteFunc(slices.Clone(s.Items), func(item handoff.Item) bool {
			return item.Voice() == "" && item.Text != talk.Caution || c.wasEdited(item)
		})
		if s.Title != talk.Title || len(ours) == 0 {
			continue
		}
		if len(c.Conversation) == 0 {
			c.Replaced = append(c.Replaced, Line{Kind: handoff.Other, Item: handoff.Item{Text: talk.Title + ", " + display.Count(len(ours), "line")}})
		}
		if len(ours) < len(s.Items) {
			c.edit(c.doc.Remove(ours...))
			return
		}
		file, err := markdown.Parse(c.doc.Bytes())
		if err == nil {
			section := markdown.Span{Start: file.LineSpan(s.Line).Start, End: ours[len(ours)-1].End}
			if section.Start > 0 && file.BlankBefore(section.Start) {
				section.Start = file.LineSpan(s.Line - 1).Start
			}
			file, err = file.Apply(markdown.Edit{Span: section})
		}
		if c.edit(err); err == nil {
			doc, err := handoff.Parse(file.Encoding.Encode(file.Text))
			c.doc = cmp.Or(doc, c.doc)
			c.edit(err)
		}
		return
	}
}
