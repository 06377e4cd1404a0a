package hear

import (
	"slices"
	"strings"
	"time"

	"handoff/internal/concept"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

// freshFor is how long a go-ahead lasts, if its turn lasts that long.
const freshFor = time.Hour

// GoAhead is what the user has asked for, or agreed to, in the current turn.
type GoAhead struct {
	Orders []phrase.Order // in the order of speaking, so that a later one can countermand
}

// Fresh returns the go-ahead at the end of a session.
func Fresh(events []session.Event, now time.Time) GoAhead {
	start := len(events)
	for start > 0 && (start == len(events) || !events[start].OpensTurn()) {
		start--
	}
	var g GoAhead
	for i, e := range events[start:] {
		switch stale := now.Sub(e.Time) > freshFor; {
		case e.Kind == session.Summary && !e.Auto:
			g.Orders = nil // the user compacts between turns
		case e.Kind == session.Plan && !stale:
			g.Orders = append(g.Orders, instructions(e.Text)...)
		case e.Kind == session.Typed && e.Via != session.Builtin:
			g.hear(e, lastReply(events[:start+i]))
			if stale {
				g.Orders = slices.DeleteFunc(g.Orders, func(o phrase.Order) bool { return !o.Negative })
			}
		}
	}
	return g
}

func (g *GoAhead) hear(e session.Event, reply string) {
	if e.Via == session.Command {
		name := phrase.TermsOf(strings.NewReplacer("/", " ", "-", " ", ":", " ", "_", " ").Replace(e.About))
		if !strings.Contains(e.About, "review") && !strings.Contains(e.About, "comment") {
			g.Orders = append(g.Orders, phrase.Order{Steps: name.Steps(), Terms: name})
		}
		g.Orders = append(g.Orders, instructions("run "+strings.TrimPrefix(e.About, "/")+"\n"+e.Output)...)
	}
	pasted := false
	for _, u := range split(e.Text) {
		// The words that announce a paste are the user's own.
		if lead, ok := pasteLead(u.text); u.doubtful && !pasted && ok {
			u.text, u.doubtful, pasted = lead, false, true
		}
		pasted, u.doubtful = pasted || u.doubtful, u.doubtful || len(u.text) > longestSentence
		if u.marker == "" && !u.doubtful && phrase.Stops(u.text) {
			g.Orders = nil
		}
		if !u.doubtful && u.marker != "remember" {
			g.Orders = append(g.Orders, ordersOf(u.text, proposal(e, reply), e.Via != session.MidTurn && u.marker == "")...)
		}
	}
}

// ordersOf returns what a sentence asks for, with the proposal if it answers that with a yes.
func ordersOf(sentence, proposed string, answers bool) []phrase.Order {
	own := slices.DeleteFunc(phrase.Orders(sentence), func(o phrase.Order) bool { return o.Waits })
	if !answers {
		return own
	}
	if picked := pickedOptions(sentence, proposed); picked != "" {
		return append(instructions(picked), own...)
	}
	if !phrase.Agrees(sentence) {
		return own
	}
	// "Yes, commit" agrees to the commit, with what was said of it, and to no further step.
	var named phrase.Terms
	for _, o := range own {
		if !o.Negative && !o.Steps.Has(concept.Ship) {
			named = append(named, o.Steps...)
		}
	}
	agreed := slices.DeleteFunc(offers(proposed), func(o phrase.Order) bool { return len(named) > 0 && o.Steps.Share(named.Implied()) < 1 })
	return append(agreed, own...)
}

// instructions returns what a plan or a slash command tells the agent to do.
func instructions(text string) (orders []phrase.Order) {
	for line := range strings.Lines(text) {
		line = markdown.Plain(withoutBullet(strings.Trim(line, " \t\r\n#")))
		if strings.HasPrefix(line, "git ") || strings.HasPrefix(line, "gh ") {
			line = "run " + markdown.CodeSpan(line)
		}
		for _, s := range phrase.Sentences(line) {
			// A model's "do not" is a caveat on its own steps, and countermands nothing.
			orders = append(orders, slices.DeleteFunc(phrase.Orders(line[s.Start:s.End]), func(o phrase.Order) bool { return o.Negative || o.Waits })...)
		}
	}
	return orders
}
