package hook

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"handoff/internal/audit"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/session"
	"handoff/rails"
)

const (
	correctionHead = "From handoff: the summary above differs from what the user typed."
	correctionRoom = 800
	// redelivering marks a session in which the hook after a compaction has run.
	redelivering = "redelivering"
)

// correction returns what is wrong in the last summary, or "" if it is clean.
func (h *handler) correction() string {
	talk := h.w.Session()
	last := talk.LastOf(session.Summary)
	if last < 0 {
		return ""
	}
	delivered := ""
	if h.notes.Has(redelivering) || !h.client.Announces || h.client.Forgets {
		delivered = h.deliverAgain(h.budget(0))
	}
	var findings []audit.Finding
	for _, f := range h.w.Auditor().At(last) {
		repeats := f.Said != "" && slices.ContainsFunc(findings, func(earlier audit.Finding) bool {
			return earlier.Said == f.Said && earlier.Verdict == f.Verdict
		})
		if f.Verdict.IsAlarm() && !repeats && (f.Verdict != audit.Dropped || h.isMissing(f.Said, delivered)) {
			findings = append(findings, f)
		}
	}
	return correctionText(findings)
}

// isMissing reports whether a line still holds, and reached the agent neither in our delivery nor in a file that it loads.
func (h *handler) isMissing(said, delivered string) bool {
	id := rails.ID(said)
	return slices.ContainsFunc(h.w.Heard().Lines, func(l hear.Line) bool { return l.IsLive() && l.Text == said }) &&
		!slices.ContainsFunc(h.w.Files().Standing.Rails, func(r rails.Rail) bool { return r.ID == id }) &&
		!strings.Contains(delivered, strings.TrimSuffix(display.Excerpt(said, 1000), "…"))
}

func correctionText(findings []audit.Finding) string {
	const more = "\n(%d more: run `handoff audit`)"
	if len(findings) == 0 {
		return ""
	}
	text, quote := correctionHead, 220
	if len(findings) > 1 {
		quote = max(70, 260/len(findings))
	}
	for i, f := range findings {
		line := "\n- "
		if f.Summary != "" {
			line += `It says: "` + display.Excerpt(f.Summary, quote) + `" `
		}
		if f.Said != "" {
			line += `The user typed: "` + display.Excerpt(f.Said, quote) + `" `
		}
		if line += "(" + display.Excerpt(f.Why, 100) + ")"; utf8.RuneCountInString(text+line)+len(more) > correctionRoom {
			return text + fmt.Sprintf(more, len(findings)-i)
		}
		text += line
	}
	return text
}
