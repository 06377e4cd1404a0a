package hear

import (
	"slices"
	"strings"
	"sync"

	"handoff/internal/phrase"
	"handoff/rails"
)

// follow applies a new sentence to what was said in earlier messages.
func (h *Heard) follow(said Line, proposed string) {
	const mostLater, followed = 2, 200 // the limit keeps a long session linear
	terms := sync.OnceValue(func() phrase.Terms { return phrase.TermsOf(said.Text) })
	directs := sync.OnceValue(func() bool { return said.Kind != "" || phrase.Directs(said.Text) })
	h.open = slices.DeleteFunc(h.open[max(0, len(h.open)-followed):], func(i int) bool { return !h.Lines[i].IsLive() })
	for _, i := range h.open {
		switch old := &h.Lines[i]; {
		case old.Event == said.Event:
		case old.Kind == phrase.Hold && releases(said, proposed, *old),
			old.Kind == phrase.Deferral && said.Kind == "" && old.terms.Share(terms()) > 0.6 && directs(),
			old.Kind == phrase.Permission && (said.Kind == phrase.Rail || said.Kind == phrase.Hold) && revokes(terms(), *old):
			old.Ended = said.Event
		case old.Kind == phrase.Rail && said.Kind != phrase.Rail && bearsOn(terms(), old.terms) && directs():
			old.Later = append(old.Later[max(0, len(old.Later)-mostLater+1):], said.Text)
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
	return said.Kind == phrase.GoAhead || phrase.Agrees(said.Text) || phrase.OrdersWork(said.Text) || pickedOptions(said.Text, proposed) != ""
}

// revokes reports whether a new rail or hold takes a permission back.
func revokes(terms phrase.Terms, permission Line) bool {
	steps := permission.terms.Steps()
	return !terms.Has("=main") && (bearsOn(terms, permission.terms) || steps.Common(terms) > 0 && !terms.Has(phrase.ForcePush))
}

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
	h.end(index, func(l Line) bool { return l.Kind != phrase.GoAhead && names(words, l.Text) })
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
	return strings.EqualFold(words, rail) || len(words) >= shortestID && strings.HasPrefix(rails.ID(rail), words) ||
		wanted.Share(own) == 1 || len(own) > 1 && own.Share(wanted) == 1
}

// Unrails reports whether the user ended, in this session, a rail that was quoted from this or an earlier one.
func (h Heard) Unrails(text string) bool {
	id := rails.ID(text)
	return slices.ContainsFunc(h.unrails, func(words string) bool { return names(words, text) }) &&
		!slices.ContainsFunc(h.Lines, func(l Line) bool { return l.IsLive() && l.ID() == id })
}
