package project_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/internal/sessiontest"
)

func TestASessionIsPickedFromAStore(t *testing.T) {
	p, now := open(t), time.Date(2026, time.January, 5, 9, 0, 0, 0, time.UTC)
	next := func(id, dir string) *sessiontest.OpenCode {
		now = now.Add(time.Hour)
		return sessiontest.NewOpenCode(id, dir, now)
	}
	old, latest, child := next("ses_old", p.Root).Typed("a"), next("ses_latest", p.Root).Typed("b"), next("ses_child", p.Root).Typed("c")
	child.Parent = old.ID
	path := filepath.Join(t.TempDir(), "opencode.db")
	store, err := sessiontest.NewOpenCodeStore(path)
	check(t, err)
	defer func() { check(t, store.Close()) }()
	pick := func(id string) string {
		s, err := p.Session(project.Choice{Transcript: path, ID: id}, false, session.Options{}, now)
		if err != nil {
			return err.Error()
		}
		return s.ID
	}

	check(t, store.Save(next("ses_empty", p.Root), next("ses_far", p.Root+"2").Typed("d")))
	check(t, store.Save(old, latest, child))
	for id, want := range map[string]string{"": latest.ID, "ses_f": "ses_far", child.ID: old.ID, "ses_": "5 sessions", "ses_x": "no session in"} {
		if got := pick(id); !strings.HasPrefix(got, want) {
			t.Errorf("for %q got %q, want %q", id, got, want)
		}
	}
	p = open(t)
	if got := pick(""); !strings.Contains(got, "no session of this worktree") {
		t.Errorf("another project got %q", got)
	}
}
