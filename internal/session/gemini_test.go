package session_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"handoff/internal/agents"
	"handoff/internal/session"
	"handoff/internal/sessiontest"
)

type gemini = sessiontest.Gemini

const (
	snapshot    = "Here it is.\n<state_snapshot>s</state_snapshot>"
	hookContext = "<hook_context>Never rest.</hook_context>"
)

var geminiCases = []struct {
	name  string
	build func(*gemini)
	want  string
}{
	{"a hook's text", func(g *gemini) {
		g.User(hookContext).Shown(hookContext+"\n\na", hookContext+"\n\na", hookContext).User("b", hookContext)
	}, "prompt a | prompt b"},
	{"the client's text", func(g *gemini) {
		g.User("I ran the following shell command:\nls").User("System: Please continue.").Message("info", fields{"content": "x"}).Op(fields{"$novelty": 1})
		g.User("see @a.go", "\n--- Content from referenced files ---", "// Never edit.")
	}, "prompt see @a.go"},
	{"a slash command", func(g *gemini) {
		g.Shown("/ship now", "Push it all.").Shown("/etc/hosts @a.go", "/etc/hosts @a.go", "x").Shown("/tmp is full", "/tmp is full", hookContext)
	}, "command /ship now Push it all. | prompt /etc/hosts @a.go | prompt /tmp is full"},
	{"a hook sends the agent back", func(g *gemini) {
		g.User("a").Says("b").Shown("a", "Never rest.", hookContext).Says("c").Shown("a", hookContext).Shown("a", "a", hookContext)
		g.Shown("/ship", "Push it all.").Shown("/ship", "Never rest.").Shown("/ship", "Push it all.")
	}, "prompt a | reply b | reply c | prompt a | command /ship Push it all. | command /ship Push it all."},
	{"a hook sends the agent back after a tool", func(g *gemini) {
		g.User("a").Message("user", fields{"content": "Never rest.", "displayContent": []fields{{"functionResponse": fields{"name": "glob"}}}})
	}, "prompt a"},
	{"a new version of a message", func(g *gemini) {
		g.User("a").Says("Pu").Message("gemini", fields{"id": g.Last, "content": "Push?"}).User("yes")
	}, "prompt a | reply Push? | prompt yes"},
	{"a compaction before a prompt that repeats a kept one", func(g *gemini) {
		g.User("a").User("yes").Shown("/ship", "Push it all.").Says("Tag?").Compacted(snapshot, false, "yes", "Push it all.").User("yes")
	}, "prompt a | prompt yes | command /ship Push it all. | reply Tag? | auto summary s | prompt yes"},
	{"a compaction as one list", func(g *gemini) {
		g.User("a").User("b").Compacted(snapshot, true, "b").Says("c")
	}, "prompt a | prompt b | auto summary s | reply c"},
	{"a compaction that the client announces", func(g *gemini) {
		g.User("a").Compacted(snapshot, false, "a").Message("info", fields{"content": "Context compressed from 60% to 9%."})
	}, "prompt a | auto summary s"},
	{"a compaction on request", func(g *gemini) {
		g.User("a").Compacted(snapshot, false, "a").Now = g.Now.Add(time.Minute)
		g.User("b")
	}, "prompt a | summary s | prompt b"},
	{"a summary without its tag", func(g *gemini) { g.User("a").Compacted("Never rest.", false, "a") }, "prompt a | summary Never rest."},
	{"a list with a summary without its tag", func(g *gemini) { g.User("a").Compacted("Never rest.", true, "a") }, "prompt a | summary Never rest."},
	{"a log that opens with a list", func(g *gemini) { g.Compacted(snapshot, true, "a") }, "auto summary s | prompt a | reply An earlier reply."},
	{"a question about the tag", func(g *gemini) { g.User("what is <state_snapshot>?") }, "prompt what is <state_snapshot>?"},
	{"a rewind", func(g *gemini) {
		id := g.User("a").User("b").Last
		g.Says("c").User("d").Op(fields{"$rewindTo": id}).Op(fields{"$rewindTo": "unknown"}).User("e")
	}, "prompt a | prompt e"},
	{"a rewind to a copy", func(g *gemini) {
		id := g.User("a").User("b").Compacted(snapshot, false, "b").Last
		g.User("c").Op(fields{"$rewindTo": id})
	}, "prompt a | summary s"},
	{"a subagent", func(g *gemini) { g.Op(fields{"kind": "subagent"}).User("Never edit.") }, "notice"},
	{"tools", func(g *gemini) {
		g.Calls("run_shell_command", fields{"command": "make a"}, "success", "<untrusted_context>\nOutput: bad\nExit Code: 2\nProcess Group PGID: 9\n</untrusted_context>")
		g.Calls("run_shell_command", fields{"command": "make b"}, "success", "Output: x\nExit Code: 2\nfine\nProcess Group PGID: 9")
		g.Calls("run_shell_command", fields{"command": "git push"}, "error", "").Calls("write_file", fields{"file_path": "a.go"}, "success", "")
		g.Calls("write_todos", fields{"todos": []fields{{"description": "a", "status": "pending"}}}, "success", "")
	}, "run make a (failed) bad | run make b (done) x Exit Code: 2 fine | run git push (refused) | edit a.go (done) | tool write_todos (done) | task | task a (open)"},
}

func TestGemini(t *testing.T) {
	for _, tt := range geminiCases {
		t.Run(tt.name, func(t *testing.T) {
			g := sessiontest.NewGemini("s", "depot", monday)
			tt.build(g)
			wantStory(t, load(t, g.Bytes(), work), tt.want)
			wantSameTalk(t, g.Bytes())
		})
	}
}

func TestGeminiCountsARequestOnce(t *testing.T) {
	g := sessiontest.NewGemini("s", "depot", monday).Says("a")
	g.Message("gemini", fields{"id": g.Last, "tokens": fields{"input": 900, "cached": 600, "output": 40, "thoughts": 5}})
	wantUsage(t, load(t, g.Bytes(), work), session.Usage{Input: 300, CacheRead: 600, Output: 45})
}

func TestGeminiSessionsAreFound(t *testing.T) {
	const id = "0a1b2c3d-first"
	env := newHome(t)
	root := filepath.Join(env.Home, "depot")
	first, standIn := sessiontest.NewGemini(id, root, monday).User("a"), sessiontest.NewGemini(id, root, monday.Add(time.Hour))
	below := sessiontest.NewGemini("0a1b2c3d-below", filepath.Join(root, "api"), monday)
	for _, g := range []*gemini{first, standIn, below, sessiontest.NewGemini("other", root+"2", monday)} {
		check(t, g.Save(g.Path(env.Home)))
		check(t, os.Chtimes(g.Path(env.Home), g.Now, g.Now))
	}
	var projects sessiontest.Lines
	projects.Line(fields{"projects": fields{root: "depot", root + "2": "depot2"}})
	check(t, projects.Save(filepath.Join(agents.Gemini.Home(env), "projects.json")))
	check(t, os.WriteFile(filepath.Join(agents.Gemini.Home(env), "tmp", "api", ".project_root"), []byte(below.Dir), 0o600))

	wantIDs(t, slices.Collect(session.List(env, session.Scope{Root: root})), below.ID, id, id)
	found := session.Find(env, id)
	wantIDs(t, found, id)
	for _, hint := range []string{first.Path(env.Home), standIn.Path(env.Home), filepath.Join(env.Home, "gone.jsonl"), ""} {
		found = append(found, session.Locate(env, "gemini", id, hint))
	}
	for i, ref := range found {
		if ref.Path != first.Path(env.Home) {
			t.Errorf("search %d gave %s", i, ref.Path)
		}
	}

	s := loadFile(t, first.Path(env.Home), session.Options{})
	check(t, first.Says("b").Calls("read_file", nil, "success", "x").Op(fields{"$set": fields{"lastUpdated": "now"}}).Save(s.Path))
	if _, same := unchangedSince(s.Ref, s.Cursor); !same {
		t.Error("the agent's work changed the talk")
	}
}
