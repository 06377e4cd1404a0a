package hear

import (
	"slices"
	"strings"
	"sync"

	"handoff/internal/phrase"
	"handoff/rails"
)

// follow applies a new sentence to what was said before it.
func (h *Heard) follow(said Line, proposed string) {
	const mostLater, followed = 2, 200 // the limit keeps a long session linear
	h.open = slices.DeleteFunc(h.open[max(0, len(h.open)-followed):], func(i int) bool { return !h.Lines[i].IsLive() })
	if len(h.open) == 0 {
		return
	}
	said.terms = phrase.TermsOf(said.Text)
	directs := sync.OnceValue(func() bool { return said.Kind != "" || phrase.Directs(said.Text) })
	retracts := said.terms.Has("=retract")
	for _, i := range h.open {
		old := &h.Lines[i]
		takenBack := retracts && old.Event >= h.previous && len(said.terms.Telling()) <= 1
		switch {
		case old.Kind == phrase.Permission && (takenBack || (said.Kind == phrase.Rail || said.Kind == phrase.Hold || retracts) && revokes(said.terms, *old)):
			old.Ended = said.Event
		case old.Event == said.Event && !takenBack:
		case old.Kind == phrase.Hold && releases(said, proposed, *old),
			old.Kind == phrase.Deferral && said.Kind == "" && old.terms.Share(said.terms) > 0.6 && directs():
			old.Ended = said.Event
		case old.Kind == phrase.Rail && said.Kind != phrase.Rail && (takenBack || bearsOn(said.terms, old.telling) && directs()):
			old.Later = append(old.Later[max(0, len(old.Later)-mostLater+1):], said.Text)
			// Only unrail ends a rail, but one that the user went back on is no longer sure.
			old.Sure = old.Sure && (old.Marked || !takenBack && !phrase.Reverses(said.Text))
		}
	}
}

// releases reports whether a sentence is the go-ahead that a hold waits for. A
// hold on a step, such as "don't push yet", waits for one that covers the step.
func releases(said Line, proposed string, hold Line) bool {
	if said.Kind == phrase.Hold || said.Kind == phrase.Rail || said.Kind == phrase.Deferral {
		return false
	}
	if held := hold.terms.Steps(); len(held) > 0 {
		return slices.ContainsFunc(ordersOf(said.Text, proposed, true), func(o phrase.Order) bool { return !o.Negative && held.Common(implied(o.Steps)) > 0 })
	}
	// A hold on one thing, such as the schema, outlasts an order about another.
	held, asked := phrase.MeaningOf(hold.Text).Core.Telling(), said.terms.Telling().Without(phrase.Terms{"go", "ahead", "proceed", "=implement", "=plan"})
	if len(held) > 0 && !hold.terms.Has("=implement") && !hold.terms.Has("=plan") && !phrase.IsFiller(said.Text) && len(asked) > 0 && held.Common(asked) == 0 {
		return false
	}
	return said.Kind == phrase.GoAhead || phrase.Agrees(said.Text) || phrase.OrdersWork(said.Text) || pickedOptions(said.Text, proposed) != ""
}

// revokes reports whether a new rail or hold takes a permission back.
func revokes(terms phrase.Terms, permission Line) bool {
	steps := permission.terms.Steps()
	return !terms.Has("=main") && (bearsOn(terms, permission.telling) || steps.Common(terms) > 0 && !terms.Has(phrase.ForcePush))
}

// bearsOn takes the telling terms of a rail.
func bearsOn(sentence, rail phrase.Terms) bool {
	common := rail.Common(sentence)
	return common > 0 && (common == len(rail) || common >= 2 && common*2 >= len(rail))
}

// unrail ends the rails, holds and facts that the words name; with no words to go by, the last rail.
func (h *Heard) unrail(words string, index int) {
	h.unrails = append(h.unrails, words)
	if last := h.Live(phrase.Rail, phrase.Hold); len(unrailTerms(words)) == 0 && len(last) > 0 {
		words = last[len(last)-1].Text
	}
	named := func(l Line) bool { return l.Kind != phrase.GoAhead && names(words, l.Text) }
	endsARail := slices.ContainsFunc(h.Live(phrase.Rail, phrase.Hold), named)
	h.end(index, func(l Line) bool { return named(l) && (l.Kind != phrase.Fact || !endsARail) })
	h.follow(Line{Kind: phrase.Permission, Text: "unrail: " + words, Event: index}, "")
}

func unrailTerms(words string) phrase.Terms {
	return slices.DeleteFunc(phrase.TermsOf(words), func(term string) bool { return term == "=rule" })
}

// names reports whether the words of an unrail line mean a rail: by its id, by
// some of its words and no others, or by all of them.
func names(words, rail string) bool {
	const shortestID = 4
	wanted, own := unrailTerms(words), phrase.TermsOf(rail)
	if own.Has(phrase.ForcePush) && len(wanted) == 1 {
		own = append(own, phrase.Push)
	}
	return strings.EqualFold(words, rail) || len(words) >= shortestID && strings.HasPrefix(rails.ID(rail), words) ||
		wanted.Share(own) == 1 || len(own) > 1 && own.Share(wanted) == 1
}

// Unrails reports whether the user ended, in this session, a rail that was quoted from this or an earlier one.
func (h Heard) Unrails(text string) bool {
	id := rails.ID(text)
	return slices.ContainsFunc(h.unrails, func(words string) bool { return names(words, text) }) &&
		!slices.ContainsFunc(h.Lines, func(l Line) bool { return l.IsLive() && l.ID() == id })
}
