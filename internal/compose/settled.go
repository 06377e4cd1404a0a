package compose

import (
	"maps"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/rails"
)

// isSettled reports whether a step has been closed, done or called off.
func (c *composer) isSettled(step handoff.Item) bool {
	if !step.Step {
		return false
	}
	terms := phrase.TermsOf(step.Text).Telling()
	isDone := slices.ContainsFunc(c.tasks(), func(task session.Event) bool {
		const same = 0.75
		own := phrase.TermsOf(task.Text).Telling()
		return task.Status == session.Done && (task.Text == step.Text || terms.Share(own) >= same && own.Share(terms) >= same)
	})
	isOpen := slices.ContainsFunc(c.tasks(), func(task session.Event) bool { return task.Status != session.Done && task.Text == step.Text })
	return c.wasClosed(step) || isDone && !isOpen || c.wasCalledOff(step.Text)
}

// wasClosed reports whether a step was ticked or deleted, at any time: the agent's task list goes on repeating it.
func (c *composer) wasClosed(step handoff.Item) bool {
	isGone := !slices.ContainsFunc(c.doc.Items(handoff.Next), func(old handoff.Item) bool { return old.Text == step.Text })
	wasTicked := slices.ContainsFunc(c.Removed, func(l Line) bool { return l.Item.Text == step.Text })
	return step.Step && isGone && (wasTicked || c.Local.Removed.Covers(step.ID(), time.Time{}) || c.Local.Took(step, time.Time{}))
}

// wasCalledOff reports whether the last thing that the user said of a step is that it is not to be done.
func (c *composer) wasCalledOff(step string) bool {
	const mostMessages, longest = 50, 2000
	_, object, _ := strings.Cut(step, " ") // "cancel the export" calls off "build the export"
	terms, read := phrase.TermsOf(object).Telling(), 0
	if len(terms) == 0 || phrase.CallsOff(step) {
		return false
	}
	for _, e := range slices.Backward(c.Session.Events) {
		if e.Kind != session.Typed || len(e.Text) > longest {
			continue
		}
		if read++; read > mostMessages {
			break
		}
		for _, sentence := range slices.Backward(hear.Sentences(e.Text)) {
			if said := phrase.TermsOf(sentence).Telling(); terms.Share(said) == 1 {
				// With more words it may be about something else: "skip the export's header".
				return phrase.CallsOff(sentence) && len(said.Without(phrase.TermsOf(step))) <= 1
			}
		}
	}
	return false
}

// allowed returns the steps that no rail forbids, and reports the others.
func (c *composer) allowed(steps []handoff.Item) []handoff.Item {
	if len(steps) == 0 {
		return nil
	}
	binding := rails.ReadHandoff("", c.doc, c.railOptions())
	binding.Rails = append(binding.Rails, c.Standing...)
	bans := map[string]phrase.Terms{}
	for _, rail := range c.Heard.Over(binding, c.railOptions(), c.Now.Location()).Rails {
		// What only waits for the user's word is still to be done.
		m := phrase.MeaningOf(rail.Text)
		isFlatBan := m.Forbids && !m.Excepted && !m.Temporary && !m.Hedged
		if isFlatBan && len(m.Core) > 1 && len(m.Core.Telling()) > 0 {
			bans[rail.Text] = m.Core
		}
	}
	return slices.DeleteFunc(steps, func(step handoff.Item) bool {
		terms := phrase.TermsOf(step.Text)
		for _, rail := range slices.Sorted(maps.Keys(bans)) {
			if step.Step && bans[rail].Share(terms) == 1 && !phrase.ForceOf(step.Text).Forbids {
				c.Refused = append(c.Refused, Line{handoff.Next, step, `the rail "` + display.Excerpt(rail, 100) + `" forbids it`})
				return true
			}
		}
		return false
	})
}
