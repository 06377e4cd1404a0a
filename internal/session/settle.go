package session

import "slices"

// settle joins each result to its tool call, counts a request once however
// many records repeat it, and drops the kinds that only readers use.
func settle(events []Event) []Event {
	out := events[:0]
	calls, tools := make(map[string]int, len(events)/2), make(map[string]int, len(events)/2)
	for _, e := range events {
		switch {
		case e.Kind == result:
			if i, ok := tools[e.ID]; ok {
				out[i].Output, out[i].Status = e.Output, e.Status
			}
			continue
		case e.Kind > result:
			continue
		case e.ID == "":
		case e.Kind == Call:
			if i, ok := calls[e.ID]; ok {
				out[i].Usage = e.Usage
				continue
			}
			calls[e.ID] = len(out)
		case e.IsToolCall():
			if _, ok := tools[e.ID]; ok {
				continue
			}
			tools[e.ID] = len(out)
		}
		out = append(out, e)
	}
	return slices.Clip(out)
}

// abandon drops the events from an index on, apart from the requests, which were still paid for.
func abandon(events []Event, from int) []Event {
	return append(events[:from], slices.DeleteFunc(events[from:], func(e Event) bool { return e.Kind != Call })...)
}

// disownDelegated makes notices of the prompts that a parent model wrote.
func disownDelegated(events []Event) {
	if from := slices.IndexFunc(events, func(e Event) bool { return e.Kind == delegated }); from >= 0 {
		for i, e := range events[from:] {
			if e.Kind == Typed {
				events[from+i] = Event{Kind: Notice, ID: e.ID, Time: e.Time, Turn: e.Turn}
			}
		}
	}
}
