package compose

import (
	"fmt"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/session"
	"handoff/internal/talk"
)

// reply is a message of the agent's, and how it stands to what came after it.
type reply struct {
	session.Event
	index     int
	endsTurn  bool
	toolCalls int // that followed it
}

// isReport reports whether the reply ends a turn and says more than "Done."
func (r reply) isReport() bool {
	const shortest = 240 // bytes
	return r.endsTurn && len(r.Text) >= shortest
}

// workEvents returns the session without a last turn that only wrote the handoff.
func (c *composer) workEvents() []session.Event {
	if i := c.Session.Last(session.Event.OpensTurn); i >= 0 && c.Session.Events[i].AsksForHandoff() {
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
		case e.Kind == session.Run && strings.Contains(e.Text, " new --notes - <<'END_OF_NOTES'"):
			endsTurn = true // a hook asks for notes when the work of a turn is done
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

// The room in State, in characters, for the agent's last turn and for its answer to an aside.
const turnRoom, answerRoom = 2400, 900

func (c *composer) passages(r reply, weight float64) []talk.Passage {
	return talk.Split(r.Text, talk.Passage{Voice: handoff.Agent, Message: r.index, Time: r.Time, Weight: weight})
}

// lastTurn tells what the agent said since the last request: its last word first, then what it found on the way.
func (c *composer) lastTurn() []handoff.Item {
	replies, request := c.replies(), c.Session.Last(isRequest)
	since := slices.IndexFunc(append(replies, reply{index: -2}), func(r reply) bool { return r.index < request })
	var items []handoff.Item
	switch isCut := since > 0 && !replies[0].endsTurn; {
	case since == 0 && request > c.summary.index:
		lead := "No reply to the last request is recorded."
		if slices.ContainsFunc(c.workEvents()[min(request, len(c.workEvents())):], session.Event.IsToolCall) {
			lead = "Work on the last request began, and no closing reply is recorded."
		}
		items = append(items, c.said(handoff.Agent, c.Session.Events[request].Time, lead))
	case isCut && replies[0].index > c.summary.index:
		items = append(items, c.cutOff(replies[0]))
		replies, since = replies[1:], since-1
	case since > 0 && !isCut:
		var told int
		items, told = c.closing(replies[:since])
		replies, since = replies[told:], since-told
	}
	var onTheWay []talk.Passage
	for _, r := range slices.Backward(replies[:min(since, mostReplies)]) {
		weight := 1.0
		if r.endsTurn {
			weight = 1.5
		}
		onTheWay = append(onTheWay, c.passages(r, weight)...)
	}
	items = append(items, c.under(talk.EarlierLead+", oldest first; later lines win:", talk.Choose(talk.Fade(onTheWay), textOf(items), turnRoom-size(items)))...)
	// A turn that tells little leans on the agent's last report before it.
	if room := turnRoom/2 - size(items); room > turnRoom/4 {
		items = append(items, c.under("Before that request, the agent said:", c.lastReport(replies[since:], room))...)
	}
	return items
}

// closing quotes the agent's closing message, and says how many of replies it has told of. A
// few short words, as after a commit or a notice, do not stand in for the report before them.
func (c *composer) closing(replies []reply) (items []handoff.Item, told int) {
	const mostCalls = 10 // after more, the report is out of date
	report := slices.IndexFunc(replies, reply.isReport)
	if report < 0 || replies[report].toolCalls > mostCalls {
		report = 0
	}
	lead := ""
	if calls := replies[0].toolCalls; calls > 0 && report == 0 {
		lead = "Before the last " + display.Count(calls, "tool call") + ": "
	}
	items = c.items(c.whole(replies[report], turnRoom*3/4), lead)
	if report > 0 {
		items = append(items, c.items(c.whole(replies[0], turnRoom/4), "After that: ")...)
	}
	return items, report + 1
}

// lastReport returns the latest full report of the last few turns, and the shorter message after it if a request answers that.
func (c *composer) lastReport(replies []reply, room int) (passages []talk.Passage) {
	const mostTurns = 3
	replies = slices.DeleteFunc(slices.Clone(replies), func(r reply) bool { return !r.endsTurn || r.index < c.summary.index || c.isOver(r.Event) })
	for i, r := range replies[:min(len(replies), mostTurns)] {
		if r.isReport() {
			report := c.whole(r, room)
			if i > 0 || c.isAnswered() { // so its questions are settled
				report = slices.DeleteFunc(report, func(p talk.Passage) bool { return strings.HasSuffix(p.Text(), "?") })
			}
			return append(report, passages...)
		}
		if i == 0 && !c.isAnswered() {
			passages, room = c.whole(r, room), room-len(r.Text)
		}
	}
	return passages
}

// mostReplies bounds the work on a very long turn.
const mostReplies = 100

// whole returns a message, or what tells most of it if it is over room.
func (c *composer) whole(r reply, room int) []talk.Passage {
	passages, cost := c.passages(r, 1), 0
	for _, p := range passages {
		cost += p.Cost()
	}
	switch {
	case len(passages) == 0: // all of it announces
		return []talk.Passage{{Lead: talk.Abridge(markdown.Plain(markdown.Fold(c.clean(r.Text))), 300), Voice: handoff.Agent, Time: r.Time}}
	case cost <= room:
		return talk.Join(passages)
	}
	// The result comes first, and what is next comes last.
	passages[0].Weight, passages[len(passages)-1].Weight = 4, 4
	return talk.Choose(passages, "", room)
}

// cutOff quotes the agent's last words in a turn that did not end. They say what it was about to do.
func (c *composer) cutOff(r reply) handoff.Item {
	lead := "Mid-turn, as the transcript ends: "
	if r.toolCalls > 0 {
		lead = fmt.Sprintf("Mid-turn, %s before the transcript ends: ", display.Count(r.toolCalls, "tool call"))
	}
	return c.list(handoff.Agent, r.Time, lead+talk.Abridge(markdown.Plain(markdown.Fold(c.clean(r.Text))), 600), nil)
}

// shortAnswer returns the agent's last message as one item.
func (c *composer) shortAnswer() []handoff.Item {
	replies := c.replies()
	if len(replies) == 0 || replies[0].index < c.Session.Last(isRequest) {
		return nil
	}
	var lines []string
	for _, p := range c.whole(replies[0], answerRoom) {
		lead, more := p.Shown(c.Home)
		lines = append(append(lines, lead), indented(more, lead != "" && len(lines) > 0)...)
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	return []handoff.Item{c.list(handoff.Agent, replies[0].Time, answerLead+lines[0], lines[1:])}
}
