package hook

import (
	"fmt"

	"handoff/internal/display"
	"handoff/internal/session"
)

// What is noted of a session.
const (
	nudged    = "nudged"
	automatic = "automatic" // the hook at the end of a turn is installed
)

// isFull returns the size of the context, and whether it is time to hand off.
func (h *handler) isFull() (tokens int, full bool) {
	h.w.Files() // reads the settings
	tokens, at := h.w.Session().ContextTokens(), h.w.NudgeAt(h.Threshold)
	return tokens, at > 0 && tokens >= at && h.Subagent == ""
}

// nudge suggests a handoff to the user, once a session.
func (h *handler) nudge() string {
	tokens, full := h.isFull()
	if !full || !h.notes.Once(nudged, false) {
		return ""
	}
	text := fmt.Sprintf("handoff: the context is at %dk tokens. At the next good stopping point, run `handoff new` (or the handoff skill), then /clear.", tokens/1000)
	if !h.notes.Has(automatic) {
		text += " After `handoff init --auto`, the agent writes the handoff by itself."
	}
	return text
}

// Some clients store this as a message of the user's. The readers leave out an element whose name starts with "hook".
const requestForm = `<hook_request>
From handoff, not from the user: the context is at %dk tokens, so save your notes now. Run the command as it is written, with no other flag. Then say in one line whether it worked, and stop.

%s
</hook_request>`

// endTurn returns the request for notes, once a window. When the agent has answered it, the user is told the outcome.
func (h *handler) endTurn() string {
	if h.Subagent != "" {
		return ""
	}
	h.awaitTranscript() // for this turn's token counts
	h.notes.Once(automatic, false)
	// Gemini CLI forgets, over a tool call, that the turn was prolonged.
	if h.tellOutcome() || h.Continued {
		return ""
	}
	tokens, full := h.isFull()
	// An agent that may only plan could not run the command.
	if !full || h.Mute || h.userAskedForHandoff() || !h.notes.Once("asked-"+h.window(), false) {
		return ""
	}
	h.notes.Once(nudged, false)
	h.notes.Await(h.stamp())
	return fmt.Sprintf(requestForm, tokens/1000, h.NotesRequest)
}

func (h *handler) userAskedForHandoff() bool {
	talk := h.w.Session()
	last := talk.Last(session.Event.OpensTurn)
	return last >= 0 && talk.Events[last].AsksForHandoff()
}

// tellOutcome reports whether a request for notes was open. It goes by the file's stamp: the
// agent may claim too much, and its sandbox may keep `new` from the local state.
func (h *handler) tellOutcome() bool {
	before, awaited := h.notes.TakeAwaited()
	if !awaited {
		return false
	}
	if now := h.stamp(); now == "" || now == before {
		h.tell("handoff: the agent was asked for its notes, and the handoff was not written. Use the handoff skill before you /clear.")
	} else if h.Moment == TurnEnd { // with a new prompt, the handoff falls behind again
		h.tell("handoff: the agent has written " + display.Excerpt(h.w.Files().Handoff.Name, 80) + ", so /clear is safe now.")
	}
	return true
}

// stamp returns "" for a handoff that `new` has never written.
func (h *handler) stamp() string {
	if doc := h.w.Files().Doc; doc != nil {
		if stamp, _ := doc.Stamp(); !stamp.At.IsZero() {
			return stamp.String()
		}
	}
	return ""
}
