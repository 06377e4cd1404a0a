package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

// The leads of the state lines that come from a session, and of the one that dates older text.
const (
	requestLead = "Last request: "
	earlierLead = "Request before that: "
	linksLead   = "Pull requests: "
	undatedLead = "Text without a date in this file is from "
)

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isRequest reports whether the user asked for something that a reader could act on.
func isRequest(e session.Event) bool {
	switch {
	case e.Kind != session.Typed, e.Via == session.Builtin, e.Via == session.Choice, e.Via == session.Answer, asksForHandoff(e):
		return false
	}
	return e.Via == session.Command || !phrase.IsFiller(e.Text)
}

func asksForHandoff(e session.Event) bool {
	return e.Kind == session.Typed && (e.About == "/handoff" || strings.HasPrefix(e.Text, "/handoff") || strings.HasPrefix(e.Text, "$handoff"))
}

func typedText(e session.Event) string {
	if e.Via == session.Command {
		return strings.TrimSpace(e.About + " " + e.Text)
	}
	return e.Text
}

func (c *composer) writeState(ours bool) {
	old := c.doc.Items(handoff.State)
	told := slices.DeleteFunc(slices.Clone(old), func(item handoff.Item) bool {
		return !isExtracted(item) && item.Voice() != handoff.User
	})
	requests, answers := c.requests(), c.answers()
	newRequest := len(requests) > 0 && c.firstSight("request", c.Session.Events[c.Session.Last(isRequest)].Time.String(), texts(requests))
	newAnswer := len(answers) > 0 && c.firstSight("answer", texts(answers))
	notes := c.notes(handoff.State)
	switch {
	case len(notes) > 0:
		told = slices.Concat(requests, notes, c.links())
		c.firstSight("notes", texts(notes[:1]))
	case c.Behind && len(told) > 0:
	case newRequest, newAnswer && !slices.ContainsFunc(told, c.isFromNotes):
		told = slices.Concat(requests, answers, c.links())
	}
	items := append(told, c.gitState()...)
	if i := slices.IndexFunc(old, isUndatedNote); i >= 0 && c.hasUndatedText() {
		items = append(items, old[i])
	} else if !ours && c.Previous != nil && c.hasUndatedText() {
		items = append(items, c.said(handoff.Git, c.Now, undatedLead+c.local(c.Written).Format(time.DateOnly)+" or earlier."))
	}
	if !ours {
		for _, item := range append(c.doc.Items(handoff.Next), c.doc.Items(handoff.Questions)...) {
			if item.Done {
				c.firstSight("found ticked", item.ID())
			}
		}
	}
	c.replace(handoff.State, func(item handoff.Item) bool { return item.Voice() != "" && item.Voice() != handoff.Added }, items)
	c.edit(c.doc.Append(handoff.State))
}

// isFromNotes: notes outrank the reply that the agent gives after writing them.
func (c *composer) isFromNotes(item handoff.Item) bool { return c.seen[key("notes", item.Text)] }

func isUndatedNote(item handoff.Item) bool {
	return item.Voice() == handoff.Git && strings.HasPrefix(item.Text, undatedLead)
}

func (c *composer) hasUndatedText() bool {
	return slices.ContainsFunc(c.doc.Items(handoff.State), func(item handoff.Item) bool { return item.Voice() == "" }) ||
		slices.ContainsFunc(c.doc.Items(handoff.Other), func(item handoff.Item) bool { return item.Voice() == "" })
}

func texts(items []handoff.Item) string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = item.Text
	}
	return strings.Join(all, "\n")
}

// requests quotes the last request, and the one before if the last is too short to stand alone.
func (c *composer) requests() []handoff.Item {
	const standsAlone = 60
	var items []handoff.Item
	for _, e := range slices.Backward(c.Session.Events) {
		if !isRequest(e) {
			continue
		}
		text := markdown.Fold(c.clean(typedText(e)))
		if len(items) == 0 {
			items = append(items, c.said(handoff.User, e.Time, requestLead+`"`+markdown.Escape(abridge(text, 500))+`"`))
			if len(text) < standsAlone && len(c.answers()) > 0 && e.Via != session.Prompt {
				continue
			}
		} else {
			items = slices.Insert(items, 0, c.said(handoff.User, e.Time, earlierLead+`"`+markdown.Escape(abridge(text, 300))+`"`))
		}
		break
	}
	return items
}

// reply is a message of the agent's, and how it stands to what came after it.
type reply struct {
	session.Event
	index     int
	endsTurn  bool
	toolCalls int // that followed it
}

// replies returns the agent's messages, newest first, without those of a turn that only wrote the handoff.
func (c *composer) replies() []reply {
	events := c.Session.Events
	if i := c.Session.Last(session.Event.OpensTurn); i >= 0 && asksForHandoff(events[i]) {
		events = events[:i]
	}
	var found []reply
	endsTurn, toolCalls := true, 0
	for i, e := range slices.Backward(events) {
		switch {
		case e.OpensTurn():
			endsTurn = true
		case e.IsToolCall():
			endsTurn = false
			toolCalls++
		case e.Kind == session.Reply:
			found = append(found, reply{e, i, endsTurn, toolCalls})
			endsTurn = false
		}
	}
	return found
}

// answers says where the work stands: by the agent's last turn-ending message,
// and by the summary only where that message is older or says little.
func (c *composer) answers() []handoff.Item {
	const telling = 120 // characters; "Done." is no state
	replies, request := c.replies(), c.Session.Last(isRequest)
	write := func(r reply, lead string, limit int) handoff.Item {
		return c.said(handoff.Agent, r.Time, lead+markdown.Escape(abridge(c.clean(joinLines(plainLines(r.Text))), limit)))
	}
	var items []handoff.Item
	final := slices.IndexFunc(replies, func(r reply) bool { return r.endsTurn })
	told := 0
	if final >= 0 && (replies[final].index > c.summary.index || len(c.summary.current) == 0 || replies[final].toolCalls == 0 && replies[final].index > request) {
		r, lead := replies[final], ""
		if r.index < request {
			lead = "Before that request: "
		}
		items, told = append(items, write(r, lead, 1100)), len(r.Text)
		earlier := slices.IndexFunc(replies, func(e reply) bool {
			return e.endsTurn && e.index < r.index && e.index > max(request, c.summary.index) && len(e.Text) >= 2*telling
		})
		if told < 2*telling && earlier >= 0 {
			items, told = slices.Insert(items, 0, write(replies[earlier], "Earlier: ", 800)), telling
		}
	}
	if s := c.summary; told < telling && s.requests < 2 && len(s.current) > 0 {
		lead := ""
		if final >= 0 && replies[final].index > s.index || s.followed() != "" {
			lead = "At the last compaction (" + cmp.Or(s.followed(), "more work") + " followed): "
		}
		if current := slices.DeleteFunc(slices.Clone(s.current), func(line string) bool { return !c.believes(handoff.State, line) }); len(current) > 0 {
			items = slices.Insert(items, 0, c.said(handoff.Summary, s.at, lead+markdown.Escape(abridge(c.clean(joinLines(current)), 900))))
		}
	}
	if final != 0 && len(replies) > 0 && replies[0].index > max(request, c.summary.index) {
		items = append(items, write(replies[0], fmt.Sprintf("Mid-turn, %s before the transcript ends: ", count(replies[0].toolCalls, "tool call")), 400))
	}
	return items
}

// links lists the pull requests that the session opened.
func (c *composer) links() []handoff.Item {
	var urls []string
	var at time.Time
	for _, e := range c.Session.Events {
		text := e.Text
		if e.Kind == session.Run && opensPullRequest(e.Text) && e.Status == session.Done {
			text = e.Output
		} else if e.Kind != session.Link {
			continue
		}
		for word := range strings.FieldsSeq(text) {
			isLink := strings.HasPrefix(word, "https://") && (e.Kind == session.Link || strings.Contains(word, "/pull/") || strings.Contains(word, "/merge_requests/"))
			if url := c.prose(word, 160); isLink && !strings.Contains(word, "/new") && !slices.Contains(urls, url) {
				urls, at = append(urls, url), e.Time
			}
		}
	}
	if len(urls) == 0 {
		return nil
	}
	return []handoff.Item{c.said(handoff.Agent, at, linksLead+strings.Join(urls[max(0, len(urls)-3):], ", "))}
}

func opensPullRequest(command string) bool {
	return strings.Contains(command, "gh pr create") || strings.Contains(command, "glab mr create")
}
