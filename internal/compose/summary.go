package compose

import (
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

// summary is the parts of a compaction summary that a handoff can use, as plain lines.
type summary struct {
	at                        time.Time
	request, current, pending []string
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
	for _, part := range parts {
		switch lines := plainLines(part.Text); part.Topic {
		case session.Request:
			s.request = append(s.request, lines...)
		case session.Current:
			s.current = append(s.current, lines...)
		case session.Pending:
			s.pending = append(s.pending, lines...)
		default:
			if len(parts) == 1 { // a summary without sections is all state
				s.current = lines
			}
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

// plainLines returns a model's Markdown as one plain line for each paragraph
// and outermost list item, without code blocks or tables. A list item keeps a leading "- ".
func plainLines(text string) []string { return flatten(text, false) }

// numberedLines is like plainLines, but keeps a list's numbers, by which the user picks from it.
func numberedLines(text string) []string { return flatten(text, true) }

func flatten(text string, numbered bool) []string {
	file, err := markdown.ParseText(text, markdown.Encoding{})
	if err != nil {
		return nil
	}
	var lines []string
	for _, b := range file.Blocks {
		line := withoutRules(markdown.Plain(file.Join(b.Lines)))
		if numbered && b.Kind == markdown.Item && b.Depth == 1 {
			line = listNumber(file.LineText(file.Line(b.Start))) + line
		}
		switch last := len(lines) - 1; {
		case b.Kind == markdown.Code && len(b.Lines) <= 2 && last >= 0 && line != "":
			lines[last] = joinLines([]string{lines[last], markdown.CodeSpan(file.Join(b.Lines))})
		case b.Kind == markdown.Row:
			lines = append(lines, "- "+strings.Join(markdown.Cells(line), ", "))
		case b.Kind == markdown.Code || b.Kind == markdown.Comment || b.Kind == markdown.Header || !strings.ContainsFunc(line, isAlphanumeric):
		case b.Kind == markdown.Heading:
			lines = append(lines, strings.TrimSuffix(line, ":")+":")
		case b.Kind == markdown.Item && b.Depth == 1:
			lines = append(lines, "- "+line)
		case b.Depth > 0 && last >= 0:
			lines[last] = "- " + joinLines([]string{lines[last], line})
		default:
			lines = append(lines, line)
		}
	}
	return lines
}

// listNumber returns "(2) " for the first line of a list's second item, and "" for a bullet.
func listNumber(line string) string {
	line = strings.TrimSpace(line)
	if digits := len(line) - len(strings.TrimLeft(line, "0123456789")); digits > 0 {
		return "(" + line[:digits] + ") "
	}
	return ""
}

// withoutRules removes the lines that a model draws with box characters.
func withoutRules(line string) string {
	if !strings.ContainsAny(line, "─━═") {
		return line
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(line), func(word string) bool {
		return strings.ContainsAny(word, "─━═") && strings.Trim(word, "─━═`") == "" && strings.Count(word, "`") != 1
	}), " ")
}

// joinLines runs plain lines together, with a semicolon where one has no end of its own.
func joinLines(lines []string) string {
	var text strings.Builder
	for i, line := range lines {
		line = strings.TrimPrefix(line, "- ")
		text.WriteString(line)
		if i+1 < len(lines) {
			if strings.TrimRight(line, ".:;!?。：；！？") == line {
				text.WriteByte(';')
			}
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// abridge keeps the first and the last sentences of text, which hold its result and what comes next.
func abridge(text string, limit int) string {
	if len([]rune(text)) <= limit {
		return text
	}
	sentences := phrase.Sentences(text)
	tail := len(text)
	for _, s := range slices.Backward(sentences) {
		if len([]rune(text[s.Start:])) > limit/3 {
			break
		}
		tail = s.Start
	}
	if tail == len(text) {
		tail = lastClauses(text, limit/3)
	}
	head := markdown.Clip(text[:tail], limit-len([]rune(text[tail:]))-2)
	for _, s := range slices.Backward(sentences) {
		if s.End < len(head) && s.End > len(head)*2/3 {
			head = text[:s.End] + " …"
			break
		}
	}
	return strings.TrimSpace(head + " " + text[tail:])
}

// lastClauses returns where the last clauses that fit into limit characters
// start. A list that was run together is one sentence, however long.
func lastClauses(text string, limit int) int {
	runes := []rune(text)
	from := len(text) - len(string(runes[max(len(runes)-limit, 0):]))
	at := 0
	for piece, code := range markdown.Pieces(text) {
		if skip := max(from-at, 0); !code && skip < len(piece) {
			if i := strings.Index(piece[skip:], "; "); i >= 0 {
				return at + skip + i + len("; ")
			}
		}
		at += len(piece)
	}
	return len(text)
}

// summarySteps returns the pending tasks with their lead-in, which may say that none is approved.
func (c *composer) summarySteps() []handoff.Item {
	const overtaken = 4 // requests after which the summary's plans are history
	s := c.summary
	if s.requests >= overtaken {
		return nil
	}
	var items []handoff.Item
	steps := 0
	hasList := slices.ContainsFunc(s.pending, func(line string) bool { return strings.HasPrefix(line, "- ") })
	for _, line := range s.pending {
		text, listed := strings.CutPrefix(line, "- ")
		parsed := handoff.ParseItem(text)
		if parsed.Step {
			text = text[len("[ ]"):]
		}
		if parsed.Done || phrase.SaysNoTask(text) {
			continue
		}
		item := c.said(handoff.Summary, s.at, c.prose(text, 240))
		if item.Step = listed && !strings.HasSuffix(text, ":") || !hasList; item.Step {
			steps++
		}
		items = append(items, item)
	}
	if steps == 0 {
		return nil
	}
	if followed := s.followed(); followed != "" {
		lead := c.said(handoff.Summary, s.at, "Pending at the last compaction; "+followed+" followed, so some may be done:")
		items = slices.Insert(items, 0, lead)
	}
	return items
}
