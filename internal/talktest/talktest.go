// Package talktest writes conversations for tests, as events.
package talktest

import (
	"strings"
	"time"

	"handoff/internal/session"
)

// Noon is when each conversation starts, on a Wednesday.
var Noon = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)

// Events makes an event of each text, a second apart. The user typed it, unless it has one of the leads below.
func Events(texts ...string) (events []session.Event) {
	for i, text := range texts {
		e := session.Event{Kind: session.Typed, Text: text}
		for lead, like := range map[string]session.Event{
			"agent: ": {Kind: session.Reply}, "plan: ": {Kind: session.Plan}, "notice: ": {Kind: session.Notice},
			"meanwhile: ": {Kind: session.Typed, Via: session.MidTurn}, "picked: ": {Kind: session.Typed, Via: session.Choice},
			"auto: ": {Kind: session.Summary, Auto: true}, "compact: ": {Kind: session.Summary},
		} {
			if rest, ok := strings.CutPrefix(text, lead); ok {
				e, e.Text = like, rest
			}
		}
		e.Time = Noon.Add(time.Duration(i) * time.Second)
		events = append(events, e)
	}
	return events
}
