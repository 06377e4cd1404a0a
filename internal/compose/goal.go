package compose

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/session"
)

func (c *composer) writeGoal() {
	tagged := func(item handoff.Item) bool { return item.Voice() != "" }
	found := c.sessionGoal()
	isNew := len(found) > 0 && c.firstSight("goal", c.Session.ID, texts(found))
	switch notes := c.notes(handoff.Goal); {
	case strings.TrimSpace(c.Goal) != "":
		c.replace(handoff.Goal, tagged, []handoff.Item{c.said(handoff.Added, c.Now, c.clean(c.Goal))})
	case len(notes) > 0:
		c.replace(handoff.Goal, tagged, notes)
	case isNew && !c.Reset && len(c.doc.Items(handoff.Goal)) == 0:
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
	const substantial = 15 // bytes
	for i, e := range c.Session.Events {
		if isRequest(e) && len(e.Text) >= substantial && (e.Via == session.Prompt || e.Via == session.Command) {
			if text := c.withoutRails(i); len(text) >= substantial {
				return []handoff.Item{handoff.NewQuote(markdown.Clip(markdown.Fold(c.clean(text)), 400), c.local(e.Time))}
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
