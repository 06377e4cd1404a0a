// Package hear finds the user's rules, permissions and facts in a conversation,
// and tracks when each one ends.
package hear

import (
	"slices"
	"strings"
	"time"

	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/rails"
)

// Line is one thing that the user said.
type Line struct {
	Kind   phrase.Kind
	Text   string // an exact substring of what was typed
	Time   time.Time
	Sure   bool
	Marked bool // with "rail:" or "remember:"
	Event  int  // the index of its message, or Inherited
	// Ended is the index of the event that ended it, or of the last one if the user dropped it; else -1.
	Ended int
	// Later holds the newest sentences that bear on a rail without ending it.
	Later []string
	// Doubted is set if one of those went back on it, so that it is no longer sure.
	Doubted   bool
	DoubtedAt int // the index of that message

	// Terms are its words, and Topic those that tell it from others: for a hold, the thing that it holds up.
	Terms, Topic phrase.Terms
}

// Inherited stands for the index of a message of an earlier session.
const Inherited = -1

// ID returns the id that the line has in a file too.
func (l Line) ID() string { return rails.ID(l.Text) }

// IsLive reports whether the line still holds at the end of the session.
func (l Line) IsLive() bool { return l.Ended < 0 }

// IsGrantInAFile reports whether the line stands for a confirmed permission, and was not typed in this session.
func (l Line) IsGrantInAFile() bool { return l.Kind == phrase.Permission && l.Event == Inherited }

// Heard is all that was heard in a session.
type Heard struct {
	Lines []Line // in the order of speaking, ended ones too

	unrails []string
	removed state.Removed
}

func (p *Progress) add(line Line) {
	if line.Kind != phrase.GoAhead {
		line.Terms, p.Open = phrase.TermsOf(line.Text), append(p.Open, len(p.Lines))
		if line.Topic = line.Terms.Telling(); line.Kind == phrase.Hold {
			line.Topic = heldThing(line)
		}
	}
	p.Lines = append(p.Lines, line)
}

func (p *Progress) message(e session.Event, index int, reply string) {
	for _, u := range split(e.Text) {
		if u.marker == "unrail" {
			p.unrail(u.text, index)
			continue
		}
		// What the user tells the client's own commands, such as /compact, is not for the agent.
		isForClient := e.Via == session.Builtin || e.About == "/compact"
		if u.marker == "" && (isForClient || u.pasted || len(u.text) > longestSentence) {
			continue
		}
		line := Line{Text: u.text, Time: e.Time, Event: index, Ended: -1, Marked: u.marker != "", Sure: true}
		switch u.marker {
		case "rail":
			line.Kind = phrase.Rail
		case "remember":
			line.Kind = phrase.Fact
		default:
			reading := phrase.Classify(u.text)
			line.Kind, line.Sure = reading.Kind, reading.Sure && !u.doubtful
		}
		if !u.doubtful {
			p.follow(line, proposal(e, reply))
		}
		// An option that the user picked was worded by a model.
		if line.Kind != "" && e.Via != session.Choice {
			p.add(line)
		}
	}
}

// approvePlan lifts the holds on the work as a whole.
func (p *Progress) approvePlan(index int) {
	p.end(index, func(l Line) bool { return l.Kind == phrase.Hold && len(l.Terms.Steps()) == 0 && len(l.Topic) == 0 })
}

// proposal returns the agent's words that a message answers.
func proposal(e session.Event, reply string) string {
	if e.Via == session.Answer || e.Via == session.Choice {
		return e.About
	}
	return reply
}

func (p *Progress) end(index int, ends func(Line) bool) {
	for i, line := range p.Lines {
		if line.IsLive() && ends(line) {
			p.Lines[i].Ended = index
		}
	}
}

// Live returns the lines of the kinds that still hold. One that was said again stands in its last place.
func (h Heard) Live(kinds ...phrase.Kind) []Line {
	var live []Line
	at := map[string]int{}
	for _, line := range slices.Backward(h.Lines) {
		if !line.IsLive() || !slices.Contains(kinds, line.Kind) {
			continue
		}
		text := strings.ToLower(line.Text)
		if i, repeated := at[text]; repeated {
			live[i].Sure, live[i].Marked = live[i].Sure || line.Sure, live[i].Marked || line.Marked
			continue
		}
		at[text], live = len(live), append(live, line)
	}
	slices.Reverse(live)
	return live
}

// Sentences returns the sentences of a message, without code, logs and quotations.
func Sentences(message string) []string {
	var sentences []string
	for _, u := range split(message) {
		sentences = append(sentences, u.text)
	}
	return sentences
}
