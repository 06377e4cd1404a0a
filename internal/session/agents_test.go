package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"handoff/internal/agents"
	"handoff/internal/session"
)

var monday = time.Date(2026, time.January, 5, 9, 0, 0, 0, time.UTC)

// story gives a session's events, apart from its requests, joined by " | ".
func story(s *session.Session) string {
	kinds := map[session.Kind]string{
		session.Notice: "notice", session.Reply: "reply", session.Summary: "summary", session.Run: "run",
		session.Edit: "edit", session.Read: "read", session.Tool: "tool", session.Task: "task",
	}
	ways := map[session.Via]string{session.Prompt: "prompt", session.MidTurn: "mid-turn", session.Command: "command", session.Answer: "answer", session.Choice: "choice"}
	statuses := map[session.Status]string{session.Open: "(open)", session.Done: "(done)", session.Failed: "(failed)", session.Refused: "(refused)"}
	var told []string
	for _, e := range s.Events {
		kind := kinds[e.Kind]
		if e.Kind == session.Typed {
			kind = ways[e.Via]
		} else if e.Auto {
			kind = "auto " + kind
		}
		if e.Kind != session.Call {
			told = append(told, strings.Join(strings.Fields(fmt.Sprintln(kind, e.About, e.Text, statuses[e.Status], e.Output)), " "))
		}
	}
	return strings.Join(told, " | ")
}

func wantStory(t *testing.T, s *session.Session, want string) {
	t.Helper()
	if got := story(s); got != want || len(s.Warnings) > 0 {
		t.Errorf("got  %s\nwant %s\nwarnings: %q", got, want, s.Warnings)
	}
}

func wantUsage(t *testing.T, s *session.Session, want ...session.Usage) {
	t.Helper()
	var got []session.Usage
	for _, e := range s.Events {
		if e.Kind == session.Call {
			got = append(got, e.Usage)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the requests %+v, want %+v", got, want)
	}
}

// wantSameTalk grows a file line by line. At each, the cache must give what a whole read
// does, and UnchangedBut may pass over no words of the user's. At the end, the work adds none.
func wantSameTalk(t *testing.T, data []byte) {
	t.Helper()
	path, cached := filepath.Join(t.TempDir(), "s.jsonl"), session.Options{Cache: t.TempDir()}
	var grown []byte
	var before *session.Session
	for line := range strings.Lines(string(data)) {
		grown = append(grown, line...)
		check(t, os.WriteFile(path, grown, 0o600))
		whole, warm := loadFile(t, path, session.Options{}), loadFile(t, path, cached)
		for i := range max(whole.LastOf(session.Summary), 0) {
			if whole.Events[i].Kind == session.Summary {
				whole.Events[i].Text = ""
			}
		}
		wantStory(t, warm, story(whole))
		if before != nil {
			if _, same := unchangedSince(whole.Ref, before.Cursor); same && typed(whole) != typed(before) {
				t.Errorf("unchanged after %s", line)
			}
		}
		before = whole
	}
	if got := typed(loadFile(t, path, work)); got != typed(before) {
		t.Errorf("with the work %q, without it %q", got, typed(before))
	}
}

func newHome(t *testing.T) agents.Env {
	home, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	return agents.Env{Home: home, Getenv: func(string) string { return "" }}
}

func wantIDs(t *testing.T, refs []session.Ref, want ...string) {
	t.Helper()
	var got []string
	for _, ref := range refs {
		got = append(got, ref.ID)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got the sessions %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}
