package compose

import (
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/audit"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/session"
	"handoff/internal/talk"
)

// summary is the parts of a compaction summary that a handoff can use.
type summary struct {
	at time.Time
	// account tells of the problem and of how it was tackled.
	request, current, pending, account, files []talk.Passage
	// What followed it in the session.
	index, requests, toolCalls int
}

func (c *composer) readSummary() summary {
	s := summary{index: c.Session.LastOf(session.Summary), at: c.Now}
	text := c.Summary
	if text != "" {
		s.index = len(c.Session.Events)
	} else if s.index >= 0 {
		text, s.at = c.Session.Events[s.index].Text, c.Session.Events[s.index].Time
		for _, e := range c.Session.Events[s.index+1:] {
			if e.IsToolCall() {
				s.toolCalls++
			} else if isRequest(e) {
				s.requests++
			}
		}
	}
	parts := session.SummaryParts(text)
	for i, part := range parts {
		passages := talk.Split(part.Text, talk.Passage{Voice: handoff.Summary, Message: i, Time: s.at, Weight: 1})
		switch title := strings.ToLower(part.Title); {
		case part.Topic == session.Request:
			s.request = append(s.request, passages...)
		case part.Topic == session.Current, len(parts) == 1 && part.Topic == session.General: // a summary without sections is all state
			s.current = append(s.current, passages...)
		case part.Topic == session.Pending:
			s.pending = append(s.pending, passages...)
		case part.Topic == session.Messages, strings.Contains(title, "next step"):
		case part.Topic == session.Code && (strings.Contains(title, "file") || strings.Contains(title, "artifact")):
			s.files = append(s.files, passages...)
		case part.Topic == session.Code: // of its concepts and errors, only what explains is worth the room
			s.account = append(s.account, slices.DeleteFunc(passages, func(p talk.Passage) bool { return !p.GivesReason() })...)
		default:
			s.account = append(s.account, passages...)
		}
	}
	return s
}

// followed says what happened after the summary, or returns "".
func (s summary) followed() string {
	var parts []string
	if s.requests > 0 {
		parts = append(parts, display.Count(s.requests, "request"))
	}
	if s.toolCalls > 0 {
		parts = append(parts, display.Count(s.toolCalls, "tool call"))
	}
	return strings.Join(parts, " and ")
}

// faded returns what is left of some room after a source has been followed by more work.
func faded(room, requests, toolCalls int) int {
	// So many of either halve it.
	const requestsToHalve, callsToHalve = 12, 200
	return int(float64(room) / (1 + float64(requests)/requestsToHalve + float64(toolCalls)/callsToHalve))
}

// believed returns passages of the summary without the sentences that the audit flags, and reports those.
func (c *composer) believed(kind handoff.Kind, passages []talk.Passage) (kept []talk.Passage) {
	if len(passages) == 0 {
		return nil
	}
	text, carried := c.Summary, ""
	if text == "" {
		text = c.Session.Events[c.summary.index].Text
	}
	for _, p := range passages {
		carried += p.Text() + "\n"
	}
	if c.auditor == nil {
		c.auditor = audit.New(c.Session, c.Heard, c.Files)
	}
	findings := c.auditor.Alarms(text, c.summary.index, func(sentence string) bool { return strings.Contains(carried, markdown.Fold(sentence)) })
	believe := func(line string) string {
		for _, f := range findings {
			if sentence := markdown.Fold(f.Summary); strings.Contains(line, sentence) {
				line = strings.Trim(markdown.Fold(strings.Replace(line, sentence, "", 1)), " ,;")
				c.Refused = append(c.Refused, Line{kind, handoff.Item{Text: sentence}, "the audit found it " + string(f.Verdict)})
			}
		}
		return line
	}
	for _, p := range passages {
		lines := p.Lines
		p.Lead, p.Lines = believe(p.Lead), nil
		for _, line := range lines {
			if line = believe(line); len(line) > len("(10)") {
				p.Lines = append(p.Lines, line)
			}
		}
		if len(p.Lines) > 0 || len(lines) == 0 && p.Lead != "" {
			kept = append(kept, p)
		}
	}
	return kept
}
