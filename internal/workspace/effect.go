package workspace

import (
	"slices"

	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/rails"
)

// Effect is what one prompt changes.
type Effect struct {
	Kept, Ended []hear.Line // only sure ones
	Unmatched   bool        // it has an unrail line, and nothing ended
	Binding     rails.Set   // after it
}

// Effect hears a prompt that the agent may not have written to its transcript yet.
func (w *Workspace) Effect(prompt string) (effect Effect) {
	s, previous := w.Session(), w.previous()
	past, now := w.past(w.state(), previous), s.LastOf(session.Typed)
	heard, progress := w.resume(s, past)
	if isWritten := now >= 0 && now > s.LastOf(session.Reply) && s.Events[now].Text == prompt; !isWritten {
		now = len(s.Events)
		heard = hear.Resume(&progress, append(slices.Clip(s.Events), session.Event{Kind: session.Typed, Text: prompt, Time: w.latest().Add(1)}), past)
	}
	effect.Binding = heard.Over(w.Files().Set, w.RailOptions(), w.Now.Location())
	for _, line := range heard.Lines {
		isListed := slices.ContainsFunc(effect.Ended, func(l hear.Line) bool { return l.ID() == line.ID() })
		switch {
		case line.Kind == phrase.GoAhead, line.Kind == phrase.Deferral, isListed:
		case line.Event == now && line.Sure && line.IsLive() && (line.Kind != phrase.Permission || line.Permissions(w.Now.Location())[0].Pattern != ""):
			effect.Kept = append(effect.Kept, line)
		case line.Ended == now && (line.Sure || line.IsGrantInAFile() || hear.HasUnrail(prompt)), line.Doubted && line.DoubtedAt == now:
			effect.Ended = append(effect.Ended, line)
		}
	}
	effect.Unmatched = len(effect.Ended) == 0 && hear.HasUnrail(prompt)
	return effect
}
