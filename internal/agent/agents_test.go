package agent

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"handoff/internal/guard"
	"handoff/internal/hook"
	"handoff/rails"
)

func decodeWith(t *testing.T, a Agent, fields string) hook.Event {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the payloads hold Unix paths")
	}
	e, err := a.Decode(strings.NewReader(`{"cwd":"/p","hook_event_name":`+fields+`}`), envOf(nil))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestEvents(t *testing.T) {
	for _, test := range []struct {
		agent  Agent
		fields string
		want   hook.Event
	}{
		{codex(), `"SessionStart","source":"fork"`, hook.Event{Moment: hook.Start, Resumed: true}},
		{codex(), `"SessionStart","source":"compact"`, hook.Event{Moment: hook.Compacted}},
		{codex(), `"UserPromptSubmit","turn_id":"7","agent_id":"a"`, hook.Event{Moment: hook.Prompt, Turn: "7", Subagent: "a"}},
		{codex(), `"PreToolUse"`, hook.Event{Moment: hook.Tool, Mute: true}},
		{codex(), `"PostCompact"`, hook.Event{}},
		{gemini(), `"SessionStart","source":"startup"`, hook.Event{}},
		{gemini(), `"PreCompress"`, hook.Event{}},
		{gemini(), `"BeforeAgent"`, hook.Event{Moment: hook.Prompt, Threshold: 524_288}},
		{gemini(), `"BeforeTool"`, hook.Event{Moment: hook.Tool, Mute: true}},
		{gemini(), `"AfterTool"`, hook.Event{Moment: hook.Step}},
		{copilot(), `"SessionStart","source":"new"`, hook.Event{}},
		{copilot(), `"UserPromptSubmit","agent_id":"a","prompt":"Never stop."`, hook.Event{Moment: hook.Subagent, Subagent: "a"}},
		{openCode(), `"SessionStart","source":"resume"`, hook.Event{Moment: hook.Start, Resumed: true}},
		{openCode(), `"SessionStart","source":"compact"`, hook.Event{Moment: hook.Compacted}},
		{openCode(), `"SubagentStart","agent_id":"a","source":"compact"`, hook.Event{Moment: hook.Subagent, Subagent: "a"}},
		{openCode(), `"PreCompact"`, hook.Event{Moment: hook.Compacting}},
		{openCode(), `"UserPromptSubmit"`, hook.Event{Moment: hook.Prompt}},
		{openCode(), `"UserPromptSubmit","model_limit":{"context":200000,"output":64000}`, hook.Event{Moment: hook.Prompt, Window: 200_000, Threshold: 168_000}},
	} {
		test.want.Dir = "/p"
		if got := decodeWith(t, test.agent, test.fields); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s %s: got %+v, want %+v", test.agent.Name, test.fields, got, test.want)
		}
	}
}

func TestCalls(t *testing.T) {
	const deletion = `*** Begin Patch\n*** Delete File: f\n*** End Patch`
	write := func(path, content string) []guard.Edit { return []guard.Edit{{Path: path, Content: &content}} }
	replaceAll := []guard.Edit{{Path: "/p/f", Changes: []guard.Change{{Old: "a", New: "b", All: true}}}}
	for _, test := range []struct {
		agent       Agent
		tool, input string
		want        guard.Call
	}{
		{codex(), "Bash", `{"command":"ls"}`, guard.Call{Command: "ls"}},
		{codex(), "apply_patch", `{"command":"` + deletion + `"}`, guard.Call{Edits: write("/p/f", "")}},
		{codex(), "view_image", `{"path":"f"}`, guard.Call{Reads: []string{"/p/f"}}},
		{codex(), "mcp__mail__send", `{"command":"ls"}`, guard.Call{}},

		{gemini(), "run_shell_command", `{"command":"ls"}`, guard.Call{Command: "ls"}},
		{gemini(), "run_shell_command", `{"command":"ls","dir_path":"/q"}`, guard.Call{Command: "ls", Dir: "/q"}},
		{gemini(), "read_file", `{"file_path":"f"}`, guard.Call{Reads: []string{"/p/f"}}},
		{gemini(), "read_many_files", `{"include":["f","/g"]}`, guard.Call{Reads: []string{"/p/f", "/g"}}},
		{gemini(), "grep_search", `{"pattern":"x","dir_path":"sub"}`, guard.Call{Reads: []string{"/p/sub"}}},
		{gemini(), "write_file", `{"file_path":"f","content":"a"}`, guard.Call{Edits: write("/p/f", "a")}},
		{gemini(), "replace", `{"file_path":"f","old_string":"a","new_string":"b","allow_multiple":true}`, guard.Call{Edits: replaceAll}},
		{gemini(), "mcp_my_mail_send", `{},"mcp_context":{"server_name":"my.mail","tool_name":"send"}`, guard.Call{Tool: "mcp__my_mail__send"}},

		{copilot(), "Bash", `{"command":"ls"}`, guard.Call{Command: "ls"}},
		{copilot(), "Read", `{"path":"f"}`, guard.Call{Reads: []string{"/p/f"}}},
		{copilot(), "Grep", `{"paths":"f"}`, guard.Call{Reads: []string{"/p/f"}}},
		{copilot(), "Grep", `{"paths":["f","/g"]}`, guard.Call{Reads: []string{"/p/f", "/g"}}},
		{copilot(), "Write", `{"path":"f","file_text":"a"}`, guard.Call{Edits: write("/p/f", "a")}},
		{copilot(), "Edit", `"` + deletion + `"`, guard.Call{Edits: write("/p/f", "")}},
		{copilot(), "my-mail-send_all", `{}`, guard.Call{Tool: "mcp__my-mail__send_all"}},

		{openCode(), "bash", `{"command":"ls","workdir":"sub"}`, guard.Call{Command: "ls", Dir: "/p/sub"}},
		{openCode(), "read", `{"filePath":"/f"}`, guard.Call{Reads: []string{"/f"}}},
		{openCode(), "grep", `{"pattern":"x","path":"sub"}`, guard.Call{Reads: []string{"/p/sub"}}},
		{openCode(), "write", `{"filePath":"f","content":"a"}`, guard.Call{Edits: write("/p/f", "a")}},
		{openCode(), "edit", `{"filePath":"f","oldString":"a","newString":"b","replaceAll":true}`, guard.Call{Edits: replaceAll}},
		{openCode(), "edit", `{"filePath":"f","oldString":"","newString":"b"}`, guard.Call{Edits: write("/p/f", "b")}},
		{openCode(), "apply_patch", `{"patchText":"` + deletion + `"},"mcp_servers":["apply"]`, guard.Call{Edits: write("/p/f", "")}},
		{openCode(), "my_mail_send_all", `{},"mcp_servers":["my","my.mail","m"]`, guard.Call{Tool: "mcp__my_mail__send_all"}},
		{openCode(), "plan_exit", `{},"mcp_servers":["mail"]`, guard.Call{}},
	} {
		event := "PreToolUse"
		if test.agent.Name == "gemini" {
			event = "BeforeTool"
		}
		if test.want.Tool == "" {
			test.want.Tool = test.tool
		}
		if got := decodeWith(t, test.agent, `"`+event+`","tool_name":"`+test.tool+`","tool_input":`+test.input).Call; !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s %s %s: got %+v, want %+v", test.agent.Name, test.tool, test.input, got, test.want)
		}
	}
}

func TestCopilotSplitsAToolAtAConfiguredServer(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, ".mcp.json"), []byte(`{"mcpServers":{"my":{},"my-mail":{}}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := copilotMCPTool("my-mail-send-all", Place{Root: root, Env: envOf(nil)}); got != "mcp__my-mail__send-all" {
		t.Errorf("got %s", got)
	}
}

func TestReplies(t *testing.T) {
	deny, speak := hook.Answer{Decision: rails.Deny, Reason: "No."}, hook.Answer{Context: "C", Notice: "N"}
	for _, test := range []struct {
		agent  Agent
		moment hook.Moment
		answer hook.Answer
		want   string
	}{
		{codex(), hook.Compacted, speak, `{"systemMessage":"N","hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"C"}}`},
		{codex(), hook.Tool, deny, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"No."}}`},
		{gemini(), hook.Prompt, speak, `{"systemMessage":"N","hookSpecificOutput":{"hookEventName":"BeforeAgent","additionalContext":"C"}}`},
		{gemini(), hook.Tool, deny, `{"decision":"deny","reason":"No."}`},
		{gemini(), hook.Tool, hook.Answer{Decision: rails.Pass, Reason: "Fine."}, ""},
		{gemini(), hook.Step, hook.Answer{}, ""},
		{copilot(), hook.Prompt, speak, `{"type":"progress","message":"N"}` + "\n" + `{"additionalContext":"C"}`},
		{copilot(), hook.Tool, deny, `{"permissionDecision":"deny","permissionDecisionReason":"No."}`},
		{openCode(), hook.Compacting, hook.Answer{Context: "C"}, `{"hookSpecificOutput":{"hookEventName":"PreCompact","additionalContext":"C"}}`},
	} {
		if got := strings.TrimSpace(string(test.agent.Encode(hook.Event{Moment: test.moment}, test.answer))); got != test.want {
			t.Errorf("%s at %s: got %s, want %s", test.agent.Name, test.moment, got, test.want)
		}
	}
}

func TestThresholds(t *testing.T) {
	const (
		limit, window = "model_auto_compact_token_limit", "model_context_window"
		share         = "model.compressionThreshold"
		model         = `"model":"lab/big-4.1","provider":{"lab":{"models":{"big-4.1":{"limit":`
	)
	type files map[string]string
	for _, test := range []struct {
		agent Agent
		files files
		want  Compaction
	}{
		{codex(), nil, Compaction{Setting: limit}},
		{codex(), files{"home/.codex/config.toml": limit + " = 150_000"}, Compaction{Tokens: 150_000, Setting: limit, Source: "home/.codex/config.toml"}},
		{codex(), files{"home/.codex/config.toml": limit + " = 150_000", ".codex/config.toml": limit + " = 90000"}, Compaction{Tokens: 90_000, Setting: limit, Source: ".codex/config.toml"}},
		{codex(), files{".codex/config.toml": limit + " = 150000\n" + window + " = 100000"}, Compaction{Tokens: 90_000, Setting: window, Source: ".codex/config.toml"}},
		{codex(), files{".codex/config.toml": "[profiles.small]\n" + limit + " = 1000"}, Compaction{Setting: limit}},
		{codex(), files{".codex/config.toml": limit + " = 1000\n[broken"}, Compaction{Setting: limit}},
		{gemini(), nil, Compaction{Tokens: 524_288, Setting: share}},
		{gemini(), files{".gemini/settings.json": "// mine\n" + `{"model":{"compressionThreshold":0.25}}`}, Compaction{Tokens: 262_144, Setting: share, Source: ".gemini/settings.json"}},
		{openCode(), nil, Compaction{Setting: "provider.PROVIDER.models.MODEL.limit"}},
		{openCode(), files{"opencode.jsonc": `{"compaction":{"auto":false},}`}, Compaction{Off: true, Setting: "compaction.auto", Source: "opencode.jsonc"}},
		{openCode(), files{"opencode.json": `{` + model + `{"context":128000,"output":4000}}}}}}`}, Compaction{Tokens: 124_000, Setting: "provider.lab.models.big-4.1.limit", Source: "opencode.json"}},
		{openCode(), files{"opencode.json": `{"compaction":{"reserved":50000},` + model + `{"context":400000,"input":272000}}}}}}`}, Compaction{Tokens: 222_000, Setting: "compaction.reserved", Source: "opencode.json"}},
	} {
		root := t.TempDir()
		for name, content := range test.files {
			path := filepath.Join(root, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if test.want.Source != "" {
			test.want.Source = filepath.Join(root, test.want.Source)
		}
		if got := test.agent.Compaction(Place{Root: root, Env: envOf(map[string]string{"HOME": filepath.Join(root, "home")})}); got != test.want {
			t.Errorf("%s %v: got %+v, want %+v", test.agent.Name, test.files, got, test.want)
		}
	}
}
