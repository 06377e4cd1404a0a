package hook

import (
	"fmt"
	"slices"
	"strings"

	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/internal/workspace"
	"handoff/rails"
)

// tell adds a line to what the user is shown. It costs the model nothing.
func (h *handler) tell(line string) { h.notice = strings.TrimSpace(h.notice + "\n" + line) }

func (h *handler) wantsNotices() bool {
	h.w.Files() // reads the settings
	return h.w.Config.Notices && h.Subagent == ""
}

// tellOfBrief says what a session starts with.
func (h *handler) tellOfBrief() {
	if !h.wantsNotices() {
		return
	}
	files, known, guarded := h.w.Files(), map[string]bool{}, 0
	name := display.Excerpt(files.Handoff.Name, 80)
	what := "loaded " + name
	if files.Doc == nil {
		what = "briefed the agent, with no " + name + " yet"
	}
	for _, rail := range h.w.Binding().Rails {
		if !known[rail.ID] && len(rail.Guards) > 0 {
			guarded++
		}
		known[rail.ID] = true
	}
	if len(known) == 0 {
		h.tell("handoff: " + what + ".")
		return
	}
	h.tell(fmt.Sprintf("handoff: %s; %s in force, %d with a guard.", what, display.Count(len(known), "rail"), guarded))
}

// tellOfPrompt says what the prompt has kept or ended.
func (h *handler) tellOfPrompt() {
	const shown = 3
	if h.Typed == "" || !h.wantsNotices() {
		return
	}
	change := h.w.Effect(h.Typed)
	var parts []string
	for _, line := range change.Kept {
		parts = append(parts, "kept the "+named(line)+guardOf(line, change))
	}
	for _, line := range change.Ended {
		parts = append(parts, "ended the "+named(line))
	}
	if change.Unmatched {
		parts = append(parts, "nothing was ended, as no typed rail or fact has those words (see `handoff rails`)")
	}
	if len(parts) > shown {
		parts = append(parts[:shown], fmt.Sprintf("and %d more (see `handoff rails`)", len(parts)-shown))
	}
	if len(parts) > 0 && !h.isFromStopHook() {
		h.tell("handoff: " + strings.Join(parts, "; ") + ".")
	}
}

// isFromStopHook reports whether the prompt is a hook's text, which an agent may pass on like the user's.
func (h *handler) isFromStopHook() bool {
	talk := h.sessionSoFar()
	last := talk.LastOf(session.Notice)
	return last >= 0 && talk.Events[last].Text == h.Typed
}

func named(line hear.Line) string {
	return string(line.Kind) + ` "` + display.Excerpt(line.Text, 70) + `"`
}

func guardOf(line hear.Line, change workspace.Effect) string {
	const shown = 3
	if line.Kind != phrase.Rail && line.Kind != phrase.Hold {
		return ""
	}
	var patterns []string
	if i := slices.IndexFunc(change.Binding.Rails, func(r rails.Rail) bool { return r.ID == line.ID() }); i >= 0 {
		for _, guard := range change.Binding.Rails[i].Guards {
			patterns = append(patterns, markdown.CodeSpan(display.Excerpt(guard.Pattern, 40)))
		}
	}
	if len(patterns) == 0 {
		return " (no guard: the agent is reminded, but nothing is blocked)"
	}
	if len(patterns) > shown {
		patterns = append(patterns[:shown], "more")
	}
	return " (its guard stops " + strings.Join(patterns, ", ") + ")"
}
