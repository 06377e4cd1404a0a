package agent

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"handoff/internal/agents"
	"handoff/internal/guard"
	"handoff/internal/hook"
	"handoff/rails"
)

func envOf(variables map[string]string) agents.Env {
	return agents.NewEnv(func(name string) string { return variables[name] })
}

func decodeFields(t *testing.T, fields string, variables map[string]string) hook.Event {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the payloads hold Unix paths")
	}
	e, err := claude().Decode(strings.NewReader(`{`+fields+`,"session_id":"s","transcript_path":"/t","cwd":"/p"}`), envOf(variables))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestClaudeEvents(t *testing.T) {
	for fields, want := range map[string]hook.Event{
		`"SessionStart","source":"startup"`:                {Moment: hook.Start},
		`"SessionStart","source":"clear"`:                  {Moment: hook.Start, Cleared: true},
		`"SessionStart","source":"resume"`:                 {Moment: hook.Start, Resumed: true},
		`"SessionStart","source":"fork"`:                   {Moment: hook.Start, Resumed: true},
		`"SessionStart","source":"compact","agent_id":"a"`: {Moment: hook.Compacted, Subagent: "a"},
		`"SessionEnd","reason":"clear"`:                    {Moment: hook.End, Cleared: true, Mute: true},
		`"PreCompact","custom_instructions":null`:          {Moment: hook.Compacting},
		`"SubagentStart","agent_id":"a"`:                   {Moment: hook.Subagent, Subagent: "a"},
		`"UserPromptSubmit","prompt_id":"7"`:               {Moment: hook.Prompt, Turn: "7", Threshold: 267_000},
		`"SubagentStop","agent_type":""`:                   {},
		`"PostCompact"`:                                    {},
		`"Novel"`:                                          {},
	} {
		want.Session, want.Transcript, want.Dir = "s", "/t", "/p"
		if got := decodeFields(t, `"hook_event_name":`+fields, map[string]string{"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "300000"}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", fields, got, want)
		}
	}
}

func TestClaudeCalls(t *testing.T) {
	edit := func(e guard.Edit) guard.Call { e.Path = "/p/f"; return guard.Call{Edits: []guard.Edit{e}} }
	for _, test := range []struct {
		tool, input string
		want        guard.Call
	}{
		{"Bash", `{"command":"ls \u0026"}`, guard.Call{Command: "ls &"}},
		{"PowerShell", `{"command":"dir"}`, guard.Call{Command: "dir"}},
		{"Monitor", `{"command":"tail -f log"}`, guard.Call{Command: "tail -f log"}},
		{"Read", `{"file_path":"/etc/f"}`, guard.Call{Reads: []string{"/etc/f"}}},
		{"Grep", `{"pattern":"x","path":"sub/../f"}`, guard.Call{Reads: []string{"/p/f"}}},
		{"Grep", `{"pattern":"x"}`, guard.Call{}},
		{"Edit", `{"file_path":"f","old_string":"a","new_string":"b","replace_all":true}`, edit(guard.Edit{Changes: []guard.Change{{Old: "a", New: "b", All: true}}})},
		{"MultiEdit", `{"file_path":"f","edits":[{"old_string":"a"},{"new_string":"b"}]}`, edit(guard.Edit{Changes: []guard.Change{{Old: "a"}, {New: "b"}}})},
		{"Write", `{"file_path":"f","content":"a\n"}`, edit(guard.Edit{Content: new("a\n")})},
		{"NotebookEdit", `{"notebook_path":"f"}`, edit(guard.Edit{})},
		{"Write", `7`, guard.Call{}},
		{"mcp__mail__delete", `{"command":"x"}`, guard.Call{}},
	} {
		test.want.Tool = test.tool
		if got := decodeFields(t, `"hook_event_name":"PreToolUse","tool_name":"`+test.tool+`","tool_input":`+test.input, nil).Call; !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s %s: got %+v", test.tool, test.input, got)
		}
	}
}

func TestClaudeTellsWhereItWasStarted(t *testing.T) {
	if e := decodeFields(t, `"hook_event_name":"PreToolUse"`, map[string]string{"CLAUDE_PROJECT_DIR": "/other"}); e.Dir != "/p" || e.Launch != "/other" {
		t.Errorf("got %q, started in %q", e.Dir, e.Launch)
	}
}

func TestBadPayloads(t *testing.T) {
	for _, payload := range []string{"", "{", "[]", "null", `{"hook_event_name":7}`, `{"hook_event_name":"PreToolUse"`, strings.Repeat("[", 1<<20)} {
		if e, err := claude().Decode(strings.NewReader(payload), envOf(nil)); err == nil || e.Moment != "" {
			t.Errorf("%.40q: got %+v, %v", payload, e, err)
		}
	}
	huge := &io.LimitedReader{R: endless{}, N: maxPayload + 1<<20}
	if _, err := claude().Decode(huge, envOf(nil)); err == nil || !strings.Contains(err.Error(), "64 MiB") || huge.N != 0 {
		t.Errorf("got %v with %d bytes unread", err, huge.N)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestClaudeAnswers(t *testing.T) {
	for _, test := range []struct {
		moment hook.Moment
		answer hook.Answer
		want   string
	}{
		{hook.Start, hook.Answer{}, ""},
		{hook.Compacted, hook.Answer{Context: "a<b"}, `{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"a<b"}}`},
		{hook.Subagent, hook.Answer{Context: "c"}, `{"hookSpecificOutput":{"hookEventName":"SubagentStart","additionalContext":"c"}}`},
		{hook.Compacting, hook.Answer{Context: "c", Notice: "n"}, "c"},
		{hook.Prompt, hook.Answer{Notice: "n", Decision: rails.Deny}, `{"systemMessage":"n"}`},
		{hook.End, hook.Answer{Context: "c"}, ""},
		{hook.Tool, hook.Answer{Decision: rails.Ask, Reason: "r"}, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask","permissionDecisionReason":"r"}}`},
		{hook.Tool, hook.Answer{Decision: rails.Pass, Reason: "r"}, ""},
		{hook.Tool, hook.Answer{Decision: "allow"}, ""},
	} {
		if got := claude().Encode(hook.Event{Moment: test.moment, Mute: test.moment == hook.End}, test.answer); strings.TrimSuffix(string(got), "\n") != test.want {
			t.Errorf("%s %+v: got %s", test.moment, test.answer, got)
		}
	}
	if n := claude().Measure("a語🚢"); n != 4 {
		t.Errorf("got %d units, want 4", n)
	}
}

// claudePlace returns a project whose settings file of each scope has the given content.
func claudePlace(t *testing.T, variables map[string]string, files map[Scope]string) Place {
	home := t.TempDir()
	at := Place{Root: t.TempDir(), Env: agents.Env{Home: home, Getenv: func(name string) string { return variables[name] }}}
	for _, site := range claude().sites(at) {
		if content, ok := files[site.Scope]; ok {
			if err := os.MkdirAll(filepath.Dir(site.Hooks), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(site.Hooks, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	return at
}

func TestClaudeCompaction(t *testing.T) {
	const window, percent = "CLAUDE_CODE_AUTO_COMPACT_WINDOW", "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"
	for _, test := range []struct {
		variables map[string]string
		files     map[Scope]string
		want      Compaction
	}{
		{nil, nil, Compaction{Setting: window}},
		{map[string]string{window: "200000"}, nil, Compaction{Tokens: 167_000, Setting: window, Source: "environment"}},
		{map[string]string{window: "200000", percent: "50"}, nil, Compaction{Tokens: 90_000, Setting: percent, Source: "environment"}},
		{map[string]string{window: "200000", percent: "99"}, nil, Compaction{Tokens: 167_000, Setting: window, Source: "environment"}},
		{map[string]string{"DISABLE_AUTO_COMPACT": "1"}, nil, Compaction{Off: true, Setting: "DISABLE_AUTO_COMPACT", Source: "environment"}},
		{nil, map[Scope]string{User: `{"env":{"` + window + `":"400000"}}`}, Compaction{Tokens: 367_000, Setting: window, Source: "settings.json"}},
		{nil, map[Scope]string{Local: `{"autoCompactWindow":150000}`, User: `{"autoCompactWindow":500000}`}, Compaction{Tokens: 117_000, Setting: "autoCompactWindow", Source: "settings.local.json"}},
		{nil, map[Scope]string{Local: `{"autoCompactEnabled":true,}`, Project: `{"autoCompactEnabled":false}`}, Compaction{Off: true, Setting: "autoCompactEnabled", Source: "settings.json"}},
	} {
		got := claude().Compaction(claudePlace(t, test.variables, test.files))
		if _, got.Source = filepath.Split(got.Source); got != test.want {
			t.Errorf("%v %v: got %+v, want %+v", test.variables, test.files, got, test.want)
		}
	}
}

func TestClaudeCompactionOfOneModel(t *testing.T) {
	at := claudePlace(t, nil, map[Scope]string{User: `{"autoCompactWindow":400000,"modelSettings":{
		"claude-haiku-4-5":{"autoCompactWindow":133000},"claude-opus-5":{"autoCompactWindow":"auto"}}}`})
	at.Transcript = filepath.Join(at.Root, "chat.jsonl")
	for model, want := range map[string]int{
		"claude-haiku-4-5-20251001": 100_000, "eu.anthropic.claude-haiku-4-5-v1:0": 100_000, "claude-opus-5": 0, "claude-opus-5-6": 367_000,
	} {
		var records string
		for _, name := range []string{"claude-haiku-4-5", model, "<synthetic>"} {
			records += `{"type":"assistant","message":{"model":"` + name + `"}}` + "\n"
		}
		writeFile(t, at.Transcript, records)
		if got := claude().Compaction(at); got.Tokens != want {
			t.Errorf("%s: got %+v, want %d tokens", model, got, want)
		}
	}
}

func TestClaudeInstallations(t *testing.T) {
	whole, _ := claudeHooks().add(nil, OnPath)
	found := claude().Installations(claudePlace(t, nil, map[Scope]string{
		Local: string(whole), Project: strings.Replace(string(whole), "PreCompact", "Stop", 1), User: string(whole) + ",",
	}))
	if len(found) != 3 || !found[0].Complete() || found[1].Complete() || !slices.Equal(found[1].Missing, []string{"PreCompact"}) || found[2].Err == nil {
		t.Errorf("got %+v", found)
	}
	if found := claude().Installations(claudePlace(t, nil, map[Scope]string{Local: `{"model":"handoff"}`, User: "{"})); len(found) != 0 {
		t.Errorf("got %+v", found)
	}
}

func BenchmarkDecodeToolCall(b *testing.B) {
	const payload = `{"session_id":"s","transcript_path":"/t","cwd":"/p","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"go test ./..."}}`
	for b.Loop() {
		if _, err := claude().Decode(strings.NewReader(payload), envOf(nil)); err != nil {
			b.Fatal(err)
		}
	}
}
