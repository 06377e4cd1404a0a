package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

// The leads of the state lines that come from a session, and of the one that dates older text.
const (
	requestLead = "Last request: "
	earlierLead = "Earlier request: "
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
	notes := c.notes(handoff.State)
	switch {
	case len(notes) > 0:
		told = slices.Concat(requests, notes, c.links())
	case c.Behind && len(told) > 0:
	case len(requests)+len(answers) > 0 && c.hasNews() && !c.notesStand(handoff.State):
		told = slices.Concat(requests, answers, c.links())
	}
	items := slices.Concat(c.withHolds(told), c.gitState())
	if i := slices.IndexFunc(old, isUndatedNote); i >= 0 && c.hasUndatedText() {
		items = append(items, old[i])
	} else if !ours && c.Previous != nil && c.hasUndatedText() {
		items = append(items, c.said(handoff.Git, c.Now, undatedLead+c.local(c.Written).Format(time.DateOnly)+" or earlier."))
	}
	c.replace(handoff.State, func(item handoff.Item) bool { return item.Voice() != "" && item.Voice() != handoff.Added }, items)
	c.edit(c.doc.Append(handoff.State))
}

func isUndatedNote(item handoff.Item) bool {
	return item.Voice() == handoff.Git && strings.HasPrefix(item.Text, undatedLead)
}

func (c *composer) hasUndatedText() bool {
	return slices.ContainsFunc(c.doc.Items(handoff.State), func(item handoff.Item) bool { return item.Voice() == "" }) ||
		slices.ContainsFunc(c.doc.Items(handoff.Other), func(item handoff.Item) bool { return item.Voice() == "" })
}

// requests quotes the last request, and the one before if the last says too little to stand alone.
func (c *composer) requests() []handoff.Item {
	const standsAlone = 60 // bytes, without pasted output
	var items []handoff.Item
	lead, limit := requestLead, 500
	for _, e := range slices.Backward(c.Session.Events) {
		if !isRequest(e) {
			continue
		}
		text, own := withoutOutput(c.clean(typedText(e)), limit)
		items = slices.Insert(items, 0, c.said(handoff.User, e.Time, lead+`"`+markdown.Escape(abridge(text, limit))+`"`))
		// A short prompt that has its reply is explained by it.
		explained := e.Via == session.Prompt && own > 0 && c.isAnswered()
		if len(items) == 2 || own >= standsAlone || explained {
			break
		}
		lead, limit = earlierLead, 300
	}
	return items
}

// isAnswered reports whether the agent ended a turn after the last request.
func (c *composer) isAnswered() bool {
	request := c.Session.Last(isRequest)
	return slices.ContainsFunc(c.replies(), func(r reply) bool { return r.endsTurn && r.index > request })
}

// reply is a message of the agent's, and how it stands to what came after it.
type reply struct {
	session.Event
	index     int
	endsTurn  bool
	toolCalls int // that followed it
}

// workEvents returns the session without a last turn that only wrote the handoff.
func (c *composer) workEvents() []session.Event {
	if i := c.Session.Last(session.Event.OpensTurn); i >= 0 && asksForHandoff(c.Session.Events[i]) {
		return c.Session.Events[:i]
	}
	return c.Session.Events
}

// replies returns the agent's messages, newest first.
func (c *composer) replies() []reply {
	var found []reply
	endsTurn, toolCalls := true, 0
	events := c.workEvents()
	for i := len(events) - 1; i >= 0; i-- {
		switch e := &events[i]; {
		case e.OpensTurn():
			endsTurn = true
		case e.Kind == session.Summary && e.Auto:
			endsTurn = false
		case e.IsToolCall():
			endsTurn = false
			toolCalls++
		case e.Kind == session.Reply:
			// A message that stops on a colon announces a tool call: the turn was interrupted.
			announces := strings.HasSuffix(strings.TrimSpace(e.Text), ":")
			found = append(found, reply{*e, i, endsTurn && !announces, toolCalls})
			endsTurn = false
		}
	}
	return found
}

const telling = 120 // bytes; "Done." is no state

// answers says where the work stands: by the agent's last turn-ending message,
// and by the summary only where that message is older or says little.
func (c *composer) answers() []handoff.Item {
	replies, request, s := c.replies(), c.Session.Last(isRequest), c.summary
	midTurn := len(replies) > 0 && !replies[0].endsTurn && replies[0].index > max(request, s.index)
	unanswered := c.unansweredLead(replies, request)
	var items []handoff.Item
	told, closing := 0, -1
	if i := slices.IndexFunc(replies, func(r reply) bool { return r.endsTurn }); i >= 0 {
		if r := replies[i]; r.index > s.index || len(s.current) == 0 || r.toolCalls == 0 && r.index > request {
			lead := ""
			switch {
			case r.index < request:
				lead, unanswered = unanswered+" Before it, the agent said: ", ""
			case r.toolCalls > 0:
				lead = "Before the last " + display.Count(r.toolCalls, "tool call") + ": "
			}
			items, told, closing = append(items, c.replyItem(r, lead, 1100)), len(r.Text), r.index
			if earlier, ok := c.fullerReply(replies[i:]); ok {
				items, told = slices.Insert(items, 0, c.replyItem(earlier, "Earlier reply: ", 800)), telling
			}
		}
	}
	if told < telling && s.requests < 2 {
		items = append(c.summaryState(closing > s.index || midTurn), items...)
	}
	switch {
	case midTurn:
		lead := "Mid-turn, as the transcript ends: "
		if calls := replies[0].toolCalls; calls > 0 {
			lead = fmt.Sprintf("Mid-turn, %s before the transcript ends: ", display.Count(calls, "tool call"))
		}
		items = append(items, c.replyItem(replies[0], lead, 400))
	case unanswered != "" && request > s.index:
		items = append(items, c.said(handoff.Agent, c.Session.Events[request].Time, unanswered))
	}
	return items
}

// unansweredLead says how far the agent got with the last request, or returns "" if it answered.
func (c *composer) unansweredLead(replies []reply, request int) string {
	events := c.workEvents()
	switch {
	case request < 0 || c.isAnswered():
		return ""
	case len(replies) > 0 && replies[0].index > request, slices.ContainsFunc(events[min(request, len(events)):], session.Event.IsToolCall):
		return "Work on the last request began, and no closing reply is recorded."
	}
	return "No reply to the last request is recorded."
}

// fullerReply returns, if the first of replies says little, an earlier one to the same request that says more.
func (c *composer) fullerReply(replies []reply) (reply, bool) {
	short := replies[0]
	if len(short.Text) >= 2*telling {
		return reply{}, false
	}
	for _, r := range replies[1:] {
		if r.index < c.summary.index || slices.ContainsFunc(c.Session.Events[r.index:short.index], isRequest) {
			break
		}
		if r.endsTurn && len(r.Text) >= 2*telling {
			return r, true
		}
	}
	return reply{}, false
}

func (c *composer) replyItem(r reply, lead string, limit int) handoff.Item {
	return c.said(handoff.Agent, r.Time, lead+markdown.Escape(abridge(c.clean(joinLines(numberedLines(r.Text))), limit)))
}

// summaryState returns the summary's current work, marked if anything followed it.
func (c *composer) summaryState(repliedSince bool) []handoff.Item {
	s, lead := c.summary, ""
	current := s.current
	if len(current) == 0 {
		return nil
	}
	if repliedSince || s.followed() != "" {
		lead = "At the last compaction (" + cmp.Or(s.followed(), "more work") + " followed): "
	}
	return []handoff.Item{c.said(handoff.Summary, s.at, lead+markdown.Escape(abridge(c.clean(joinLines(current)), 900)))}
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
			isLink := strings.HasPrefix(word, "https://") && (e.Kind == session.Link ||
				strings.Contains(word, "/pull/") || strings.Contains(word, "/merge_requests/"))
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
