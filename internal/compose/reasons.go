package compose

import (
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/internal/talk"
)

// writeReasons adds to the sections that are carried for good: decisions, dead ends and facts.
func (c *composer) writeReasons() {
	c.carry(handoff.Decisions, c.notes(handoff.Decisions))
	c.carry(handoff.Decisions, c.summaryDecisions())
	c.carryQuoted(handoff.Decisions, slices.DeleteFunc(newest(c.choices(), 900), func(item handoff.Item) bool { return c.Local.Took(item, time.Time{}) }))

	reverts, undone := c.reverts()
	c.edit(c.doc.Remove(slices.DeleteFunc(c.doc.Items(handoff.DeadEnds), func(item handoff.Item) bool {
		return item.Voice() != handoff.Git ||
			!slices.ContainsFunc(undone, func(hash string) bool { return strings.Contains(item.Text, "reverted in "+short(hash)) })
	})...))
	c.carry(handoff.DeadEnds, append(c.notes(handoff.DeadEnds), reverts...))

	c.quoteHeard(handoff.Facts, c.Heard.Live(phrase.Fact), 0)
	c.carry(handoff.Facts, c.notes(handoff.Facts))
}

// carryQuoted appends the quotes that the section lacks, and reports them.
func (c *composer) carryQuoted(kind handoff.Kind, items []handoff.Item) {
	for _, item := range c.carry(kind, items) {
		c.Quoted = append(c.Quoted, Line{Kind: kind, Item: item})
	}
}

// choices returns the user's answers to the agent's questions. A bare yes decides nothing that lasts.
func (c *composer) choices() []handoff.Item {
	var items []handoff.Item
	for _, e := range c.Session.Events {
		if e.Kind != session.Typed || e.Via != session.Answer && e.Via != session.Choice || phrase.IsFiller(e.Text) {
			continue
		}
		verb := "answered"
		if e.Via == session.Choice {
			verb = "picked"
		}
		question := e.About
		if sentences := phrase.Sentences(question); len(question) > 160 && len(sentences) > 1 {
			question = talk.Abridge(question, 160)
		}
		items = append(items, c.said(handoff.User, e.Time, `The agent asked "`+c.prose(question, 160)+`" and the user `+verb+` "`+c.prose(e.Text, 260)+`"`))
	}
	return items
}
