package compose

import (
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/session"
)

// The leads of the state lines that come from a session, and of the one that dates older text.
const (
	requestLead = "Last request: "
	earlierLead = "Earlier request: "
	asideLead   = "Later, with no file changed, the user asked: "
	answerLead  = "The answer to that: "
	linksLead   = "Pull requests: "
	undatedLead = "Text without a date in this file is from "
)

func (c *composer) writeState(ours bool) {
	old := c.doc.Items(handoff.State)
	told := slices.DeleteFunc(slices.Clone(old), func(item handoff.Item) bool {
		return !isExtracted(item) && item.Voice() != handoff.User || c.wasEdited(item)
	})
	switch notes := c.notes(handoff.State); {
	case len(notes) > 0:
		told, c.renewed = slices.Concat(c.requests(requestLead), notes, c.links()), true
	case c.Behind && len(told) > 0, !c.hasNews(), c.notesStand(handoff.State):
	case c.onlyTalked() && c.hadState:
		told = c.withAside(told)
	default:
		if fresh := c.sessionState(); len(fresh) > 0 {
			told, c.renewed = fresh, true
		}
	}
	// A brief that is short of room cuts from the end.
	background := slices.DeleteFunc(slices.Clone(told), func(item handoff.Item) bool { return !isBackground(item) })
	items := slices.Concat(c.withHolds(slices.DeleteFunc(told, isBackground)), c.gitState(), background)
	if i := slices.IndexFunc(old, isUndatedNote); i >= 0 && c.hasUndatedText() {
		items = append(items, old[i])
	} else if !ours && c.Previous != nil && c.hasUndatedText() {
		items = append(items, c.said(handoff.Git, c.Now, undatedLead+c.local(c.Written).Format(time.DateOnly)+" or earlier."))
	}
	c.replace(handoff.State, func(item handoff.Item) bool { return item.Voice() != "" && item.Voice() != handoff.Added }, items)
	c.edit(c.doc.Append(handoff.State))
}

// sessionState tells where the work stands: the last request, the last turn, and what lies behind them.
func (c *composer) sessionState() []handoff.Item {
	items := slices.Concat(c.requests(requestLead), c.lastTurn(), c.links())
	return append(items, c.background(items)...)
}

// withAside adds a request that changed no file, and its answer. Only the latest few stay.
func (c *composer) withAside(told []handoff.Item) []handoff.Item {
	const mostAsides = 3
	aside := slices.Concat(c.requests(asideLead), c.shortAnswer())
	// Without the local state, a session that has been told of looks new.
	if len(aside) == 0 || c.read.Upto.IsZero() && c.isTold(told, c.sessionState()) || c.isTold(told, aside) {
		return told
	}
	told = append(told, aside...)
	for kept, i := 0, len(told)-1; i >= 0; i-- {
		if !strings.HasPrefix(told[i].Text, asideLead) && !strings.HasPrefix(told[i].Text, answerLead) {
			continue
		}
		if kept++; kept > 2*mostAsides {
			told = slices.Delete(told, i, i+1)
		}
	}
	return told
}

func (c *composer) isTold(told, items []handoff.Item) bool {
	return !slices.ContainsFunc(items, func(item handoff.Item) bool {
		return !c.wasRemoved(item) && !slices.ContainsFunc(told, func(old handoff.Item) bool { return old.Text == item.Text })
	})
}

// hasProse reports whether a person or a model has told of the work in the handoff.
func (c *composer) hasProse() bool {
	return c.hasUndatedText() || slices.ContainsFunc(c.doc.Items(handoff.State), func(item handoff.Item) bool { return item.Voice() != handoff.Git })
}

func isUndatedNote(item handoff.Item) bool {
	return item.Voice() == handoff.Git && strings.HasPrefix(item.Text, undatedLead)
}

func (c *composer) hasUndatedText() bool {
	return slices.ContainsFunc(c.doc.Items(handoff.State), func(item handoff.Item) bool { return item.Voice() == "" }) ||
		slices.ContainsFunc(c.doc.Items(handoff.Other), func(item handoff.Item) bool { return item.Voice() == "" })
}

// links lists the pull requests that the session opened.
func (c *composer) links() []handoff.Item {
	var urls []string
	var at time.Time
	for _, e := range c.Session.Events {
		text := e.Text
		if e.Kind == session.Run && opensPullRequest(e.Text) && e.Status == session.Done {
			text = e.Output
		} else if e.Kind != session.Link {
			continue
		}
		for word := range strings.FieldsSeq(text) {
			isLink := strings.HasPrefix(word, "https://") && (e.Kind == session.Link ||
				strings.Contains(word, "/pull/") || strings.Contains(word, "/merge_requests/"))
			if url := c.prose(word, 160); isLink && !strings.Contains(word, "/new") && !slices.Contains(urls, url) {
				urls, at = append(urls, url), e.Time
			}
		}
	}
	if len(urls) == 0 {
		return nil
	}
	return []handoff.Item{c.said(handoff.Agent, at, linksLead+strings.Join(urls[max(0, len(urls)-3):], ", "))}
}

func opensPullRequest(command string) bool {
	return strings.Contains(command, "gh pr create") || strings.Contains(command, "glab mr create")
}
