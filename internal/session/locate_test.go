package session_test

import (
	"os"
	"path/filepath"
	"slices"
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
