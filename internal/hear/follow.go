package hear

import (
	"slices"
	"sync"

	"handoff/internal/concept"
	"handoff/internal/phrase"
)

// These limits keep a long session linear.
const (
	mostFollowed = 200 // lines that a later sentence may end
	mostRemarked = 60  // of those, where an unsure rail still gets later words beside it
)

// sameSubject is the share of their terms above which two sentences are about one thing.
const sameSubject = 0.6

// follow applies a new sentence to what was said before it.
func (p *Progress) follow(said Line, proposed string) {
	p.forgetOld()
	if len(p.Open) == 0 {
		return
	}
	said.Terms = phrase.TermsOf(said.Text)
	// Reading a sentence is slow, and most lines need no more than its terms.
	directs := sync.OnceValue(func() bool { return said.Kind != "" || phrase.Directs(said.Text) })
	asked := sync.OnceValue(func() []phrase.Order { return ordersOf(said.Text, proposed, true) })
	retracts := said.Terms.Has(concept.Retract)
	restricts := said.Kind == phrase.Rail || said.Kind == phrase.Hold || retracts
	for n, i := range p.Open {
		old := &p.Lines[i]
		takenBack := retracts && old.Event >= p.Previous && len(said.Terms.Telling()) <= 1 // "scratch that"
		ends := false
		switch {
		case old.Kind == phrase.Permission:
			ends = takenBack || restricts && revokes(said.Terms, *old)
		case old.Event == said.Event && !takenBack:
		case old.Kind == phrase.Hold:
			ends = releases(said, asked, proposed, *old)
		case old.Kind == phrase.Deferral:
			ends = said.Kind == "" && old.Terms.Share(said.Terms) > sameSubject && directs()
		case old.Kind == phrase.Rail && said.Kind != phrase.Rail:
			getsRemarks := old.Sure || len(p.Open)-n <= mostRemarked
			if getsRemarks && (takenBack || bearsOn(said.Terms, old.Topic) && directs()) {
				old.remark(said, takenBack)
			}
		}
		if ends {
			old.Ended = said.Event
		}
	}
}

// forgetOld stops following what has ended or lies far back. Permissions and sure holds can end however old they are.
func (p *Progress) forgetOld() {
	oldest := 0
	if len(p.Open) > mostFollowed {
		oldest = p.Open[len(p.Open)-mostFollowed]
	}
	p.Open = slices.DeleteFunc(p.Open, func(i int) bool {
		old := &p.Lines[i]
		alwaysFollowed := old.Kind == phrase.Permission || old.Sure && old.Kind == phrase.Hold
		return !old.IsLive() || i < oldest && !alwaysFollowed
	})
}

// remark keeps later words beside a rail. Only unrail ends it, but one that the user went back on is no longer sure.
func (l *Line) remark(said Line, takenBack bool) {
	const mostLater = 2
	if !slices.Contains(l.Later, said.Text) {
		l.Later = append(slices.Clip(l.Later[max(0, len(l.Later)-mostLater+1):]), said.Text)
	}
	if !l.Marked && (takenBack || phrase.Reverses(said.Text)) {
		l.Doubted, l.DoubtedAt = l.Doubted || l.Sure, said.Event
		l.Sure = false
	}
}

// releases reports whether a sentence is the go-ahead that a hold waits for. A
// hold on a step, such as "don't push yet", waits for one that covers the step.
func releases(said Line, asked func() []phrase.Order, proposed string, hold Line) bool {
	if said.Kind == phrase.Hold || said.Kind == phrase.Rail || said.Kind == phrase.Deferral {
		return false
	}
	if held := hold.Terms.Steps(); len(held) > 0 {
		return slices.ContainsFunc(asked(), func(o phrase.Order) bool { return !o.Negative && held.Common(o.Steps.Implied()) > 0 })
	}
	agrees := func() bool { return said.Kind == phrase.GoAhead || phrase.Agrees(said.Text) }
	held := hold.Topic
	if len(held) == 0 {
		return agrees() || pickedOptions(said.Text, proposed) != "" || phrase.OrdersWork(said.Text)
	}
	// A hold on one thing, such as the schema, outlasts orders and proposals about others.
	bears := func(o phrase.Order) bool { return !o.Negative && !o.Looks && bearsOn(o.Terms, held) }
	return slices.ContainsFunc(asked(), bears) || bearsOn(said.Terms, held) && (said.Kind == phrase.Permission || agrees())
}

// heldThing returns the terms of the thing that a hold is about, or none if it holds up the work as a whole.
func heldThing(hold Line) phrase.Terms {
	if hold.Terms.Has(concept.Implement) || hold.Terms.Has(concept.Plan) || !phrase.ForceOf(hold.Text).Forbids {
		return nil
	}
	return phrase.MeaningOf(hold.Text).Core.Telling().Without(phrase.TermsOf("start, begin or fix it"))
}

// revokes reports whether a new rail or hold takes a permission back.
func revokes(terms phrase.Terms, permission Line) bool {
	steps := permission.Terms.Steps()
	return !terms.Has(concept.Main) && (bearsOn(terms, permission.Topic) || steps.Common(terms) > 0 && !terms.Has(concept.ForcePush))
}

// bearsOn takes the distinctive terms of a rail.
func bearsOn(sentence, rail phrase.Terms) bool {
	common := rail.Common(sentence)
	return common > 0 && (common == len(rail) || common >= 2 && common*2 >= len(rail))
}
