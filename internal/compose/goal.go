package compose

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

func (c *composer) writeGoal() {
	tagged := func(item handoff.Item) bool { return item.Voice() != "" }
	found := c.sessionGoal()
	isNew := len(found) > 0 && c.hasNews() && (c.read.Reset.IsZero() || c.saidAt[found[0].ID()].After(c.read.Reset))
	switch notes := c.notes(handoff.Goal); {
	case strings.TrimSpace(c.Goal) != "":
		c.replace(handoff.Goal, tagged, []handoff.Item{c.said(handoff.Added, c.Now, c.clean(c.Goal))})
	case len(notes) > 0:
		c.replace(handoff.Goal, tagged, notes)
	case isNew && (!c.Reset || c.read.Upto.IsZero() && c.Previous != nil) && len(c.doc.Items(handoff.Goal)) == 0:
		c.replace(handoff.Goal, tagged, found)
	case c.Reset:
		c.edit(c.doc.RemoveEmpty(handoff.Goal))
	}
}

// sessionGoal returns a plan's title, the summary's primary request or the first substantial message.
func (c *composer) sessionGoal() []handoff.Item {
	for _, e := range slices.Backward(c.Session.Events) {
		if title := planTitle(e); title != "" {
			return []handoff.Item{c.said(handoff.Agent, e.Time, c.prose(title, 200))}
		}
	}
	request := c.summary.request
	if len(request) > 0 {
		// A paragraph stands alone, unless it leads into a list.
		if first := request[0]; len(first) >= 40 && !strings.HasSuffix(first, ":") && !strings.HasPrefix(first, "- ") {
			request = request[:1]
		}
		return []handoff.Item{c.said(handoff.Summary, c.summary.at, markdown.Escape(abridge(c.clean(joinLines(request)), 520)))}
	}
	if earlier := c.Earlier; earlier != nil {
		if goal := c.openingRequest(earlier.Events, hear.Events(earlier.Events, hear.Past{})); goal != nil {
			return goal
		}
	}
	return c.openingRequest(c.Session.Events, c.Heard)
}

func (c *composer) openingRequest(events []session.Event, heard hear.Heard) []handoff.Item {
	const substantial = 15 // bytes
	for i, e := range events {
		if isRequest(e) && len(e.Text) >= substantial && (e.Via == session.Prompt || e.Via == session.Command) {
			if text := withoutRails(typedText(e), i, heard); len(text) >= substantial {
				return []handoff.Item{c.quotation(text, e.Time, 400)}
			}
		}
	}
	return nil
}

func planTitle(e session.Event) string {
	if e.Kind != session.Plan {
		return ""
	}
	for line := range strings.Lines(e.Text) {
		if title, ok := strings.CutPrefix(line, "# "); ok {
			title = strings.TrimSpace(markdown.Plain(title))
			if label, rest, ok := strings.Cut(title, ": "); ok && strings.HasSuffix(strings.ToLower(label), "plan") && len(label) < 24 {
				return rest
			}
			if strings.Contains(title, " ") && !strings.EqualFold(title, "implementation plan") {
				return title
			}
		}
	}
	return ""
}

// withoutRails returns a message without the marked lines and sure rails that it opens or ends with.
func withoutRails(text string, index int, heard hear.Heard) string {
	var said []string
	for _, line := range heard.Lines {
		if line.Event == index && (line.Marked || line.Kind == phrase.Rail && line.Sure) {
			said = append(said, line.Text)
		}
	}
	if len(said) == 0 {
		return text
	}
	rest := slices.DeleteFunc(hear.Sentences(text), func(sentence string) bool { return slices.Contains(said, sentence) })
	if len(rest) == 0 {
		return ""
	}
	last := rest[len(rest)-1]
	return text[strings.Index(text, rest[0]) : strings.LastIndex(text, last)+len(last)]
}
