package session

import (
	"slices"
	"strings"
)

// settleClaude drops repeated records and rewound branches, and finds the
// messages that older clients record only in their queue.
func settleClaude(events []Event) []Event {
	out := events[:0] // no event gives more than one
	seen, prompts := map[string]bool{}, map[string]int{}
	var queue claudeQueueState
	auto := false
	for _, e := range events {
		if e.ID != "" && (e.Kind == Typed || e.Kind == Notice || e.Kind == Summary) {
			if seen[e.ID] {
				continue
			}
			seen[e.ID] = true
		}
		switch {
		case e.Kind == boundary:
			auto = e.Auto
		case e.Kind == Summary:
			e.Auto, auto = auto, false
		case e.Kind == Typed && e.parent != "":
			if at, ok := prompts[e.parent]; ok && at < len(out) && out[at].parent == e.parent {
				out = abandon(out, at)
			}
			prompts[e.parent] = len(out)
		}
		out = queue.follow(out, e)
	}
	return out
}

// claudeQueueState mirrors the client's input queue. An entry without text is a notice.
type claudeQueueState struct {
	waiting []Event
	leaving Event // what a dequeue seems to have taken, until the record that follows tells
}

// follow appends e to out, or what e means for the queue.
func (q *claudeQueueState) follow(out []Event, e Event) []Event {
	switch e.Kind {
	case enqueued:
		q.waiting = append(q.waiting, e)
	case dequeued:
		q.leaving = q.take(q.next())
	case absorbed:
		at := q.index(e.Text)
		if e.Partial {
			at = q.next()
		}
		if taken := q.take(at); taken.Text != "" {
			out = append(out, Event{Kind: Typed, Via: MidTurn, Time: taken.Time, Text: taken.Text})
		}
	case withdrawn:
		out, q.waiting = q.forget(out, e.Text), nil
	case Notice:
		if at := q.index(""); at >= 0 && q.leaving.Text != "" {
			q.waiting[at] = q.leaving // the notice went first after all
		}
		out, q.leaving = append(out, e), Event{}
	case Typed, disowned:
		if e.Text != q.leaving.Text {
			out = q.forget(out, e.Text)
		}
		out, q.leaving = append(out, e), Event{}
	default:
		out = append(out, e)
	}
	return out
}

// next returns which entry leaves when a record does not say. The client hands
// over messages first: notices and bare commands can wait for the end of the turn.
func (q *claudeQueueState) next() int {
	return max(0, slices.IndexFunc(q.waiting, func(e Event) bool { return e.Text != "" && (e.Text[0] != '/' || strings.Contains(e.Text, " ")) }))
}

func (q *claudeQueueState) index(text string) int {
	return slices.IndexFunc(q.waiting, func(e Event) bool { return e.Text == text })
}

func (q *claudeQueueState) take(at int) (e Event) {
	if at >= 0 && at < len(q.waiting) {
		e = q.waiting[at]
		q.waiting = slices.Delete(q.waiting, at, at+1)
	}
	return e
}

// forget drops one copy of a message that has a record of its own or was
// withdrawn: from the queue, or else from what this turn took out of it.
func (q *claudeQueueState) forget(out []Event, text string) []Event {
	if q.take(q.index(text)).Kind == enqueued {
		return out
	}
	for i := len(out) - 1; i >= 0 && !out[i].OpensTurn(); i-- {
		if out[i].Kind == Typed && out[i].ID == "" && out[i].Text == text {
			return slices.Delete(out, i, i+1)
		}
	}
	return out
}
