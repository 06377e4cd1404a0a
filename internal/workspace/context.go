package workspace

import (
	"handoff/internal/session"
)

// NudgeAt returns the context size at which the session is nudged, or 0 for
// never. threshold is where its agent compacts by itself, or 0 if that is not known.
func (w *Workspace) NudgeAt(threshold int) int {
	const nearThreshold, nearWindow = 85, 70 // percent
	at := w.Config.Nudge
	if threshold > 0 {
		return min(at, threshold*nearThreshold/100)
	}
	if window := w.Window(); window > 0 {
		return min(at, window*nearWindow/100)
	}
	return at
}

// Window returns the size of the model's context in the session, or 0 if neither its records nor a hook has told.
func (w *Workspace) Window() int {
	s := w.Session()
	if last := s.LastOf(session.Call); last >= 0 && s.Events[last].Usage.Window > 0 {
		return s.Events[last].Usage.Window
	}
	return w.Local().Notes(s.ID).Window()
}
