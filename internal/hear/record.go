package hear

import (
	"slices"
	"strings"
	"time"

	"handoff/internal/phrase"
	"handoff/internal/session"
)

// Message is what is worth repeating of one typed message.
type Message struct {
	Event     int
	Time      time.Time
	Sentences []Sentence
	// Binds is set if a sentence reads like a rule, a hold or something put off.
	Binds bool
}

// Sentence is an exact substring of a message.
type Sentence struct {
	Text string
	// Place counts the message's sentences, those left out too.
	Place int
}

// Text returns the sentences on one line. "…" marks where something is left out between them.
func (m Message) Text() string {
	var text strings.Builder
	for i, s := range m.Sentences {
		if i > 0 && s.Place > m.Sentences[i-1].Place+1 {
			text.WriteString(" …")
		}
		text.WriteString(" " + s.Text)
	}
	return strings.TrimSpace(text.String())
}

// Messages returns what the user typed in the events that were heard, oldest
// first. It leaves out pastes, repeats, marked lines, permissions, bare
// go-aheads, what has ended, and one-off orders such as "push it".
func (h Heard) Messages(events []session.Event) (messages []Message) {
	over, heard := map[string]bool{}, map[string]bool{}
	for _, line := range h.Lines {
		heard[line.Text] = true
		over[line.Text] = !line.IsLive() || line.Kind == phrase.Permission || line.Kind == phrase.GoAhead
	}
	repeated := map[string]bool{}
	for i, e := range slices.Backward(events) {
		if e.Kind != session.Typed || e.Via == session.Builtin || e.Via == session.Choice || e.AsksForHandoff() {
			continue
		}
		m := Message{Event: i, Time: e.Time}
		for place, u := range split(e.Text) {
			lower := strings.ToLower(u.text)
			if u.marker != "" || u.doubtful || over[u.text] || repeated[lower] || phrase.IsFiller(u.text) || !heard[u.text] && phrase.IsOneOff(u.text) {
				continue
			}
			m.Binds = m.Binds || heard[u.text]
			repeated[lower], m.Sentences = true, append(m.Sentences, Sentence{u.text, place})
		}
		if len(m.Sentences) > 0 {
			messages = append(messages, m)
		}
	}
	slices.Reverse(messages)
	return messages
}
