package compose

import (
	"path"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/internal/talk"
)

// The leads of the state lines that tell what lies behind the last turn.
const (
	compactionLead = "At the last compaction"
	accountLead    = "From the last summary"
	planLead       = "From the approved plan"
)

// The most room for them, in characters. The more work followed, the less of it they get.
const currentRoom, accountRoom, planRoom, decisionsRoom = 1000, 1900, 1900, 1100

func isBackground(item handoff.Item) bool {
	return strings.HasPrefix(item.Text, accountLead) || strings.HasPrefix(item.Text, planLead)
}

// background returns what the last summary and the approved plan add to what is told already.
func (c *composer) background(told []handoff.Item) (items []handoff.Item) {
	const overtaken = 2 // requests after which a summary's current work is history
	s, known := c.summary, textOf(told)
	followed, outdated := ":", ":"
	if s.followed() != "" {
		followed, outdated = ", which "+s.followed()+" followed:", ", which later work may have overtaken:"
	}
	hasReported := slices.ContainsFunc(c.replies(), func(r reply) bool { return r.index > s.index && r.isReport() })
	if s.requests < overtaken && !hasReported {
		current := c.believed(handoff.State, talk.Choose(s.current, known, faded(currentRoom, s.requests, 2*s.toolCalls)))
		if s.followed() == "" && !c.hasReplyAfter(s.index) {
			items = c.items(current, "")
		} else {
			items = c.under(compactionLead+followed, current)
		}
	}
	for _, p := range c.decisions() {
		known += p.Text() + "\n"
	}
	known += textOf(items)
	account := talk.Choose(slices.Concat(s.request, s.account), known, faded(accountRoom, s.requests, s.toolCalls))
	items = append(items, c.under(accountLead+outdated, c.believed(handoff.State, account))...)
	if plan, requests := c.plan(); plan.Text != "" {
		passages := talk.Split(plan.Text, talk.Passage{Voice: handoff.Agent, Time: plan.Time, Weight: 1})
		for i := range passages {
			passages[i].Weight /= 1 + float64(i)/4 // a plan opens with the problem and the approach
		}
		room := faded(planRoom, requests, 0) - size(items)/2
		items = append(items, c.under(planLead+", which may be carried out by now:", talk.Choose(passages, known+textOf(items), room))...)
	}
	return items
}

func (c *composer) hasReplyAfter(index int) bool { return c.Session.LastOf(session.Reply) > index }

// plan returns the last approved plan, and how many requests followed it. One that other work has overtaken is none.
func (c *composer) plan() (plan session.Event, requests int) {
	const overtaken = 6
	for _, e := range slices.Backward(c.Session.Events) {
		if e.Kind == session.Plan && !c.isOver(e) {
			return e, requests
		}
		if isRequest(e) {
			if requests++; requests == overtaken {
				break
			}
		}
	}
	return plan, requests
}

// decisions returns what the summary calls a decision, one passage each.
func (c *composer) decisions() []talk.Passage {
	var found []talk.Passage
	for _, p := range slices.Concat(c.summary.request, c.summary.account, c.summary.current) {
		for _, line := range p.Lines {
			if namesDecision(p.Lead) || namesDecision(line) {
				found = append(found, talk.Passage{Lead: line, Voice: p.Voice, Message: len(found), Time: p.Time, Weight: 1})
			}
		}
	}
	found = slices.DeleteFunc(found, func(p talk.Passage) bool { return !phrase.GivesReason(p.Lead) })
	return talk.Choose(found, "", faded(decisionsRoom, c.summary.requests, c.summary.toolCalls))
}

func namesDecision(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "decision") || strings.Contains(text, "decided") || strings.Contains(text, " chose ")
}

// summaryDecisions returns those that the handoff lacks. Each summary words them anew.
func (c *composer) summaryDecisions() []handoff.Item {
	written := c.doc.Items(handoff.Decisions)
	if !c.hasNew(func(e session.Event) bool { return e.Kind == session.Summary }) && c.Summary == "" {
		return nil
	}
	return c.items(c.believed(handoff.Decisions, slices.DeleteFunc(c.decisions(), func(p talk.Passage) bool {
		return slices.ContainsFunc(written, func(item handoff.Item) bool { return talk.Repeats(p.Lead, item.Text) })
	})), "")
}

// summaryFiles returns the files that the summary lists, but for those that are named already.
func (c *composer) summaryFiles(named []string) (paths []string) {
	const room = 6
	for _, p := range c.summary.files {
		for _, line := range append([]string{p.Lead}, p.Lines...) {
			first, _, _ := strings.Cut(line, " ")
			name := strings.TrimPrefix(strings.Trim(first, "`*:"), c.Session.Dir+"/")
			isPath := path.Ext(name) != "" && !strings.ContainsAny(name, "()") && !strings.HasSuffix(name, ".") && (strings.Contains(name, "/") || line == p.Lead)
			if isPath && !slices.Contains(paths, name) && !slices.Contains(named, name) {
				paths = append(paths, name)
			}
		}
	}
	return paths[:min(len(paths), faded(room, c.summary.requests, c.summary.toolCalls))]
}

// trimBackground keeps what one session adds to a file within bounds, by leaving out the last of the background.
func (c *composer) trimBackground() {
	const most = 7400 // characters, without headings and indents
	var made, surplus []handoff.Item
	for _, s := range c.doc.Sections() {
		made = append(made, slices.DeleteFunc(slices.Clone(s.Items), func(item handoff.Item) bool {
			_, isNew := c.Made[item.ID()]
			return !isNew
		})...)
	}
	for _, item := range slices.Backward(made) {
		if isBackground(item) && size(made)-size(surplus) > most {
			surplus = append(surplus, item)
		}
	}
	c.edit(c.doc.Remove(surplus...))
}
