package session_test

import (
	"os"
	"strings"
	"testing"

	"handoff/internal/session"
	"handoff/internal/sessiontest"
)

func unchangedSince(ref session.Ref, since session.Cursor) (session.Cursor, bool) {
	return session.UnchangedBut(ref, since, func(session.Event) bool { return false })
}

func TestUnchanged(t *testing.T) {
	for _, tt := range []struct {
		name string
		add  func(*claude)
		want bool
	}{
		{"nothing", func(*claude) {}, true},
		{"work", func(c *claude) {
			c.Reply("x").Usage(sessiontest.Usage{Input: 1}).Run("ls", long, false).Run("no", "x", true).Edit("a.go")
		}, true},
		{"a draft in the queue", func(c *claude) { c.Queue("enqueue", "b") }, true},
		{"half a line", func(c *claude) { c.Raw(`{"type":"user","mess`) }, true},
		{"a prompt without its line ending", func(c *claude) { c.Raw(`{"type":"user","message":{"content":"b"}}`) }, false},
		{"a prompt before work", func(c *claude) { c.Typed("b").Run("ls", long, false) }, false},
		{"mid-turn", func(c *claude) { c.MidTurn("b") }, false},
		{"taken from the queue", func(c *claude) { c.Queue("enqueue", "b").Queue("remove", "") }, false},
		{"an answer", func(c *claude) { c.Answer("Size?", "b") }, false},
		{"a notice", func(c *claude) { c.Notice("x") }, false},
		{"a summary", func(c *claude) { c.Compact("x", true) }, false},
		{"a plan", func(c *claude) { c.Tool("ExitPlanMode", nil, "User has approved your plan.", fields{"plan": "x"}) }, false},
	} {
		l, c := newLive(t.TempDir()), newClaude("s").Typed("a")
		check(t, c.Flush(l.ref.Path))
		cursor := l.read(t, "").Cursor
		tt.add(c)
		check(t, c.Flush(l.ref.Path))
		if _, ok := unchangedSince(l.ref, cursor); ok != tt.want {
			t.Errorf("%s: unchanged %v, want %v", tt.name, ok, tt.want)
		}
	}
}

func TestUnchangedButForHarmlessPrompts(t *testing.T) {
	for _, tt := range []struct {
		name string
		add  func(c *claude, early string)
		want bool
	}{
		{"two turns", func(c *claude, _ string) { c.Reply("x").Typed("fine").Run("ls", long, false).Reply("y").Typed("fine") }, true},
		{"one that is refused", func(c *claude, _ string) { c.Reply("x").Typed("fine").Reply("y").Typed("stop") }, false},
		{"mid-turn", func(c *claude, _ string) { c.Reply("x").MidTurn("fine") }, false},
		{"a rewind", func(c *claude, early string) {
			c.Reply("x").Parent = early
			c.Typed("fine")
		}, false},
	} {
		l, c := newLive(t.TempDir()), newClaude("s").Typed("a").Reply("b")
		early := c.Parent
		check(t, c.Typed("c").Flush(l.ref.Path))
		cursor := l.read(t, "").Cursor
		tt.add(c, early)
		check(t, c.Flush(l.ref.Path))
		if _, ok := session.UnchangedBut(l.ref, cursor, func(e session.Event) bool { return e.Text == "fine" }); ok != tt.want {
			t.Errorf("%s: unchanged %v, want %v", tt.name, ok, tt.want)
		}
	}
}

func TestUnchangedInDoubt(t *testing.T) {
	l := newLive(t.TempDir())
	if _, ok := unchangedSince(l.ref, ""); !ok {
		t.Error("a file that was never there has changed")
	}
	l.write(t, newClaude("s").Typed("a").Bytes())
	good := l.read(t, "").Cursor
	for _, cursor := range []session.Cursor{"", "noise", "0.0.0.0.0", "-5.-1.0.0.0", good + ".1", good + ",%=", good[:len(good)-1]} {
		if next, ok := unchangedSince(l.ref, cursor); ok || next != "" {
			t.Errorf("unchanged since %q, up to %q", cursor, next)
		}
	}
	check(t, os.Remove(l.ref.Path))
	if _, ok := unchangedSince(l.ref, good); ok {
		t.Error("a deleted file is unchanged")
	}
}

// BenchmarkLongSession reads 50 MB: 240 turns of 20 commands, and a summary every tenth turn.
// The builder sorts its keys, so no output is skipped unparsed: this is the worst case.
func BenchmarkLongSession(b *testing.B) {
	l, c := newLive(b.TempDir()), newClaude("s")
	for turn := range 240 {
		c.Typed("Go on with the next module.")
		for range 20 {
			c.Run("cat a.go", long[:9500], false)
		}
		if c.Reply(strings.Repeat("That one is done. ", 40)); turn%10 == 0 {
			c.Compact(long[:12000], true)
		}
	}
	must(b, c.Flush(l.ref.Path))
	cursor := l.read(b, l.cache).Cursor
	unchanged := func() {
		if _, ok := unchangedSince(l.ref, cursor); !ok {
			b.Fatal("the session has changed")
		}
	}
	run := func(name string, step func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				step()
			}
		})
	}
	run("cold Load", func() { l.read(b, "") })
	run("warm Load", func() { l.read(b, l.cache) })
	run("Unchanged", unchanged)
	must(b, c.Run("cat a.go", long[:9500], false).Flush(l.ref.Path))
	run("Unchanged after a command", unchanged)
	run("append and warm Load", func() {
		must(b, c.Reply("Done.").Flush(l.ref.Path))
		l.read(b, l.cache)
	})
}
