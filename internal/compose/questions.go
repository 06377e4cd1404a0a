package compose

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/phrase"
	"handoff/internal/talk"
)

// writeQuestions takes a reply's closing question as answered by later work, but not a question from notes: that may wait for someone else.
func (c *composer) writeQuestions() {
	c.NotedQuestions = c.Local.NotedQuestions
	switch {
	case c.Notes != nil && c.Notes.Has(handoff.Questions):
		noted := c.notes(handoff.Questions)
		c.replace(handoff.Questions, isExtracted, noted)
		c.NotedQuestions = nil
		for _, item := range noted {
			c.NotedQuestions = append(c.NotedQuestions, item.ID())
		}
	case !c.hasNews(), c.Behind, c.Reset, c.notesStand(handoff.Questions):
	case c.onlyTalked() && c.hadState:
	default:
		isAnswered := func(item handoff.Item) bool {
			return isExtracted(item) && !slices.Contains(c.NotedQuestions, item.ID())
		}
		c.replace(handoff.Questions, isAnswered, c.closingQuestion())
	}
	c.edit(c.doc.RemoveEmpty(handoff.Questions))
}

// closingQuestion returns the question that the agent's last message ends with, if it does.
func (c *composer) closingQuestion() []handoff.Item {
	closing, open := c.closingReply()
	passages := talk.Split(c.clean(closing.Text), talk.Passage{})
	if !open || len(passages) == 0 {
		return nil
	}
	lines := append([]string{passages[len(passages)-1].Lead}, passages[len(passages)-1].Lines...)
	last := lines[len(lines)-1]
	for _, s := range phrase.Sentences(last) {
		if strings.HasSuffix(last[:s.End], "?") || strings.HasSuffix(last[:s.End], "？") {
			return []handoff.Item{c.said(handoff.Agent, closing.Time, c.prose(last[s.Start:], 300))}
		}
	}
	return nil
}
