package cli

import (
	"fmt"
	"slices"

	"handoff/internal/agent"
	"handoff/internal/cost"
	"handoff/internal/project"
)

// settingJSON is a setting that applies a method's best threshold.
type settingJSON struct {
	Method cost.Method `json:"method"`
	At     int         `json:"at"`
	Agent  string      `json:"agent,omitempty"`
	File   string      `json:"file"`
	Text   string      `json:"text"`
}

// settings returns the nudge, and the own threshold of each agent whose sessions were replayed.
func (r *costReport) settings() []settingJSON {
	settings := []settingJSON{}
	if best, ok := r.bestWith(cost.Handoff); ok {
		size := fmt.Sprint(best.At)
		if best.At%1000 == 0 {
			size = fmt.Sprint(best.At/1000, "k")
		}
		settings = append(settings, settingJSON{Method: cost.Handoff, At: best.At, File: project.ConfigName, Text: "nudge: " + size})
	}
	if best, ok := r.bestWith(cost.Compact); ok {
		for _, a := range agent.All() {
			if s, ok := a.CompactAt(best.At); ok && slices.ContainsFunc(r.Tracks, func(t cost.Track) bool { return t.Agent == a.Name }) {
				settings = append(settings, settingJSON{Method: cost.Compact, At: s.Tokens, Agent: a.Name, File: s.File, Text: s.Text})
			}
		}
	}
	return settings
}
