package compose

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/audit"
	"handoff/internal/markdown"
)

// auditSummary returns the findings against the lines of the summary that could be carried.
func (c *composer) auditSummary() []audit.Finding {
	s, text := c.summary, c.Summary
	if text == "" {
		text = c.Session.Events[s.index].Text
	}
	carried := strings.Join(slices.Concat(s.request, s.current, s.pending), "\n")
	return audit.New(c.Session, c.Heard, c.Files).Alarms(text, s.index, func(sentence string) bool {
		return strings.Contains(carried, markdown.Fold(sentence))
	})
}

// believed returns the lines of the summary without the sentences that the audit flags, and reports those.
func (c *composer) believed(kind handoff.Kind, lines []string, findings []audit.Finding) (kept []string) {
	for _, line := range lines {
		for _, f := range findings {
			if sentence := markdown.Fold(f.Summary); strings.Contains(line, sentence) {
				line = markdown.Fold(strings.Replace(line, sentence, "", 1))
				c.Refused = append(c.Refused, Line{kind, handoff.Item{Text: sentence}, "the audit found it " + string(f.Verdict)})
			}
		}
		if strings.ContainsFunc(line, isAlphanumeric) {
			kept = append(kept, line)
		}
	}
	return kept
}

// doubtSummary takes out of the summary what the audit flags.
func (c *composer) doubtSummary() {
	s := &c.summary
	if len(s.request)+len(s.current)+len(s.pending) == 0 {
		return
	}
	findings := c.auditSummary()
	s.request = c.believed(handoff.Goal, s.request, findings)
	s.current = c.believed(handoff.State, s.current, findings)
	s.pending = c.believed(handoff.Next, s.pending, findings)
}
