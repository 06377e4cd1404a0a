package hear

import (
	"strings"
	"testing"
	"time"

	"handoff/internal/session"
)

func FuzzEvents(f *testing.F) {
	f.Add("rail: never push to main\n- don't edit `a/` yet\n```\nlog\n```", "Shall I commit and push?", "ok, go ahead")
	f.Add("remember: 1,100 orders. Do the site later.\n> quoted", "1. Merge\n2. Wait", "unrail: orders\nyou can push until Friday")
	f.Fuzz(func(t *testing.T, first, reply, second string) {
		now := time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)
		events := []session.Event{
			{Kind: session.Typed, Via: session.Prompt, Time: now, Text: first}, {Kind: session.Reply, Time: now, Text: reply},
			{Kind: session.Typed, Via: session.Prompt, Time: now, Text: second},
		}
		Fresh(events, now)
		for _, line := range Events(events, Past{}).Lines {
			if !strings.Contains(first, line.Text) && !strings.Contains(second, line.Text) {
				t.Errorf("%q was never typed", line.Text)
			}
		}
	})
}
