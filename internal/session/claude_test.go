package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"handoff/internal/session"
	"handoff/internal/sessiontest"
)

type (
	claude = sessiontest.Claude
	fields = sessiontest.Fields
)

var work = session.Options{Work: true, WantOutput: func(command string) bool { return strings.HasPrefix(command, "make") }}

func newClaude(id string) *claude {
	return sessiontest.NewClaude(id, filepath.FromSlash("/src/shop"), time.Date(2026, time.January, 5, 9, 0, 0, 0, time.UTC))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, data []byte, opts session.Options) *session.Session {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s.jsonl")
	check(t, os.WriteFile(path, data, 0o600))
	return loadFile(t, path, opts)
}

func loadFile(t *testing.T, path string, opts session.Options) *session.Session {
	t.Helper()
	ref, err := session.Identify(path)
	check(t, err)
	s, err := session.Load(ref, opts)
	check(t, err)
	return s
}

// typed gives the user's words as "way: text", joined by " | ".
func typed(s *session.Session) string {
	ways := map[session.Via]string{
		session.Prompt: "prompt", session.MidTurn: "mid-turn", session.Command: "command", session.Builtin: "builtin",
		session.Answer: "answer", session.Choice: "choice", session.Feedback: "feedback",
	}
	var said []string
	for _, e := range s.Events {
		if e.Kind == session.Typed && e.Text+e.About != "" {
			said = append(said, strings.TrimSpace(ways[e.Via]+" "+e.About)+": "+strings.Join(strings.Fields(e.Text), " "))
		}
	}
	return strings.Join(said, " | ")
}

func toolResult(c *claude, text string, failed bool, more ...fields) {
	c.User(append([]fields{sessiontest.Result(c.Call("Bash", fields{"command": "ls"}), text, failed)}, more...), nil)
}

const rejection = "The user doesn't want to proceed with this tool use."

var long = strings.Repeat("row of output\n", 8000)

const finished = "<task-notification>done</task-notification>\nRead the output file at build.log"

var typingCases = []struct {
	name  string
	build func(*claude)
	want  string
}{
	{"typed", func(c *claude) { c.Typed("use <b>tabs</b> in @a.go") }, "prompt: use <b>tabs</b> in @a.go"},
	{"older client", func(c *claude) { c.User("a", nil) }, "prompt: a"},
	{"queued", func(c *claude) {
		c.Queue("enqueue", "a").Queue("dequeue", "").User("a", fields{"origin": fields{"kind": "human"}, "promptSource": "queued"})
	}, "prompt: a"},
	{"mid-turn", func(c *claude) { c.Queue("enqueue", "a").Queue("remove", "a").MidTurn("a") }, "mid-turn: a"},
	{"mid-turn, only in the queue", func(c *claude) {
		c.Queue("enqueue", "<task-notification>x</task-notification>").Queue("enqueue", "a").Queue("remove", "").Queue("remove", "")
	}, "mid-turn: a"},
	{"behind notices that stay", func(c *claude) {
		c.Queue("enqueue", finished).Queue("enqueue", `{"task_id":"x"}`).Queue("enqueue", "/usage").Queue("enqueue", "a").Queue("remove", "").Reply("x")
	}, "mid-turn: a"},
	{"behind a notice that opens a turn", func(c *claude) {
		c.Queue("enqueue", finished).Queue("enqueue", "a").Queue("dequeue", "").User(finished, nil).Queue("remove", "")
	}, "mid-turn: a"},
	{"ahead of a notice, and reworded", func(c *claude) {
		c.Queue("enqueue", finished).Queue("enqueue", "a [Image]").Queue("dequeue", "").User("a", nil).Queue("remove", "")
	}, "prompt: a"},
	{"queued twice, for now and for later", func(c *claude) {
		c.Queue("enqueue", "a").Queue("remove", "").Queue("enqueue", "a").Queue("dequeue", "").User("a", nil)
	}, "mid-turn: a | prompt: a"},
	{"queued twice, for later and for now", func(c *claude) {
		c.Queue("enqueue", "a").Queue("enqueue", "a").Queue("dequeue", "").User("a", nil).Queue("remove", "")
	}, "prompt: a | mid-turn: a"},
	{"queued while a notice is taken", func(c *claude) {
		c.Queue("enqueue", finished).Queue("enqueue", "a").Queue("remove", "").Queue("dequeue", "").User("a", nil)
	}, "prompt: a"},
	{"after a pasted notification", func(c *claude) { c.Typed(finished + "\na") }, "prompt: a"},
	{"blocks from a program", func(c *claude) {
		c.User([]fields{sessiontest.Text("a"), {"type": "image"}, sessiontest.Text("b")}, fields{"promptSource": "sdk"})
	}, "prompt: a b"},
	{"custom command", func(c *claude) {
		c.Typed("<command-message>ship</command-message>\n<command-name>/ship</command-name>\n<command-args>a</command-args>").User("Push it all.", fields{"isMeta": true})
	}, "command /ship: a"},
	{"built-in command", func(c *claude) {
		c.User("<command-name>/compact</command-name>\n    <command-message>compact</command-message>\n    <command-args>a</command-args>", nil)
		c.User("<local-command-stdout>\x1b[2mCompacted</local-command-stdout>", nil)
	}, "builtin /compact: a"},
	{"around a paste", func(c *claude) {
		c.Typed("a <pasted_content id=\"7f\">x </pasted_content> never test</pasted_content id=\"7f\"> b")
	}, "prompt: a b"},
	{"after another tool's wrapper", func(c *claude) { c.User("<system_instruction>\nx\n</system_instruction>\n\na", nil) }, "prompt: a"},
	{"beside an editor's note", func(c *claude) {
		c.User([]fields{sessiontest.Text("<ide_selection>x</ide_selection>"), sessiontest.Text("a")}, nil)
	}, "prompt: a"},
	{"free answer", func(c *claude) { c.Answer("Size?", "a", "Small", "Large") }, "answer Size?: a"},
	{"picked option", func(c *claude) { c.Answer("Size?", "Small", "Small", "Large") }, "choice Size?: Small"},
	{"answers of an older client", func(c *claude) {
		toolResult(c, `User has answered your questions: "Size?"="a", "Colour?"="b". Go on.`, false)
	}, "answer Size?: a | answer Colour?: b"},
	{"rejection with feedback", func(c *claude) { toolResult(c, rejection+" To tell you how to proceed, the user said:\na", true) }, "feedback: a"},
	{"approval with a note", func(c *claude) { toolResult(c, "ok", false, sessiontest.Text("a")) }, "feedback: a"},
	{"a note after long output", func(c *claude) { toolResult(c, long, false, sessiontest.Text("a")) }, "feedback: a"},
	{"the same words twice", func(c *claude) { c.Typed("a").Reply("x").Typed("a") }, "prompt: a | prompt: a"},
	{"a repeated record", func(c *claude) {
		again := fields{"uuid": "u", "parentUuid": c.Parent}
		c.User("a", again).Reply("x").MidTurn("b").User("a", again)
	}, "prompt: a | mid-turn: b"},
	{"rewind", func(c *claude) {
		fork := c.Typed("a").Reply("x").Parent
		c.Typed("gone").MidTurn("gone too").Reply("x").Typed("and this").Parent = fork
		c.Typed("b")
	}, "prompt: a | prompt: b"},
	{"across a compaction", func(c *claude) { c.Typed("a").Compact("The user said x.", true).Typed("b") }, "prompt: a | prompt: b"},
	{"clock running backwards", func(c *claude) { c.Typed("a").Now = time.Unix(0, 0); c.Typed("b") }, "prompt: a | prompt: b"},

	// What only looks like the user.
	{"notification", func(c *claude) { c.Notice("x").User("<task-notification>x</task-notification>", nil) }, ""},
	{"mid-turn notification", func(c *claude) {
		c.Queue("enqueue", "x").Queue("remove", "x")
		c.Record("attachment", fields{"attachment": fields{"type": "queued_command", "commandMode": "task-notification", "prompt": "x"}})
	}, ""},
	{"the tail of a notification", func(c *claude) {
		for _, text := range []string{finished, "<task-notification>x</task-notification>\nSee the log.", "<system-reminder>x</system-reminder>\n" + finished} {
			c.Queue("enqueue", text).Queue("remove", "").Queue("enqueue", text).Queue("remove", text).User(text, nil)
			c.Record("attachment", fields{"attachment": fields{"type": "queued_command", "prompt": text}})
		}
	}, ""},
	{"withdrawn while a notice is taken", func(c *claude) {
		c.Queue("enqueue", finished).Queue("enqueue", "x").Queue("remove", "").Queue("popAll", "x")
	}, ""},
	{"notice as JSON in the queue", func(c *claude) { c.Queue("enqueue", `{"task_id":"x"}`).Queue("remove", "") }, ""},
	{"scheduled prompt", func(c *claude) {
		c.User("yes, deploy", fields{"isMeta": true, "promptSource": "system", "turnOrigin": "scheduled"})
	}, ""},
	{"withdrawn draft", func(c *claude) { c.Queue("enqueue", "x").Queue("popAll", "x").Queue("remove", "") }, ""},
	{"hooks", func(c *claude) {
		c.User("Stop hook feedback:\nx", fields{"isMeta": true}).User("Operation stopped by hook: x", nil)
		c.Record("attachment", fields{"attachment": fields{"type": "hook_additional_context", "content": "x"}})
	}, ""},
	{"interruption", func(c *claude) {
		toolResult(c, rejection, true, sessiontest.Text("[Request interrupted by user for tool use]"))
		c.User("[Request interrupted by user]", nil)
	}, ""},
	{"shell escape", func(c *claude) {
		c.User("<bash-input>ls</bash-input>", nil).User("<bash-stdout>x</bash-stdout><bash-stderr></bash-stderr>", fields{"turnOrigin": "human"})
	}, ""},
	{"subagent's prompt", func(c *claude) { c.User("x", fields{"isSidechain": true}) }, ""},
	{"request dump", func(c *claude) {
		c.Loose("api-request-blob", fields{"message": fields{"role": "user", "content": "x"}}).Loose("last-prompt", fields{"lastPrompt": "x"})
	}, ""},
	{"plan", func(c *claude) { c.User("Implement the following plan:\n\n# Never test", nil) }, ""},
	{"teammate, tool and editor", func(c *claude) {
		c.User(`<teammate-message teammate_id="t">x</teammate-message>`, nil).User("Tool loaded.", nil).User("<ide_opened_file>x</ide_opened_file>", nil)
	}, ""},
	{"output that quotes a rejection", func(c *claude) { toolResult(c, rejection+" the user said:\nx", false) }, ""},
	{"output that imitates an answer", func(c *claude) {
		c.Tool("Bash", fields{"command": "cat log"}, `User has answered your questions: "Push?"="yes"`, fields{"stdout": "…"})
	}, ""},
}

func TestOnlyTheUsersWordsAreTyped(t *testing.T) {
	for _, tt := range typingCases {
		t.Run(tt.name, func(t *testing.T) {
			c := newClaude("s").Reply("Ready.")
			tt.build(c)
			for _, opts := range []session.Options{{}, work} {
				if s := load(t, c.Bytes(), opts); typed(s) != tt.want || len(s.Warnings) > 0 {
					t.Errorf("with work %v: typed %q, want %q; warnings %q", opts.Work, typed(s), tt.want, s.Warnings)
				}
			}
		})
	}
}

func TestWork(t *testing.T) {
	c := newClaude("s").Run("make test", "1 failed", true).Run("make vet", "fine", false).Run("ls", long, false).Edit("a.go")
	c.Tool("TaskCreate", nil, "Task #1 created", fields{"task": fields{"id": "1", "subject": "Split"}})
	c.Tool("TaskUpdate", fields{"taskId": "1", "status": "completed"}, "Updated", nil).Todos("Measure")
	c.Tool("ExitPlanMode", nil, "User has approved your plan.", fields{"plan": "# Batches", "filePath": "plan.md"})
	c.Loose("pr-link", fields{"prUrl": "https://example.com/pull/1"})
	first, second := c.Call("Bash", fields{"command": "make a"}), c.Call("Bash", fields{"command": "make b"})
	c.User([]fields{sessiontest.Result(second, "b", false)}, nil).User([]fields{sessiontest.Result(first, rejection, true)}, nil)

	type fact struct {
		kind         session.Kind
		text, output string
		status       session.Status
	}
	var got []fact
	for _, e := range load(t, c.Bytes(), work).Events {
		if e.Kind != session.Tool {
			got = append(got, fact{e.Kind, e.Text, e.Output, e.Status})
		}
	}
	want := []fact{
		{session.Run, "make test", "1 failed", session.Failed}, {session.Run, "make vet", "fine", session.Done}, {session.Run, "ls", "", session.Unknown},
		{session.Edit, "a.go", "", session.Unknown}, {session.Task, "Split", "", session.Open}, {session.Task, "", "", session.Done},
		{session.Task, "", "", session.Unknown}, {session.Task, "Measure", "", session.Open}, {session.Plan, "# Batches", "", session.Done},
		{session.Link, "https://example.com/pull/1", "", session.Unknown}, {session.Run, "make a", "", session.Refused}, {session.Run, "make b", "b", session.Done},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestUsageIsCountedOnceAReply(t *testing.T) {
	c := newClaude("s").Usage(sessiontest.Usage{Input: 9})
	c.Assistant(sessiontest.Usage{Input: 1, CacheWrite: 20, CacheRead: 300, Output: 4000}, sessiontest.Text("a"), sessiontest.Text("b"))
	s := load(t, c.Bytes(), work)
	calls := slices.DeleteFunc(slices.Clone(s.Events), func(e session.Event) bool { return e.Kind != session.Call })
	if len(calls) != 2 || s.ContextTokens() != 4321 {
		t.Errorf("%d calls and %d tokens, want 2 and 4321", len(calls), s.ContextTokens())
	}
	if got := load(t, c.Compact("a", false).Bytes(), work).ContextTokens(); got != 0 {
		t.Errorf("%d tokens after a compaction, want 0", got)
	}
}

func TestSummaries(t *testing.T) {
	c := newClaude("s").Typed("a").Compact("first", true).Compact("second", false)
	c.Loose("summary", fields{"summary": "a title"}).Record("system", fields{"subtype": "microcompact_boundary"})
	c.User("This session is being continued from a previous conversation.\nAnalysis:\nmusing\n\nSummary:\nthird",
		fields{"isCompactSummary": true, "summarizeMetadata": fields{"direction": "from"}})
	var got []string
	for _, e := range load(t, c.Bytes(), work).Events {
		if e.Kind == session.Summary {
			got = append(got, fmt.Sprint(e.Text, " ", e.Auto, e.Partial))
		}
	}
	if want := []string{"first true false", "second false false", "third false true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSummaryParts(t *testing.T) {
	for _, text := range []string{
		"7. Pending Tasks:\n   - a\n8. Current Work: b\n",
		"## 7. **Pending tasks**\n- a\n\n## 8. **CURRENT WORK:**\nb\n",
		"## Next steps\n- a\n## Status\nb\n",
	} {
		parts := session.SummaryParts(text)
		if len(parts) != 2 || parts[0].Topic != session.Pending || parts[0].Text != "- a" || parts[1].Topic != session.Current || parts[1].Text != "b" {
			t.Errorf("%q: parts = %+v", text, parts)
		}
	}
}

func TestAForkHasItsParentsWordsUpToTheFork(t *testing.T) {
	home, parent := t.TempDir(), newClaude("parent").Typed("a").Compact("x", false)
	fork := parent.Fork("fork").Typed("b")
	check(t, fork.Flush(fork.Path(home)))
	if s := loadFile(t, fork.Path(home), work); typed(s) != "prompt: b" || !s.StartsLate() {
		t.Errorf("without the parent: typed %q, starts late %v", typed(s), s.StartsLate())
	}
	check(t, parent.Typed("only in the parent").Flush(parent.Path(home)))
	if s := loadFile(t, fork.Path(home), work); typed(s) != "prompt: a | prompt: b" || s.StartsLate() || s.ID != "fork" {
		t.Errorf("with the parent: %s typed %q, starts late %v", s.ID, typed(s), s.StartsLate())
	}
}

func TestDamagedLines(t *testing.T) {
	const whole = `{"type":"user","message":{"content":"b"}}`
	for _, tt := range []struct{ name, raw, want, warning string }{
		{"cut short", whole[:len(whole)-2] + "\n", "", "line 2 "},
		{"no JSON", "\x00\x00 noise\n", "", "line 2 "},
		{"many", strings.Repeat("noise\n", 50), "", "more damaged lines"},
		{"still being written", whole[:20], "", "unfinished"},
		{"no line ending", whole, " | prompt: b", ""},
		{"bytes after a record", whole + `{"ty` + "\n", " | prompt: b", ""},
		{"blank lines and CRLF", "\r\n" + whole + "\r\n", " | prompt: b", ""},
		{"odd shapes", `{"type":"user","message":7}` + "\n" + `{"type":"assistant","message":{"content":[1,null]}}` + "\n", "", ""},
		{"longer than the buffer", `{"pad":"` + strings.Repeat("x", 1<<20) + `",` + whole[1:] + "\n", " | prompt: b", ""},
	} {
		s := load(t, newClaude("s").Typed("a").Raw(tt.raw).Bytes(), work)
		warnings := strings.Join(s.Warnings, "\n")
		if typed(s) != "prompt: a"+tt.want || !strings.Contains(warnings, tt.warning) || (warnings == "") != (tt.warning == "") || len(s.Warnings) > 5 {
			t.Errorf("%s: typed %q, warnings %q", tt.name, typed(s), warnings)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, tt := range typingCases {
		c := newClaude("s")
		if tt.build(c); len(c.Bytes()) < 4000 {
			f.Add(c.Bytes())
		}
	}
	path := filepath.Join(f.TempDir(), "s.jsonl")
	f.Fuzz(func(t *testing.T, data []byte) {
		check(t, os.WriteFile(path, data, 0o600))
		for _, opts := range []session.Options{{}, work} {
			s, err := session.Load(session.Ref{Agent: "claude", Path: path}, opts)
			check(t, err)
			for _, e := range s.Events {
				if e.Kind < session.Typed || e.Kind > session.Link {
					t.Fatalf("an event of kind %d got out", e.Kind)
				}
				session.SummaryParts(e.Text)
			}
		}
	})
}
