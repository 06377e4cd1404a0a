package session

import (
	"slices"
	"time"
)

// sameMoment is the longest gap between records that the client writes without waiting for anyone.
const sameMoment = 2 * time.Second

// settleGemini keeps one version of each message, and drops rewound ones and the copies that follow a compaction.
func settleGemini(events []Event) []Event {
	log := geminiLog{out: events[:0], index: map[geminiKey]int{}, copies: map[string]string{}} // no event gives more than one
	for _, e := range events {
		log.follow(e)
	}
	for i := range log.out {
		if e := &log.out[i]; e.Kind == Summary && !e.Auto {
			e.Auto = turnGoesOn(e.Time, log.out[i+1:])
		} else if e.Kind == Typed && e.Via != Command {
			e.Output = "" // only isRetry needs what was sent for a prompt
		}
	}
	return log.out
}

// turnGoesOn reports whether a request followed a summary without a wait for the user, as none does after /compress.
func turnGoesOn(since time.Time, rest []Event) bool {
	for _, e := range rest {
		switch e.Kind {
		case Typed:
			return e.Time.Sub(since) < sameMoment
		case Summary:
			return false
		case Call, Reply:
			return true
		}
	}
	return false
}

type geminiKey struct {
	kind Kind
	id   string
}

type geminiLog struct {
	out    []Event
	index  map[geminiKey]int
	copies map[string]string // the text of each dropped copy of a prompt, by id

	previous   Event
	prompt     Event     // the user's last; zero until the log has the user's own words
	copying    bool      // these records restate earlier ones
	copiedFrom time.Time // zero within a whole list of messages, which has its own end
}

func (l *geminiLog) find(kind Kind, id string) (at int, ok bool) {
	at, ok = l.index[geminiKey{kind, id}]
	return at, ok && id != "" && at < len(l.out) && l.out[at].Kind == kind && l.out[at].ID == id
}

func (l *geminiLog) follow(e Event) {
	if l.copying && !l.copiedFrom.IsZero() && e.Time.Sub(l.copiedFrom) > sameMoment {
		l.copying = false
	}
	switch e.Kind {
	case opened:
		l.copying, l.copiedFrom = l.prompt.Kind == Typed, time.Time{}
	case closed:
		l.copying = false
		if last := len(l.out) - 1; e.Auto && last >= 0 && l.out[last].Kind == Summary {
			l.out[last].Auto = true
		}
	case rewound:
		l.rewind(e.ID)
	case boundary:
		// What the client answers thus is a summary, even if the model left out its tag.
		if said := l.previous; said.Kind == Typed {
			if at, ok := l.find(Typed, said.ID); ok {
				l.out = slices.Delete(l.out, at, at+1)
			}
			l.add(Event{Kind: Summary, ID: said.ID, Time: said.Time, Text: said.Text})
		}
	default:
		l.add(e)
	}
	l.previous = e
}

func (l *geminiLog) add(e Event) {
	at, repeated := l.find(e.Kind, e.ID)
	switch {
	case l.copying && e.Kind != Summary:
		if e.Kind == Typed {
			l.copies[e.ID] = e.Text
		}
		return
	case repeated:
		e.Auto = l.out[at].Auto
		l.out[at] = e
		return
	case e.Kind == Summary && !l.copying:
		l.copying, l.copiedFrom = l.prompt.Kind == Typed, e.Time
	case e.Kind == Typed && l.isRetry(e):
		return
	case e.Kind == Typed:
		l.prompt = e
	}
	if e.Kind == Typed || e.Kind == Summary || e.Kind == Reply {
		l.index[geminiKey{e.Kind, e.ID}] = len(l.out)
	}
	l.out = append(l.out, e)
}

// isRetry reports whether a hook sent the agent back to work with this
// text. The client stores it as the user's, and shows the last prompt in its place.
func (l *geminiLog) isRetry(e Event) bool {
	shownAgain := e.Text == l.prompt.Text && e.About == l.prompt.About
	return shownAgain && e.Output != "" && e.Output != l.prompt.Output
}

// rewind drops a message and all that followed it. Going back to a copy leaves the summary before it standing.
func (l *geminiLog) rewind(id string) {
	l.copying, l.prompt = false, Event{Kind: l.prompt.Kind}
	for _, kind := range [...]Kind{Typed, Summary, Reply} {
		if at, ok := l.find(kind, id); ok {
			l.out = abandon(l.out, at)
			return
		}
	}
	text, copied := l.copies[id]
	for i := len(l.out) - 1; i >= 0 && copied; i-- {
		if e := l.out[i]; e.Kind == Typed && (e.Text == text || e.Via == Command && e.Output == text) {
			l.out = append(l.out[:i], slices.DeleteFunc(l.out[i:], func(e Event) bool { return e.Kind != Call && e.Kind != Summary })...)
			return
		}
	}
}
