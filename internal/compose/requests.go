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

// isRequest reports whether the user asked for something that a reader could act on.
func isRequest(e session.Event) bool {
	switch {
	case e.Kind != session.Typed, e.Via == session.Builtin, e.Via == session.Choice, e.Via == session.Answer, e.AsksForHandoff():
		return false
	case e.Via == session.Command && e.Text == "":
		// A bare /commit or /push is a step of the workflow, and sets no task.
		return len(phrase.TermsOf(e.About).Steps()) == 0
	}
	return !hear.IsOnlyMarked(e.Text) && phrase.SaysSomething(e.Text)
}

func typedText(e session.Event) string {
	if e.Via == session.Command {
		return strings.TrimSpace(e.About + " " + e.Text)
	}
	return e.Text
}

// longestRequest is the most characters of one that are quoted.
const longestRequest = 500

// requests quotes the last request, and the one before if the last says too little to stand alone.
func (c *composer) requests(lead string) []handoff.Item {
	const standsAlone = 60 // bytes, without pasted output
	var items []handoff.Item
	limit := longestRequest
	for _, e := range slices.Backward(c.Session.Events) {
		if !isRequest(e) {
			continue
		}
		text, own := withoutOutput(c.clean(typedText(e)), limit)
		item := handoff.NewItem(lead+`"`+markdown.Escape(c.clean(talk.Abridge(text, limit)))+`"`, handoff.User.On(c.local(e.Time)))
		items = slices.Insert(items, 0, c.quoting(item, e.Time))
		// A short prompt that has its reply is explained by it.
		explained := e.Via == session.Prompt && own > 0 && c.isAnswered()
		if len(items) == 2 || own >= standsAlone || explained || lead == asideLead {
			break
		}
		lead, limit = earlierLead, 300
	}
	return items
}

// isAnswered reports whether the agent ended a turn after the last request.
func (c *composer) isAnswered() bool {
	request := c.Session.Last(isRequest)
	return slices.ContainsFunc(c.replies(), func(r reply) bool { return r.endsTurn && r.index > request })
}
