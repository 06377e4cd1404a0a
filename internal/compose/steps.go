package compose

import (
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

func (c *composer) writeSteps() {
	found, known := c.sessionSteps()
	switch {
	case c.Notes != nil && c.Notes.Has(handoff.Next):
		found = c.notes(handoff.Next)
	case !known, !c.hasNews(), c.Reset, c.Behind && slices.ContainsFunc(c.doc.Items(handoff.Next), isExtracted), c.notesStand(handoff.Next):
		return
	default:
		if found = slices.DeleteFunc(found, c.wasClosed); !slices.ContainsFunc(found, func(item handoff.Item) bool { return item.Step }) {
			found = nil
		}
	}
	c.replace(handoff.Next, isExtracted, found)
}

// wasClosed reports whether a step was ticked or deleted, at any time: the agent's task list goes on repeating it.
func (c *composer) wasClosed(step handoff.Item) bool {
	isGone := !slices.ContainsFunc(c.doc.Items(handoff.Next), func(old handoff.Item) bool { return old.Text == step.Text })
	wasTicked := slices.ContainsFunc(c.Removed, func(l Line) bool { return l.Item.Text == step.Text })
	return step.Step && isGone && (wasTicked || c.Local.Removed.Covers(step.ID(), time.Time{}) || c.Local.Took(step, time.Time{}))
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

// openTasks replays the agent's task list.
func (c *composer) openTasks() []handoff.Item {
	var tasks []session.Event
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
	var items []handoff.Item
	for _, task := range tasks {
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
		return e.Kind == session.Typed && e.Via != session.Builtin && !asksForHandoff(e)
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
		lines := plainLines(doc.Text()[item.Start:item.End])
		if len(lines) == 1 && strings.HasPrefix(lines[0], "- ") && !item.Done && !phrase.SaysNoTask(item.Text) {
			items = append(items, step(c.said(handoff.Agent, closing.Time, c.prose(strings.TrimPrefix(lines[0][2:], "[ ] "), 240))))
		}
	}
	return items
}

func (c *composer) writeQuestions() {
	items := c.notes(handoff.Questions)
	noted := c.Notes != nil && c.Notes.Has(handoff.Questions)
	closing, open := c.closingReply()
	if lines := plainLines(closing.Text); !noted && open && len(lines) > 0 {
		last := strings.TrimPrefix(lines[len(lines)-1], "- ")
		sentences := phrase.Sentences(last)
		for len(sentences) > 0 && !strings.HasSuffix(last[:sentences[0].End], "?") && !strings.HasSuffix(last[:sentences[0].End], "？") {
			sentences = sentences[1:]
		}
		if len(sentences) > 0 {
			items = append(items, c.said(handoff.Agent, closing.Time, c.prose(last[sentences[0].Start:], 300)))
		}
	}
	if noted || c.hasNews() && !c.Behind && !c.Reset && !c.notesStand(handoff.Questions) {
		c.replace(handoff.Questions, isExtracted, items)
	}
	c.edit(c.doc.RemoveEmpty(handoff.Questions))
}
