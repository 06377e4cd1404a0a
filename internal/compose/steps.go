package compose

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/internal/talk"
)

func (c *composer) writeSteps() {
	old := slices.DeleteFunc(c.doc.Items(handoff.Next), func(item handoff.Item) bool { return !isExtracted(item) })
	if c.Notes != nil && c.Notes.Has(handoff.Next) {
		c.replace(handoff.Next, isExtracted, c.allowed(c.notes(handoff.Next)))
		return
	}
	if !c.hasNews() || c.Reset || c.Behind && len(old) > 0 || c.notesStand(handoff.Next) {
		return
	}
	found, known := c.sessionSteps()
	if found = c.allowed(slices.DeleteFunc(found, c.isSettled)); !slices.ContainsFunc(found, func(item handoff.Item) bool { return item.Step }) {
		found = nil
	}
	if known && !c.onlyTalked() {
		c.replace(handoff.Next, isExtracted, found)
		return
	}
	c.drop(handoff.Next, "done or called off", func(item handoff.Item) bool {
		return isExtracted(item) && !item.Done && !c.wasEdited(item) && c.isSettled(item)
	})
	c.carry(handoff.Next, found)
}

// sessionSteps returns the steps of the session's best source; known is false if it has none.
func (c *composer) sessionSteps() (items []handoff.Item, known bool) {
	const limit = 1500
	lastTask := c.Session.LastOf(session.Task)
	if items = c.openTasks(); len(items) == 0 {
		items = c.announcedSteps()
	}
	if len(items) == 0 && lastTask < c.summary.index {
		items = c.summarySteps()
	}
	fitting := within(items, limit)
	if left := len(items) - len(fitting); left > 0 {
		last := items[len(items)-1]
		fitting = append(slices.Clip(fitting), handoff.NewItem(display.Count(left, "more step")+" in the session did not fit.", last.Tags...))
	}
	return fitting, len(items) > 0 || lastTask >= 0 || len(c.summary.pending) > 0
}

// replayTasks returns the agent's task list as it stands at the end.
func (c *composer) replayTasks() (tasks []session.Event) {
	for _, e := range c.Session.Events {
		if e.Kind != session.Task {
			continue
		}
		switch i := slices.IndexFunc(tasks, func(t session.Event) bool { return t.ID == e.ID }); {
		case e.ID == "":
			tasks = nil
		case i < 0:
			tasks = append(tasks, e)
		default:
			if e.Text != "" {
				tasks[i].Text = e.Text
			}
			if e.Status != session.Unknown {
				tasks[i].Status, tasks[i].Time = e.Status, e.Time
			}
		}
	}
	return tasks
}

func (c *composer) openTasks() (items []handoff.Item) {
	for _, task := range c.tasks() {
		if task.Status != session.Done && task.Text != "" {
			items = append(items, step(c.said(handoff.Agent, task.Time, c.prose(task.Text, 240))))
		}
	}
	return items
}

func step(item handoff.Item) handoff.Item {
	item.Step = true
	return item
}

// closingReply returns the agent's last message, if it ended a turn and nothing has overtaken it.
func (c *composer) closingReply() (session.Event, bool) {
	replies := c.replies()
	if len(replies) == 0 || !replies[0].endsTurn {
		return session.Event{}, false
	}
	answered := c.Session.Last(func(e session.Event) bool {
		return e.Kind == session.Typed && e.Via != session.Builtin && !e.AsksForHandoff()
	})
	return replies[0].Event, replies[0].index > answered
}

// announcedSteps returns the list that the closing message gives under a title such as "Next steps".
func (c *composer) announcedSteps() []handoff.Item {
	closing, ok := c.closingReply()
	if !ok {
		return nil
	}
	doc, err := handoff.Parse([]byte(closing.Text))
	if err != nil {
		return nil
	}
	var items []handoff.Item
	for _, item := range doc.Items(handoff.Next) {
		written := strings.TrimLeft(doc.Text()[item.Start:item.End], " 0123456789")
		isListed := len(written) > 1 && written[1] == ' ' && strings.ContainsAny(written[:1], "-*+.)")
		if text := markdown.Plain(item.Markdown); isListed && !item.Done && !phrase.SaysNoTask(text) && !phrase.ReportsDone(text) {
			items = append(items, step(c.said(handoff.Agent, closing.Time, c.prose(text, 240))))
		}
	}
	return items
}

// summarySteps returns the pending tasks with their lead-in, which may say that none is approved.
func (c *composer) summarySteps() (items []handoff.Item) {
	const overtaken, mostCalls = 4, 50 // requests, or tool calls for new requests, after which the summary's plans are history
	s := c.summary
	if s.requests >= overtaken || s.requests > 1 && s.toolCalls > mostCalls {
		return nil
	}
	hasList := slices.ContainsFunc(s.pending, func(p talk.Passage) bool { return len(p.Lines) > 0 })
	add := func(text string, isStep bool) {
		if _, rest, numbered := strings.Cut(text, ") "); numbered && strings.HasPrefix(text, "(") && len(text)-len(rest) <= len("(10) ") {
			text = rest
		}
		if parsed := handoff.ParseItem(text); text != "" && !parsed.Done && !phrase.SaysNoTask(text) && !phrase.ReportsDone(text) {
			item := c.said(handoff.Summary, s.at, c.prose(strings.TrimPrefix(text, "[ ] "), 240))
			item.Step = isStep
			items = append(items, item)
		}
	}
	for _, p := range talk.Join(c.believed(handoff.Next, s.pending)) {
		add(p.Lead, !hasList)
		for _, line := range p.Lines {
			add(line, !strings.HasSuffix(line, ":"))
		}
	}
	if followed := s.followed(); followed != "" && len(items) > 0 {
		lead := c.said(handoff.Summary, s.at, "Pending at the last compaction; "+followed+" followed, so some may be done:")
		items = slices.Insert(items, 0, lead)
	}
	return items
}
