package cost

import (
	"slices"
	"strconv"
	"time"

	"handoff/internal/session"
)

// Call is one request to the model.
type Call struct {
	session.Usage
	Compacted bool // the log has a compaction just before it
	repeated  bool // it is counted in another session, from which this one forked
}

// Track is what a replay needs of one session.
type Track struct {
	Agent, ID string
	Start     time.Time
	Calls     []Call
}

// Peak returns the largest context of the session.
func (t Track) Peak() (peak int) {
	for _, c := range t.Calls {
		peak = max(peak, c.Context())
	}
	return peak
}

// History is the sessions to replay. The zero value is empty.
type History struct {
	Tracks      []Track // only those with a call of their own
	Calls       int
	Compactions int
	// Rereads counts, for each file, the compactions after which it was read again.
	Rereads map[string]int

	counted map[callKey]bool
	// What the logs show of real resets, in tokens.
	afterHandoff, afterCompaction, summaries []int
}

// callKey includes the size, since Codex's id is only a running total.
type callKey struct {
	agent, id string
	prompt    int
}

func keyOf(agent string, e session.Event) (key callKey, ok bool) {
	id := e.ID
	// OpenCode gives a fork's copies new ids.
	if (id == "" || agent == "opencode") && !e.Time.IsZero() {
		id = strconv.FormatInt(e.Time.UnixNano(), 10)
	}
	return callKey{agent, id, e.Usage.Prompt()}, id != ""
}

// Add takes in a session that was read with its work. It reports whether the session has usage figures.
func (h *History) Add(s *session.Session) bool {
	if h.counted == nil {
		h.counted, h.Rereads = map[callKey]bool{}, map[string]int{}
	}
	track, before := Track{Agent: s.Agent, ID: s.ID}, h.Calls
	track.Start, _ = s.Span()
	files, start := newFileReads(s), resumption(s)
	var summary *session.Event
	repeated := false
	for i, e := range s.Events {
		switch e.Kind {
		case session.Summary:
			summary = &s.Events[i]
			files.forget()
		case session.Read, session.Run:
			for _, path := range files.again(e) {
				if !repeated {
					h.Rereads[path]++
				}
			}
		case session.Call:
			key, known := keyOf(s.Agent, e)
			if repeated = known && h.counted[key]; !repeated {
				h.counted[key] = true
				h.count(e.Usage, summary, i == start)
			}
			track.Calls = append(track.Calls, Call{e.Usage, summary != nil, repeated})
			summary = nil
		}
	}
	if h.Calls > before {
		h.Tracks = append(h.Tracks, track)
	}
	return len(track.Calls) > 0
}

func (h *History) count(u session.Usage, after *session.Event, resumes bool) {
	h.Calls++
	if resumes {
		h.afterHandoff = append(h.afterHandoff, u.Prompt())
	}
	if after == nil {
		return
	}
	if h.Compactions++; !after.Partial {
		h.afterCompaction = append(h.afterCompaction, u.Prompt())
		if after.Text != "" {
			h.summaries = append(h.summaries, Estimate(after.Text))
		}
	}
}

// Peak returns the largest context of any session.
func (h *History) Peak() (peak int) {
	for _, t := range h.Tracks {
		peak = max(peak, t.Peak())
	}
	return peak
}

func median(values []int) int {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
