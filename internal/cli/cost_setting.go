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
		for _, name := range agent.Names() {
			setting := compactionSetting(name, best.At)
			if setting.Text != "" && slices.ContainsFunc(r.Tracks, func(t cost.Track) bool { return t.Agent == name }) {
				settings = append(settings, setting)
			}
		}
	}
	return settings
}

// compactionSetting makes an agent compact at a size, or as near it as the agent
// allows. It is the inverse of [agent.Agent.Compaction].
func compactionSetting(name string, at int) settingJSON {
	s := settingJSON{Method: cost.Compact, At: at, Agent: name}
	switch name {
	case "claude":
		const headroom, leastWindow = 33_000, 100_000
		s.At = max(at, leastWindow-headroom)
		s.File, s.Text = ".claude/settings.local.json", fmt.Sprintf(`"env": {"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "%d"}`, s.At+headroom)
	case "codex":
		s.File, s.Text = ".codex/config.toml", fmt.Sprintf("model_auto_compact_token_limit = %d", at)
	case "gemini":
		const window = 1 << 20
		s.File, s.Text = ".gemini/settings.json", fmt.Sprintf(`"model": {"compressionThreshold": %.3f}`, float64(at)/window)
	case "opencode":
		const output, reserved = 32_000, 20_000
		s.File, s.Text = "opencode.json", fmt.Sprintf(`"limit": {"context": %d, "input": %d, "output": %d}`, at+output, at+reserved, output)
	}
	return s
}
