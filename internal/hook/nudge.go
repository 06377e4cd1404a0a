package hook

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"handoff/internal/project"
	"handoff/internal/safefile"
	"handoff/internal/session"
)

// nudge suggests a handoff to the user, once a session.
func (h *handler) nudge() string {
	h.contents() // reads the settings
	tokens := h.talk().ContextTokens()
	if at := NudgeAt(h.project, h.talk(), h.Threshold); at <= 0 || tokens < at || h.Subagent != "" || !h.once("nudged", false) {
		return ""
	}
	return fmt.Sprintf("handoff: the context is at %dk tokens. At the next good stopping point, run `handoff new` (or the handoff skill), then /clear.", tokens/1000)
}

// NudgeAt returns the context size at which a session is nudged, or 0 for
// never. threshold is where its agent compacts by itself, or 0 if that is not known.
func NudgeAt(p *project.Project, s *session.Session, threshold int) int {
	const nearThreshold, nearWindow = 85, 70 // percent
	at := p.Config.Nudge
	if threshold > 0 {
		return min(at, threshold*nearThreshold/100)
	}
	if window := WindowOf(p, s); window > 0 {
		return min(at, window*nearWindow/100)
	}
	return at
}

// WindowOf returns the size of the model's context in a session, or 0 if neither its records nor a hook has told.
func WindowOf(p *project.Project, s *session.Session) (window int) {
	if last := s.LastOf(session.Call); last >= 0 {
		window = s.Events[last].Usage.Window
	}
	noted, _ := os.ReadFile(windowPath(p, s.ID)) // unknown without it
	n, _ := strconv.Atoi(string(noted))
	return cmp.Or(window, n)
}

func windowPath(p *project.Project, id string) string {
	return filepath.Join(p.SessionDir(id), "window")
}

// noteWindow keeps what an agent tells only with a tool call.
func (h *handler) noteWindow() {
	if h.Window > 0 && h.Subagent == "" && h.Window != WindowOf(h.project, h.talk()) {
		_ = safefile.Replace(windowPath(h.project, h.Session), []byte(strconv.Itoa(h.Window))) // the nudge then only comes later
	}
}
