package agent

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
	"handoff/internal/guard"
	"handoff/internal/hook"
	"handoff/rails"
)

func gemini() Agent {
	return Agent{
		// "ask" hangs a headless run, and nothing fires after a compaction.
		Client: hook.Client{Agent: agents.Gemini},
		decode: decodeGemini, encode: encodeGemini,

		signs:     []string{"GEMINI.md"},
		installer: geminiHooks(), switchedOff: geminiSwitchedOff,
		advice: func(scope Scope) []string {
			steps := []string{"Gemini CLI runs hooks only in a folder that you have trusted: start `gemini` there and accept, or use /permissions"}
			if scope != User {
				steps = append(steps, "Gemini CLI reads .gemini/settings.json only when it starts at the project's root; the user scope works from any folder")
			}
			return steps
		},
		compaction: geminiCompaction,
		compactAt:  geminiCompactAt,
		autoAdvice: "with --auto, Gemini CLI still asks you before it writes the notes, except under --yolo: a project cannot allow just that command",
	}
}

// geminiHooks leaves out SessionStart. A headless run glues its context to the
// first prompt, and resuming then drops that message with the user's words in it.
func geminiHooks() commandHooks {
	const milliseconds = 30_000
	return commandHooks{agent: "gemini", comments: true, label: OnPath, windows: sameLine, events: []registration{
		{name: "BeforeAgent", moment: hook.Prompt, timeout: milliseconds},
		{name: "BeforeTool", moment: hook.Tool, timeout: milliseconds},
		{name: "AfterTool", moment: hook.Step, timeout: milliseconds},
		{name: "AfterAgent", moment: hook.TurnEnd, timeout: milliseconds},
	}}
}

func decodeGemini(payload gjson.Result, env agents.Env) (hook.Event, error) {
	e, err := geminiHooks().decode(payload)
	switch e.Moment {
	case hook.Prompt, hook.TurnEnd:
		e.Threshold = geminiCompaction(Place{Root: e.Dir, Env: env}).Tokens
	case hook.Tool:
		e.Mute, e.Call = true, geminiCall(payload.Get("tool_name").Str, payload.Get("tool_input"), e.Dir)
		if mcp := payload.Get("mcp_context"); mcp.IsObject() {
			e.Call = guard.Call{Tool: mcpTool(mcp.Get("server_name").Str, mcp.Get("tool_name").Str)}
		}
	}
	return e, err
}

func geminiCall(tool string, input gjson.Result, dir string) guard.Call {
	call, file := guard.Call{Tool: tool}, input.Get("file_path")
	switch tool {
	case "run_shell_command":
		call = shellCall(tool, input.Get("command"), input.Get("dir_path"), dir)
	case "read_file":
		call.Reads = pathsIn(dir, file)
	case "read_many_files":
		for _, pattern := range input.Get("include").Array() {
			call.Reads = append(call.Reads, pathsIn(dir, pattern)...)
		}
	case "grep_search":
		call.Reads = pathsIn(dir, input.Get("dir_path"))
	case "write_file":
		call.Edits = editOf(dir, file, guard.Edit{Content: new(input.Get("content").Str)})
	case "replace":
		change := guard.Change{Old: input.Get("old_string").Str, New: input.Get("new_string").Str, All: input.Get("allow_multiple").Bool()}
		call.Edits = editOf(dir, file, guard.Edit{Changes: []guard.Change{change}})
	}
	return call
}

func encodeGemini(e hook.Event, answer hook.Answer) []byte {
	r := newReply(geminiHooks().name(e.Moment), e, answer)
	if r.Specific.Decision != "" {
		r.Decision, r.Reason, r.Specific = rails.Deny, answer.Reason, specificReply{}
	}
	return r.bytes()
}

func geminiSwitchedOff(at Place, _ string) (setting, source string) {
	const enabled, disabled = "hooksConfig.enabled", "hooksConfig.disabled"
	files := gemini().readSettings(at)
	if value, path := files.get(enabled); value.Type == gjson.False {
		return enabled, path
	}
	for _, f := range files { // the lists of all scopes add up
		if slices.ContainsFunc(f.json.Get(disabled).Array(), func(name gjson.Result) bool { return name.Str == geminiHooks().label }) {
			return disabled, f.path
		}
	}
	return "", ""
}

func geminiCompaction(at Place) Compaction {
	const (
		setting      = "model.compressionThreshold"
		defaultShare = 0.5
	)
	if share, source := gemini().readSettings(at).get(setting); share.Type == gjson.Number && share.Num > 0 {
		if share.Num > 1 {
			return Compaction{Off: true, Setting: setting, Source: source}
		}
		return Compaction{Tokens: int(geminiWindow * share.Num), Setting: setting, Source: source}
	}
	return Compaction{Tokens: geminiWindow * defaultShare, Setting: setting}
}

const geminiWindow = 1 << 20 // of every Gemini model

func geminiCompactAt(tokens int) Setting {
	text := fmt.Sprintf(`"model": {"compressionThreshold": %.3f}`, float64(tokens)/geminiWindow)
	return Setting{File: ".gemini/settings.json", Text: text, Tokens: tokens}
}
