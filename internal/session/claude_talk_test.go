package session_test

import (
	"slices"
	"strings"
	"testing"

	"handoff/internal/session"
)

func TestACommandHasItsBody(t *testing.T) {
	meta := fields{"isMeta": true}
	for _, tt := range []struct {
		name  string
		after func(*claude)
		want  string
	}{
		{"body", func(c *claude) { c.User("Commit and push.", meta).User("More.", meta) }, "Commit and push."},
		{"long body", func(c *claude) { c.User(strings.Repeat("x", 9000), meta) }, strings.Repeat("x", 1996) + "\n\n…\n\n" + strings.Repeat("x", 1996)},
		{"a hook's text", func(c *claude) { c.User("Stop hook feedback:\nPush.", meta) }, ""},
		{"a scheduled prompt", func(c *claude) { c.User("Push.", fields{"isMeta": true, "promptSource": "system"}) }, ""},
		{"a skill that the model chose", func(c *claude) { c.Tool("Skill", nil, "Launching", nil).User("Push.", meta) }, ""},
	} {
		c := newClaude("s").Typed(shipCommand)
		tt.after(c)
		for _, opts := range []session.Options{{}, work} {
			if e := load(t, c.Bytes(), opts).Events[0]; e.About != "/ship" || e.Output != tt.want {
				t.Errorf("%s: %+v", tt.name, e)
			}
		}
	}
}

func TestOnlyApprovedPlansAreInTheTalk(t *testing.T) {
	c := newClaude("s")
	c.Call("ExitPlanMode", fields{"plan": "unanswered"})
	toolResult(c, rejection, true)
	toolResult(c, "User has approved your plan.", true)
	c.Tool("Bash", fields{"command": "cat log"}, "User has approved your plan.", fields{"stdout": "…"})
	c.Tool("ExitPlanMode", nil, "User has approved your plan.\n"+long, fields{"plan": "first"})
	c.User("Implement the following plan:\n\nsecond", nil)
	var got []string
	for _, e := range load(t, c.Bytes(), session.Options{}).Events {
		if e.Kind == session.Plan {
			if got = append(got, e.Text); e.Status != session.Done {
				t.Errorf("the plan %q has status %d", e.Text, e.Status)
			}
		}
	}
	if !slices.Equal(got, []string{"first", "second"}) {
		t.Errorf("plans %q", got)
	}
}

func TestTheTalkKeepsRepliesThatTheUserAnswered(t *testing.T) {
	c := newClaude("s").Reply("a").Notice("x").Reply("b").Queue("enqueue", "1").Queue("remove", "").Reply("c").Reply("d").Typed("2").Reply("e").Reply("f")
	got := ""
	for _, e := range load(t, c.Bytes(), session.Options{}).Events {
		got += e.Text
	}
	if got != "b1d2f" {
		t.Errorf("got %q", got)
	}
}
