package session

import "slices"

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

type claudeQueueState struct{ waiting []Event }

// follow appends e to out, or what e means for the queue.
func (q *claudeQueueState) follow(out []Event, e Event) []Event {
	same := func(other Event) bool { return other.Text == e.Text }
	switch e.Kind {
	case enqueued:
		q.waiting = append(q.waiting, e)
	case withdrawn:
		q.waiting = nil
	case dequeued:
		q.waiting = q.waiting[min(1, len(q.waiting)):]
	case absorbed:
		at := 0
		if !e.Partial {
			at = slices.IndexFunc(q.waiting, same)
		}
		if at >= 0 && at < len(q.waiting) {
			if taken := q.waiting[at]; taken.Text != "" {
				out = append(out, Event{Kind: Typed, Via: MidTurn, Time: taken.Time, Text: taken.Text})
			}
			q.waiting = slices.Delete(q.waiting, at, at+1)
		}
	case Typed, disowned:
		// A record of its own replaces what the queue said of the same message.
		q.waiting = slices.DeleteFunc(q.waiting, same)
		for i := len(out) - 1; i >= 0 && !out[i].OpensTurn(); i-- {
			if out[i].Kind == Typed && out[i].ID == "" && same(out[i]) {
				out = slices.Delete(out, i, i+1)
				break
			}
		}
		return append(out, e)
	default:
		return append(out, e)
	}
	return out
}
