package compose

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/internal/talk"
)

// writeGoal writes what was stated: by the user, in notes or in an approved plan. Else it guesses, and the next run may guess again.
func (c *composer) writeGoal() {
	tagged := func(item handoff.Item) bool { return item.Voice() != "" }
	old := c.doc.Items(handoff.Goal)
	isTheUsers := slices.ContainsFunc(old, func(item handoff.Item) bool {
		return item.Voice() == "" || item.Voice() == handoff.Added || c.wasEdited(item)
	})
	isStated := isTheUsers || slices.ContainsFunc(old, func(item handoff.Item) bool { return item.Voice() == handoff.Agent })
	plan, _ := c.plan()
	isPlanNew := planTitle(plan) != "" && (len(old) == 0 || !isStated || plan.Time.After(c.read.Upto))
	switch notes := c.notes(handoff.Goal); {
	case strings.TrimSpace(c.Goal) != "":
		c.replace(handoff.Goal, tagged, []handoff.Item{c.said(handoff.Added, c.Now, c.clean(c.Goal))})
	case len(notes) > 0:
		c.replace(handoff.Goal, tagged, notes)
	case c.Reset && (!c.read.Upto.IsZero() || c.Previous == nil):
		c.edit(c.doc.RemoveEmpty(handoff.Goal))
	case isTheUsers, !c.hasNews(), len(old) > 0 && (c.Behind || c.onlyTalked()):
		c.edit(c.doc.RemoveEmpty(handoff.Goal))
	case isPlanNew:
		c.replace(handoff.Goal, tagged, []handoff.Item{c.said(handoff.Agent, plan.Time, c.prose(planTitle(plan), 200))})
	case !isStated:
		if guess := c.guessGoal(len(old) > 0); len(guess) > 0 || len(old) == 0 {
			c.replace(handoff.Goal, tagged, guess)
		}
		c.edit(c.doc.RemoveEmpty(handoff.Goal))
	}
}

// guessGoal returns the request that opened the latest piece of work. Where a
// goal has been guessed before, a request that cannot stand alone is no better.
func (c *composer) guessGoal(hasOne bool) []handoff.Item {
	const longest = longestRequest
	opening, standsAlone := c.openingRequest(c.Session.Events, c.Heard)
	if !standsAlone && c.Earlier != nil {
		if earlier, ok := c.openingRequest(c.Earlier.Events, hear.Events(c.Earlier.Events, hear.Past{})); ok || opening.Text == "" {
			opening, standsAlone = earlier, ok
		}
	}
	if request := c.summary.request; !standsAlone && len(request) > 0 && c.summary.requests == 0 {
		return c.items(c.believed(handoff.Goal, talk.Choose(request[:1], "", 2*longest)), "")
	}
	if opening.Text == "" || hasOne && !standsAlone {
		return nil
	}
	text, _ := withoutOutput(c.clean(opening.Text), longest)
	return []handoff.Item{c.quoting(handoff.NewQuote(c.clean(talk.Abridge(text, longest)), c.local(opening.Time)), opening.Time)}
}

// openingRequest walks back from the last request, past those that only answer or ask, to one that
// sets a task. A commit ends a piece of work, so the walk stops at one.
func (c *composer) openingRequest(events []session.Event, heard hear.Heard) (opening session.Event, standsAlone bool) {
	const shortest, fullSentence = 15, 40 // bytes
	ledToChanges, isLast, openingFollowsUp := false, true, false
	for i, e := range slices.Backward(events) {
		if c.isOver(e) || makesCommit(e) && !isLast && opening.Text != "" {
			break
		}
		ledToChanges = ledToChanges || e.Kind == session.Edit || makesCommit(e)
		if !isRequest(e) || e.Via != session.Prompt && e.Via != session.Command {
			continue
		}
		e.Text = withoutRails(typedText(e), i, heard)
		_, own := withoutOutput(e.Text, len(e.Text))
		onlyAsks := !ledToChanges && !isLast && strings.HasSuffix(e.Text, "?")
		if own >= shortest && (!onlyAsks || opening.Text == "") {
			followsUp := answers(e.Text) || isOneRule(e.Text, i, heard)
			if own >= fullSentence && !followsUp && (ordersWork(e.Text) || own >= 3*fullSentence) {
				return e, true
			}
			if len(opening.Text) < fullSentence || openingFollowsUp {
				opening, openingFollowsUp = e, followsUp
			}
		}
		ledToChanges, isLast = false, false
	}
	return opening, opening.Text != "" && !answers(opening.Text) && !c.Session.StartsLate() && c.Earlier == nil && c.Previous == nil
}

// isOneRule reports whether all of a message reads as a rule, if not a sure one. It says how to work, and not on what.
func isOneRule(text string, index int, heard hear.Heard) bool {
	return slices.ContainsFunc(heard.Lines, func(l hear.Line) bool { return l.Event == index && l.Kind == phrase.Rail && l.Text == text }) && !setsATask(text)
}

// ordersWork reports whether a message asks for more than a look or a commit.
func ordersWork(text string) bool {
	return slices.ContainsFunc(hear.Sentences(text), func(sentence string) bool {
		return slices.ContainsFunc(phrase.Orders(sentence), func(o phrase.Order) bool { return !o.Negative && len(o.Steps) == 0 })
	})
}

// answers reports whether a message opens with a yes, a no or an option's label.
func answers(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	label := strings.TrimRight(first, ").:,")
	return phrase.OpensWithAnswer(markdown.Clip(text, 60)) || len(label) == 1 && (label != first || label[0] <= '9')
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
		if line.Event == index && (line.Marked || line.Kind == phrase.Rail && line.Sure && !setsATask(line.Text)) {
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

// setsATask reports whether a sentence orders something before it forbids something else.
func setsATask(sentence string) bool {
	orders := phrase.Orders(sentence)
	return len(orders) > 1 && !orders[0].Negative && slices.ContainsFunc(orders, func(o phrase.Order) bool { return o.Negative })
}
