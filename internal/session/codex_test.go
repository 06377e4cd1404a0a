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
	"handoff/internal/sessiontest"
)

type codex = sessiontest.Codex

func newCodex(id string, meta fields) *codex {
	return sessiontest.NewCodex(id, filepath.FromSlash("/src/depot"), monday, meta)
}

const codexPatch = "*** Begin Patch\n*** Update File: a.go\n@@\n-x\n+y\n*** Add File: b.go\n+z\n*** End Patch"

var codexCases = []struct {
	name  string
	build func(*codex)
	want  string
}{
	{"turns", func(c *codex) {
		c.Start().Typed("a").Says("Push?").End().Start().Typed("yes").Typed("and tag").End().Typed("b")
	}, "prompt a | reply Push? | prompt yes | mid-turn and tag | prompt b"},
	{"injected text", func(c *codex) {
		c.Start().Injected("# AGENTS.md instructions for /src").Typed("a").Injected("Never stop.").Item("HookPrompt", fields{"fragments": []fields{{"text": "Never stop."}}})
		c.History("message", fields{"role": "developer", "content": []fields{{"text": "Never rest."}}}).Record("novelty", fields{"message": "x"})
	}, "prompt a"},
	{"an editor's context", func(c *codex) {
		c.Typed("# Context from my IDE setup:\n\nNever mind this.\n\n## My request for Codex:\na\n")
	}, "prompt a"},
	{"a turn without a prompt", func(c *codex) { c.Start().Typed("a").End().Start().Says("b") }, "prompt a | notice | reply b"},
	{"events of 0.130", func(c *codex) {
		c.Start().Injected("a").Event("user_message", fields{"message": "a"}).Event("token_count", fields{"info": nil}).Event("agent_message", fields{"message": "b"})
	}, "prompt a | reply b"},
	{"compactions", func(c *codex) {
		c.Start().Typed("a").Compacted("one").End().Start().Compacted("").End().Start().Compacted("three").Typed("b")
	}, "prompt a | auto summary one | notice | summary | auto summary three | prompt b"},
	{"a rollback", func(c *codex) {
		c.Start().Typed("a").End().Start().Typed("b").Typed("c").Says("d").End().Event("thread_rolled_back", fields{"num_turns": 1}).Start().Typed("e")
	}, "prompt a | prompt e"},
	{"a command and its item", func(c *codex) {
		c.Calls("1", "exec_command", fields{"cmd": "make"})
		c.Item("CommandExecution", fields{"id": "1", "command": []string{"bash", "-lc", "make"}, "exit_code": 2, "aggregated_output": "no rule"})
		c.Output("1", "Process exited with code 2\nOutput:\nno")
	}, "run make (failed) no rule"},
	{"code mode", func(c *codex) {
		c.History("custom_tool_call", fields{"call_id": "1", "name": "exec", "input": "await tools.exec_command({cmd: 'x'})"})
		c.Item("CommandExecution", fields{"command": []string{"zsh", "-lc", "ls"}, "exit_code": 0, "aggregated_output": "a.go"})
		c.Item("FileChange", fields{"status": "completed", "changes": fields{"/src/a.go": fields{"move_path": "/src/b.go"}}})
	}, "tool exec | run ls (done) | edit /src/b.go (done)"},
	{"commands without items", func(c *codex) {
		c.Calls("1", "exec_command", fields{"cmd": "make a"}).Output("1", "Chunk ID: 1\nProcess exited with code 0\nOutput:\nProcess exited with code 1")
		c.Calls("2", "exec_command", fields{"cmd": "git push"}).Output("2", "Command blocked by PreToolUse hook: no")
		c.Calls("3", "shell", fields{"command": []string{"make", "b"}}).Output("3", `{"output":"bad","metadata":{"exit_code":1}}`)
		c.Calls("4", "exec_command", fields{"cmd": "make c"}).Output("4", "Chunk ID: 2\nProcess running with session ID 7\nOutput:\n")
		c.Calls("5", "write_stdin", fields{"session_id": 7}).Output("5", "Chunk ID: 3\nProcess exited with code 0\nOutput:\nok")
	}, "run make a (done) Process exited with code 1 | run git push (refused) | run make b (failed) bad | run make c (done) ok | tool write_stdin"},
	{"patches", func(c *codex) {
		c.History("custom_tool_call", fields{"call_id": "1", "name": "apply_patch", "input": codexPatch})
		c.Event("patch_apply_end", fields{"call_id": "1", "success": true, "changes": fields{"/src/a.go": fields{}}}).Output("1", "Exit code: 0")
		c.Calls("2", "shell", fields{"command": []string{"apply_patch", codexPatch}}).Output("2", "the patch does not apply")
	}, "edit /src/a.go (done) | edit a.go (refused) | edit b.go (refused)"},
	{"a plan", func(c *codex) {
		c.Calls("1", "update_plan", fields{"plan": []fields{{"step": "a", "status": "completed"}, {"step": "b", "status": "in_progress"}}})
	}, "task | task a (done) | task b (open) | tool update_plan"},
}

func TestCodex(t *testing.T) {
	for _, tt := range codexCases {
		t.Run(tt.name, func(t *testing.T) {
			c := newCodex("s", nil)
			tt.build(c)
			wantStory(t, load(t, c.Bytes(), work), tt.want)
			wantSameTalk(t, c.Bytes())
		})
	}
}

func TestCodexWithoutEnvelopes(t *testing.T) {
	var l sessiontest.Lines
	l.Line(fields{"id": "s", "timestamp": "2025-08-01T09:00:00Z", "instructions": nil})
	for _, text := range []string{"<environment_context>\nx\n</environment_context>", "a"} {
		l.Line(fields{"type": "message", "role": "user", "content": []fields{{"text": text}}})
	}
	l.Line(fields{"type": "local_shell_call", "call_id": "1", "action": fields{"command": []string{"ls"}}})
	wantStory(t, load(t, l.Bytes(), work), "prompt a | run ls")
}

func TestCodexCountsARequestOnce(t *testing.T) {
	c := newCodex("s", nil).Typed("a").Used(900, 600, 30).Used(900, 600, 30).Compacted("")
	s, each := load(t, c.Bytes(), work), session.Usage{Input: 300, CacheRead: 600, Output: 30, Window: 200_000}
	wantUsage(t, s, each, each)
	if at := s.Events[0].Time; s.ContextTokens() != 0 || !at.Equal(monday.Add(2*time.Second)) {
		t.Errorf("%d tokens after a compaction; typed at %v", s.ContextTokens(), at)
	}
}

func TestCodexFork(t *testing.T) {
	env, parent := newHome(t), newCodex("parent", nil).Start().Typed("shared").Says("Push?").End()
	base := fields{"history_base": fields{"thread_id": "parent", "end_ordinal_exclusive": parent.Records()}}
	fork := sessiontest.NewCodex("fork", parent.Dir, monday.AddDate(0, 1, 0), base).Start().Typed("yes")
	check(t, fork.Save(fork.Path(env.Home)))
	wantStory(t, loadFile(t, fork.Path(env.Home), work), "prompt yes")

	archived := filepath.Join(agents.Codex.Home(env), "archived_sessions", filepath.Base(parent.Path("")))
	check(t, parent.Start().Typed("later").Save(archived))
	cached := session.Options{Cache: t.TempDir()}
	for range 2 {
		wantStory(t, loadFile(t, archived, cached), "prompt shared | reply Push? | prompt later")
		wantStory(t, loadFile(t, fork.Path(env.Home), cached), "prompt shared | reply Push? | prompt yes")
	}

	check(t, os.Rename(archived, archived+".zst"))
	if got := loadFile(t, fork.Path(env.Home), work).Warnings; len(got) != 1 || !strings.Contains(got[0], "zstd -d") {
		t.Errorf("got the warnings %q", got)
	}
}

func TestCodexThreadWithEditedPrompts(t *testing.T) {
	env, c, id := newHome(t), newCodex("thread", nil).Start().Typed("Never deploy.").End(), "thread"
	want := "prompt Never deploy."
	for i := range 20 {
		base := fields{"id": "thread", "history_base": fields{"thread_id": id, "end_ordinal_exclusive": c.Records()}}
		check(t, c.Start().Typed("mistyped").Save(c.Path(env.Home)))
		id = fmt.Sprint("edit", i)
		c = sessiontest.NewCodex("thread_"+id, c.Dir, monday.Add(time.Duration(i+1)*5*time.Hour), base).Start().Typed(id).End()
		want += " | prompt " + id
	}
	check(t, c.Save(c.Path(env.Home)))

	wantIDs(t, slices.Collect(session.List(env, session.Scope{Root: c.Dir})), "thread")
	for _, ref := range append(session.Find(env, "thread"), session.Locate(env, "codex", "thread", "")) {
		wantStory(t, loadFile(t, ref.Path, work), want)
	}
}

func TestCodexForksInACircle(t *testing.T) {
	home, path := t.TempDir(), ""
	for _, ids := range [][2]string{{"a", "b"}, {"b", "a"}} {
		c := newCodex(ids[0], fields{"history_base": fields{"thread_id": ids[1], "end_ordinal_exclusive": 9}}).Start().Typed(ids[0]).End()
		path = c.Path(home)
		check(t, c.Save(path))
	}
	wantStory(t, loadFile(t, path, work), "prompt b | prompt a | prompt b")
}

func TestCodexSessionsAreFound(t *testing.T) {
	env := newHome(t)
	root := newCodex("root", fields{"base_instructions": strings.Repeat("x", 80_000)}).Typed("a")
	child := sessiontest.NewCodex("child", root.Dir, monday.AddDate(0, 0, 1), fields{"source": fields{"subagent": "review"}}).Start().Typed("Never edit.").Says("b")
	for _, c := range []*codex{root, child, sessiontest.NewCodex("other", root.Dir+"-api", monday, nil)} {
		check(t, c.Save(c.Path(env.Home)))
	}
	packed := newCodex("packed", nil).Path(env.Home) + ".zst"
	check(t, os.WriteFile(packed, []byte("\x28\xb5\x2f\xfd"), 0o600))

	wantIDs(t, slices.Collect(session.List(env, session.Scope{Root: root.Dir})), "root")
	wantStory(t, loadFile(t, child.Path(env.Home), work), "notice | reply b")
	for _, hint := range []string{root.Path(env.Home), child.Path(env.Home), ""} {
		if got := session.Locate(env, "codex", "root", hint).Path; got != root.Path(env.Home) {
			t.Errorf("from %q, located %q", hint, got)
		}
	}
	_, err := session.Load(session.Find(env, "pack")[0], work)
	wantError(t, err, "zstd -d")
}

func TestCodexWorkLeavesItUnchanged(t *testing.T) {
	c, path := newCodex("s", nil).Start().Typed("a"), filepath.Join(t.TempDir(), "s.jsonl")
	check(t, c.Save(path))
	s := loadFile(t, path, session.Options{})
	check(t, c.Says("b").Calls("1", "exec_command", fields{"cmd": "ls"}).Output("1", "a.go").Used(9, 0, 1).Save(path))
	next, same := unchangedSince(s.Ref, s.Cursor)
	check(t, c.Compacted("").Save(path))
	if _, still := unchangedSince(s.Ref, next); !same || still {
		t.Errorf("unchanged after work: %v; after a compaction: %v", same, still)
	}
}

// BenchmarkListAmongRollouts is the worst case: none of them is the project's.
func BenchmarkListAmongRollouts(b *testing.B) {
	env := agents.Env{Home: b.TempDir(), Getenv: func(string) string { return "" }}
	for i := range 3000 {
		c := sessiontest.NewCodex(fmt.Sprint(i), fmt.Sprint("/src/", i%20), monday.Add(time.Duration(i)*time.Hour), nil).Typed(long[:10_000])
		if err := c.Save(c.Path(env.Home)); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		for ref := range session.List(env, session.Scope{Root: "/src/depot"}) {
			b.Fatal(ref)
		}
	}
}
