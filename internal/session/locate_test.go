package session_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"handoff/internal/agents"
	"handoff/internal/session"
)

func TestListAndFind(t *testing.T) {
	home, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	env, root := agents.Env{Home: home, Getenv: func(string) string { return "" }}, filepath.Join(home, "café 😀.shop")
	for i, s := range []struct{ id, dir string }{
		{"old", root}, {"below", filepath.Join(root, "api")}, {"agent-1", root},
		{"beside", root + "-api"}, // its folder has the same name as that of "below"
	} {
		c, at := newClaude(s.id), time.Unix(int64(1e9+i), 0)
		c.Dir = s.dir
		check(t, c.Typed("a").Flush(c.Path(home)))
		check(t, os.Chtimes(c.Path(home), at, at))
	}
	for _, tt := range []struct {
		name string
		refs []session.Ref
		want []string
	}{
		{"a project", slices.Collect(session.List(env, session.Scope{Root: root})), []string{"below", "old"}},
		{"since", slices.Collect(session.List(env, session.Scope{Root: root, Since: time.Unix(1e9, 0)})), []string{"below"}},
		{"by id", session.Find(env, "be"), []string{"beside", "below"}},
	} {
		var got []string
		for _, ref := range tt.refs {
			got = append(got, ref.ID)
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestAMovedSessionIsListedWhereItWent(t *testing.T) {
	env, c := newHome(t), newClaude("moved")
	root := c.Dir
	tree := filepath.Join(root, "trees", "tax")
	c.Typed("a").Loose("relocated", fields{"relocatedCwd": filepath.Join(root, "trees", "first")}).Loose("relocated", fields{"relocatedCwd": tree})
	c.Dir = tree
	check(t, c.Reply(strings.Repeat("x", 300_000)).Flush(c.Path(env.Home)))
	wantIDs(t, slices.Collect(session.List(env, session.Scope{Root: tree})), "moved")
	if left := slices.Collect(session.List(env, session.Scope{Root: root, Owns: func(dir string) bool { return dir != tree }})); len(left) > 0 {
		t.Errorf("the worktree that it left lists %v", left)
	}
}
