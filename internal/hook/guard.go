package hook

import (
	"cmp"
	"os"
	"time"

	"handoff/internal/hear"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/rails"
)

// aroundTool guards a call, and delivers what is due. Most calls get no further than the memo.
func (h *handler) aroundTool() Answer {
	h.Call.Dir = cmp.Or(h.Call.Dir, h.Dir)
	h.folders = h.w.ReachCall(h.Call)
	var answer Answer
	if m, ok := h.recall(); !ok {
		answer.Context = h.catchUp()
		h.memorise()
	} else if !h.w.Stops(rails.Rail{Guards: m.guards}, h.Call) {
		return answer
	}
	if h.Window > 0 && h.Subagent == "" && h.Window != h.w.Window() {
		h.notes.SetWindow(h.Window)
	}
	if h.Moment != Tool {
		return answer
	}
	verdict := h.w.Check(h.Call, h.goAhead)
	if verdict.Decision == rails.Pass {
		return answer
	}
	answer.Decision, answer.Reason = verdict.Decision, verdict.Reason
	if verdict.Decision == rails.Ask && !h.client.CanAsk {
		answer.Decision, answer.Reason = rails.Deny, verdict.Reason+" "+verdict.Remedy()
	}
	h.w.Local().Log(state.Record{
		Time: h.Now, Agent: h.client.Name, Decision: answer.Decision, Call: verdict.Subject, Rail: cmp.Or(verdict.Rail.Text, verdict.Reason),
	})
	return answer
}

// How long a transcript is waited for, and how often it is looked at.
const patience, pause = 600 * time.Millisecond, 50 * time.Millisecond

// awaitTranscript waits until an agent that writes its transcript late has done so since it sent the event.
func (h *handler) awaitTranscript() {
	for waited := time.Duration(0); waited < patience && !h.Sent.IsZero(); waited += pause {
		if info, err := os.Stat(h.Transcript); err == nil && info.ModTime().After(h.Sent) {
			break
		}
		time.Sleep(pause)
	}
}

// sessionSoFar returns the session up to the event.
func (h *handler) sessionSoFar() *session.Session {
	if h.Sent.IsZero() {
		return h.w.Session()
	}
	h.awaitTranscript()
	return h.w.Reload()
}

// goAhead returns what the user has asked for in this turn. The agent writes
// its transcript a little late, so a turn that is not there yet is waited for.
func (h *handler) goAhead() hear.GoAhead {
	talk := h.sessionSoFar()
	for waited := time.Duration(0); h.isAheadOf(talk); waited += pause {
		if _, err := os.Stat(h.Transcript); waited >= patience || err != nil && waited > 2*pause {
			return hear.GoAhead{}
		}
		time.Sleep(pause)
		talk = h.w.Reload()
	}
	return hear.Fresh(talk.Events, h.Now)
}

func (h *handler) isAheadOf(talk *session.Session) bool {
	last := talk.Last(session.Event.OpensTurn)
	return h.Turn != "" && h.Subagent == "" && (last < 0 ||
		talk.Events[last].Turn != "" && talk.Last(func(e session.Event) bool { return e.Turn == h.Turn }) < 0)
}
