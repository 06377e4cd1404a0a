package hook

import (
	"fmt"
)

// nudge suggests a handoff to the user, once a session.
func (h *handler) nudge() string {
	h.w.Files() // reads the settings
	tokens := h.w.Session().ContextTokens()
	if at := h.w.NudgeAt(h.Threshold); at <= 0 || tokens < at || h.Subagent != "" || !h.notes.Once("nudged", false) {
		return ""
	}
	return fmt.Sprintf("handoff: the context is at %dk tokens. At the next good stopping point, run `handoff new` (or the handoff skill), then /clear.", tokens/1000)
}
