package hear

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

// freshFor is how long a go-ahead lasts, if its turn lasts that long.
const freshFor = time.Hour

// GoAhead is what the user has asked for, or agreed to, in the current turn.
type GoAhead struct {
	orders []phrase.Order // in the order of speaking, so that a later one can countermand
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
			g.orders = nil // the user compacts between turns
		case e.Kind == session.Plan && !stale:
			g.orders = append(g.orders, instructions(e.Text)...)
		case e.Kind == session.Typed && e.Via != session.Builtin:
			g.hear(e, lastReply(events[:start+i]))
			if stale {
				g.orders = slices.DeleteFunc(g.orders, func(o phrase.Order) bool { return !o.Negative })
			}
		}
	}
	return g
}

// lastReply returns the agent's message that the next typed one would answer.
func lastReply(events []session.Event) string {
	for _, e := range slices.Backward(events) {
		if e.Kind == session.Reply {
			return e.Text
		}
		if e.Kind == session.Typed && e.Via != session.Builtin {
			break
		}
	}
	return ""
}

func (g *GoAhead) hear(e session.Event, reply string) {
	if e.Via == session.Command {
		name := phrase.TermsOf(strings.NewReplacer("/", " ", "-", " ", ":", " ", "_", " ").Replace(e.About))
		if !strings.Contains(e.About, "review") && !strings.Contains(e.About, "comment") {
			g.orders = append(g.orders, phrase.Order{Steps: name.Steps(), Terms: name})
		}
		g.orders = append(g.orders, instructions(e.Output)...)
	}
	pasted := false
	for _, u := range split(e.Text) {
		// The words that announce a paste are the user's own.
		if lead, _, ok := strings.Cut(u.text, ":"); u.doubtful && !pasted && ok && phrase.AnnouncesPaste(lead) {
			u.text, u.doubtful, pasted = lead, false, true
		}
		pasted = pasted || u.doubtful
		if u.marker == "" && !u.doubtful && phrase.Stops(u.text) {
			g.orders = nil
		}
		if !u.doubtful && u.marker != "remember" {
			g.orders = append(g.orders, ordersOf(u.text, proposal(e, reply), e.Via != session.MidTurn && u.marker == "")...)
		}
	}
}

// ordersOf returns what a sentence asks for, with the proposal if it answers that with a yes.
func ordersOf(sentence, proposed string, answers bool) []phrase.Order {
	own := phrase.Orders(sentence)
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
		if !o.Negative {
			named = append(named, o.Steps...)
		}
	}
	agreed := slices.DeleteFunc(offers(proposed), func(o phrase.Order) bool { return len(named) > 0 && o.Steps.Share(implied(named)) < 1 })
	return append(agreed, own...)
}

// offers returns what the end of the agent's message proposes. A question that
// names a step is the whole proposal; "Shall I go on?" means the plan before it.
func offers(message string) []phrase.Order {
	const ending = 2000 // bytes
	var asked, planned []phrase.Order
	for line := range strings.Lines(message[max(0, len(message)-ending):]) {
		line = markdown.Plain(withoutBullet(strings.TrimSpace(line)))
		for _, s := range phrase.Sentences(line) {
			if found, asks := phrase.Offers(line[s.Start:s.End]); asks {
				asked = append(asked, found...)
			} else {
				planned = append(planned, found...)
			}
		}
	}
	if slices.ContainsFunc(asked, func(o phrase.Order) bool { return len(o.Steps) > 0 || len(o.Terms) > 3 }) {
		return asked
	}
	return append(planned, asked...)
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
			orders = append(orders, slices.DeleteFunc(phrase.Orders(line[s.Start:s.End]), func(o phrase.Order) bool { return o.Negative })...)
		}
	}
	return orders
}

// pickedOptions returns the entries of a numbered list that an answer such as "2" or "do 1 and 3" picks.
func pickedOptions(answer, message string) (picked string) {
	words := strings.Fields(strings.ToLower(strings.NewReplacer(",", " ", ".", " ", "#", " ", ")", " ").Replace(answer)))
	var labels, rest []string
	for _, word := range words {
		if _, err := strconv.Atoi(word); err == nil || len(word) == 1 && word >= "a" && word <= "d" && len(words) < 4 {
			labels = append(labels, word)
		} else if word != "option" {
			rest = append(rest, word)
		}
	}
	if len(labels) == 0 || !phrase.IsFiller(strings.Join(rest, " ")) {
		return ""
	}
	for _, label := range labels { // "(1) … or (2) …" within a line
		if _, rest, ok := strings.Cut(message, " ("+label+") "); ok {
			option, _, _ := strings.Cut(strings.ReplaceAll(rest, "\n", " ("), " (")
			picked += option + "\n"
		}
	}
	for line := range strings.Lines(message) {
		text := strings.TrimPrefix(strings.ToLower(strings.TrimLeft(line, " *-(")), "option ")
		if at := strings.IndexAny(text, ".):"); at > 0 && slices.Contains(labels, text[:at]) {
			picked += strings.TrimLeft(text[at+1:], "* ") + "\n"
		}
	}
	return picked
}
