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

	terms, distinctive phrase.Terms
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

	open     []int // the indexes of the lines that a later one may end
	unrails  []string
	removed  state.Removed
	previous int // the index of the message before the one that is being heard
}

// Events hears a session. A line that the user has dropped since saying it counts as ended.
func Events(events []session.Event, past Past) Heard {
	h := Heard{removed: past.Removed}
	// A line from outside joins at its own time, so that no earlier word ends it.
	waiting := slices.SortedStableFunc(slices.Values(past.Lines), func(a, b Line) int { return a.Time.Compare(b.Time) })
	reply := ""
	for i, e := range events {
		for ; len(waiting) > 0 && (waiting[0].Time.Before(e.Time) || e.Time.IsZero()); waiting = waiting[1:] {
			h.inherit(waiting[0])
		}
		switch e.Kind {
		case session.Reply:
			reply = e.Text
		case session.Plan:
			h.end(i, func(l Line) bool { return l.Kind == phrase.Hold && len(l.terms.Steps()) == 0 && len(heldThing(l)) == 0 })
		case session.Typed:
			h.message(e, i, reply)
			reply, h.previous = "", i
		default:
		}
	}
	for _, line := range waiting {
		h.inherit(line)
	}
	h.end(len(events), func(l Line) bool {
		return !l.IsGrantInAFile() && len(past.Removed) > 0 && past.Removed.Covers(l.ID(), l.Time)
	})
	return h
}

func (h *Heard) add(line Line) {
	if line.Kind != phrase.GoAhead {
		line.terms, h.open = phrase.TermsOf(line.Text), append(h.open, len(h.Lines))
		line.distinctive = line.terms.Telling()
	}
	h.Lines = append(h.Lines, line)
}

func (h *Heard) message(e session.Event, index int, reply string) {
	for _, u := range split(e.Text) {
		if u.marker == "unrail" {
			h.unrail(u.text, index)
			continue
		}
		// What the user tells the client's own commands, such as /compact, is not for the agent.
		if u.marker == "" && (e.Via == session.Builtin || e.About == "/compact" || u.pasted || len(u.text) > longestSentence) {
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
			h.follow(line, proposal(e, reply))
		}
		// An option that the user picked was worded by a model.
		if line.Kind != "" && e.Via != session.Choice {
			h.add(line)
		}
	}
}

// proposal returns the agent's words that a message answers.
func proposal(e session.Event, reply string) string {
	if e.Via == session.Answer || e.Via == session.Choice {
		return e.About
	}
	return reply
}

func (h *Heard) end(index int, ends func(Line) bool) {
	for i, line := range h.Lines {
		if line.IsLive() && ends(line) {
			h.Lines[i].Ended = index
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
