package session_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"handoff/internal/session"
	"handoff/internal/sessiontest"
)

type openCode = sessiontest.OpenCode

var openCodeCases = []struct {
	name  string
	build func(*openCode)
	want  string
}{
	{"turns", func(o *openCode) { o.Typed("a").Says("Push?").Typed("yes") }, "prompt a | reply Push? | prompt yes"},
	{"typed during a step", func(o *openCode) {
		o.Message("assistant", fields{"finish": "tool-calls", "time": fields{"completed": o.Now.Add(1500 * time.Millisecond).UnixMilli()}}).Typed("a").Typed("b")
	}, "mid-turn a | prompt b"},
	{"the quotes of a headless run", func(o *openCode) {
		o.Typed(`"call it \"bay\" now"` + "\n").Typed(`"bay" or "dock"`).Typed(`"bay"`)
	}, `prompt call it "bay" now | prompt "bay" or "dock" | prompt "bay"`},
	{"compactions", func(o *openCode) {
		o.Compacted("one", true).Message("user", nil, fields{"type": "text", "text": "Continue.", "synthetic": true}).Compacted("two", false)
		o.Message("assistant", fields{"summary": true, "finish": "error", "error": fields{}}).Message("assistant", fields{"summary": true}, sessiontest.Text("thr"))
	}, "auto summary one | summary two"},
	{"undone", func(o *openCode) {
		o.Undone = o.Typed("a").Typed("b").Last
		o.Says("c")
	}, "prompt a"},
	{"answers", func(o *openCode) {
		question := fields{"question": "Where?", "options": []fields{{"label": "Bay"}}}
		o.Calls("question", fields{"input": fields{"questions": []fields{question, question}}, "metadata": fields{"answers": [][]string{{"Bay"}, {"outside"}}}})
	}, "tool question (done) | choice Where? Bay | answer Where? outside"},
	{"tools", func(o *openCode) {
		o.Calls("bash", fields{"input": fields{"command": "make"}, "output": "bad", "metadata": fields{"exit": 2}})
		o.Calls("bash", fields{"input": fields{"command": "git push"}, "status": "error"}).Calls("write", fields{"input": fields{"filePath": "a.go"}})
		o.Calls("todowrite", fields{"input": fields{"todos": []fields{{"content": "a", "status": "pending"}}}}).Message("assistant", nil, fields{"type": "novelty"})
		o.Message("assistant", nil, fields{"type": "tool", "tool": "bash"}, fields{"type": "patch", "files": []string{"b.go"}})
	}, "run make (failed) bad | run git push (refused) | edit a.go (done) | task | task a (open) | tool todowrite (done) | run | edit b.go (done)"},
}

func saveLive(t *testing.T, path string, sessions ...*openCode) *sessiontest.OpenCodeStore {
	t.Helper()
	store, err := sessiontest.NewOpenCodeStore(path)
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	check(t, store.Save(sessions...))
	return store
}

func loadStored(t *testing.T, path, id string, opts session.Options) *session.Session {
	t.Helper()
	s, err := session.Load(session.Ref{Agent: "opencode", ID: id, Path: path}, opts)
	check(t, err)
	return s
}

func TestOpenCode(t *testing.T) {
	for _, tt := range openCodeCases {
		t.Run(tt.name, func(t *testing.T) {
			o, path := sessiontest.NewOpenCode("ses_a", "depot", monday), filepath.Join(t.TempDir(), "a b#%41.db")
			tt.build(o)
			saveLive(t, path, o)
			exported := load(t, o.Export(), work)
			wantStory(t, exported, tt.want)
			wantStory(t, loadStored(t, path, o.ID, work), tt.want)
			if got := typed(loadStored(t, path, o.ID, session.Options{Cache: t.TempDir()})); got != typed(exported) {
				t.Errorf("the talk has %q", got)
			}
		})
	}
}

func TestOpenCodeStore(t *testing.T) {
	env := newHome(t)
	path, dir := session.OpenCodeStore(env), filepath.Join(env.Home, "depot")
	root := sessiontest.NewOpenCode("ses_root", dir, monday).Typed("a").Says("b")
	child, grandchild := sessiontest.NewOpenCode("ses_child", dir, monday).Typed("Never edit."), sessiontest.NewOpenCode("ses_grandchild", dir, monday)
	child.Parent, grandchild.Parent = root.ID, child.ID
	store := saveLive(t, path, root, child, grandchild, sessiontest.NewOpenCode("ses_other", dir+"2", monday))

	wantIDs(t, slices.Collect(session.List(env, session.Scope{Root: dir})), root.ID)
	file, err := session.Identify(path)
	check(t, err)
	for prefix, want := range map[string]string{"": root.ID, "ses_o": "ses_other"} {
		refs, err := session.Within(file, session.Scope{Root: dir}, prefix)
		check(t, err)
		wantIDs(t, refs, want)
	}
	s := loadStored(t, session.Locate(env, "opencode", grandchild.ID, "").Path, grandchild.ID, work)
	wantIDs(t, []session.Ref{s.Ref}, root.ID)
	wantStory(t, s, "prompt a | reply b")
	wantUsage(t, s, session.Usage{Input: 300, CacheRead: 600, Output: 35})
	wantStory(t, loadStored(t, path, "ses_new", work), "")
	wantStory(t, load(t, child.Export(), work), "notice")
	if _, same := unchangedSince(s.Ref, s.Cursor); same || !s.Events[0].Time.Equal(monday) {
		t.Errorf("unchanged without a cursor: %v; typed at %v", same, s.Events[0].Time)
	}

	check(t, store.Close())
	before, err := os.ReadFile(path)
	check(t, err)
	wantStory(t, loadStored(t, path, root.ID, work), "prompt a | reply b")
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("reading changed the store")
	}
}

// An agent's sandbox lets it read the store, but write nothing beside it.
func TestOpenCodeStoreWithoutWriteAccess(t *testing.T) {
	if os.Geteuid() <= 0 {
		t.Skip("file modes bind neither root nor Windows")
	}
	for _, live := range []bool{true, false} {
		dir := t.TempDir()
		path := filepath.Join(dir, "s.db")
		if store := saveLive(t, path, sessiontest.NewOpenCode("ses_a", "depot", monday).Typed("a")); !live {
			check(t, store.Close())
		}
		files, err := filepath.Glob(path + "*")
		check(t, err)
		for _, file := range append(files, dir) {
			check(t, os.Chmod(file, 0o500))
			t.Cleanup(func() { check(t, os.Chmod(file, 0o700)) })
		}
		wantStory(t, loadStored(t, path, "ses_a", work), "prompt a")
	}
}

func TestOpenCodeDamage(t *testing.T) {
	export := sessiontest.NewOpenCode("ses_a", "depot", monday).Typed("a").Export()
	for want, data := range map[string]string{"cut short": string(export[:len(export)-9]), "as OpenCode's store": "SQLite format 3\x00" + long} {
		path := filepath.Join(t.TempDir(), "s")
		check(t, os.WriteFile(path, []byte(data), 0o600))
		_, err := session.Load(session.Ref{Agent: "opencode", ID: "ses_a", Path: path}, work)
		wantError(t, err, want)
	}
}

func TestOpenCodeStorePath(t *testing.T) {
	env := newHome(t)
	dir := filepath.Join(env.Home, "data", "opencode")
	check(t, os.MkdirAll(dir, 0o700))
	check(t, os.WriteFile(filepath.Join(dir, "opencode-beta.db"), nil, 0o600))
	for setting, want := range map[string]string{"": "opencode-beta.db", "a.db": "a.db", filepath.Join(dir, "b.db"): "b.db"} {
		env.Getenv = func(name string) string {
			return map[string]string{"XDG_DATA_HOME": filepath.Dir(dir), "OPENCODE_DB": setting}[name]
		}
		if got := session.OpenCodeStore(env); got != filepath.Join(dir, want) {
			t.Errorf("with %q, got %s", setting, got)
		}
	}
}
