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
	Answers   string // the agent's question, if it was typed into a form
	Sentences []Sentence
}

// Binds reports whether a sentence reads like a rule, a hold or something put off.
func (m Message) Binds() bool {
	return slices.ContainsFunc(m.Sentences, func(s Sentence) bool { return s.Rank == likeARule })
}

// Rank says which sentences to keep when not all fit. The lowest stays longest.
type Rank uint8

const (
	likeARule Rank = iota
	statement
	errand // a short order, which is soon carried out
	question
	fragment
	inLongMessage
)

func rankOf(u utterance, isHeard, inLong bool) Rank {
	const shortOrder, fewestWords = 12, 2 // words
	form, words := phrase.FormOf(u.text)
	switch {
	case (u.doubtful || inLong) && !isHeard:
		return inLongMessage
	case u.doubtful:
		return errand
	case isHeard:
		return likeARule
	case words < fewestWords:
		return fragment
	case form == phrase.Question:
		return question
	case form == phrase.Request && words <= shortOrder:
		return errand
	}
	return statement
}

// Sentence is an exact substring of a message.
type Sentence struct {
	Text string
	// Place counts the message's sentences and what is left out between them.
	Place int
	Rank  Rank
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
		isBare := line.Kind == phrase.GoAhead && len(phrase.TermsOf(line.Text).Telling()) == 0 && !strings.ContainsAny(line.Text, "0123456789")
		heard[line.Text], over[line.Text] = line.Kind != phrase.GoAhead, !line.IsLive() || line.Kind == phrase.Permission || isBare
	}
	const longMessage = 1200 // bytes
	repeated := map[string]bool{}
	for i, e := range slices.Backward(events) {
		if e.Kind != session.Typed || e.Via == session.Builtin || e.Via == session.Choice || e.AsksForHandoff() {
			continue
		}
		m := Message{Event: i, Time: e.Time}
		if e.Via == session.Answer {
			m.Answers = e.About
		}
		place := -1
		for _, u := range split(e.Text) {
			if place++; u.afterGap {
				place++
			}
			lower := strings.ToLower(u.text)
			if u.marker != "" || u.pasted || over[u.text] || repeated[lower] {
				continue
			}
			if phrase.IsFiller(u.text) || !heard[u.text] && phrase.IsOneOff(u.text) {
				continue
			}
			repeated[lower] = true
			inLong := len(e.Text) > longMessage && place > 0
			m.Sentences = append(m.Sentences, Sentence{u.text, place, rankOf(u, heard[u.text], inLong)})
		}
		// Words such as "here is the log:" say nothing without their paste.
		if last := len(m.Sentences) - 1; last >= 0 && isLeadIn(m.Sentences[last].Text) {
			m.Sentences = m.Sentences[:last]
		}
		if len(m.Sentences) > 0 {
			messages = append(messages, m)
		}
	}
	slices.Reverse(messages)
	return messages
}

func isLeadIn(sentence string) bool {
	const longest = 40 // bytes
	return len(sentence) <= longest && strings.HasSuffix(sentence, ":")
}
