package agent

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"handoff/internal/agents"
	"handoff/internal/guard"
	"handoff/internal/hook"
	"handoff/internal/session"
)

func codex() Agent {
	return Agent{
		// It takes "ask" for a failed hook, and runs the command.
		Client: hook.Client{Agent: agents.Codex, Cap: 10_000, Measure: func(text string) int { return len(text) }, Announces: true, SummaryFirst: true, KeepsTyped: true},
		decode: decodeCodex, encode: codexHooks().encode,

		installer: codexHooks(), Detached: true, MainHooks: true, switchedOff: codexSwitchedOff,
		advice: func(scope Scope) []string {
			steps := []string{"Codex skips hooks, silently, until you trust them: start `codex` and accept them under \"Hooks need review\", or in /hooks"}
			if scope != User {
				steps = append(steps, "Codex reads .codex/hooks.json only in a project that you have trusted")
			}
			if scope == Project {
				steps = append(steps, "Codex finds handoff on the PATH of the terminal that started its daemon; the local and user scopes use the full path")
			}
			return steps
		},
		compaction: codexCompaction,
		compactAt:  codexCompactAt,
		fork:       codexFork,
		autoAdvice: "for --auto, Codex needs your trust in one more hook, and a sandbox that can write to the project",
	}
}

// codexHooks must not change: the user's trust is tied to each entry's line, timeout and position.
func codexHooks() commandHooks {
	const seconds = 30
	return commandHooks{agent: "codex", windows: ownField, events: []registration{
		{name: "SessionStart", moment: hook.Start, timeout: seconds},
		{name: "SubagentStart", moment: hook.Subagent, timeout: seconds},
		{name: "UserPromptSubmit", moment: hook.Prompt, timeout: seconds},
		{name: "PreToolUse", moment: hook.Tool, timeout: seconds},
		{name: "Stop", moment: hook.TurnEnd, timeout: seconds},
	}}
}

func decodeCodex(payload gjson.Result, env agents.Env) (hook.Event, error) {
	e, err := codexHooks().decode(payload)
	e.Turn = payload.Get("turn_id").Str
	switch e.Moment {
	case hook.Prompt, hook.TurnEnd:
		e.Threshold = codexCompaction(placeOf(e.Dir, env)).Tokens
	case hook.Tool:
		e.Mute = true // all that is due has gone out with SessionStart or the prompt
		// For a command, cwd is the folder that it runs in, which may lie outside the project.
		if rollout, err := session.Identify(e.Transcript); err == nil {
			e.Launch = rollout.Dir
		}
		e.Call = codexCall(payload.Get("tool_name").Str, payload.Get("tool_input"), e.Dir)
	}
	return e, err
}

func codexCall(tool string, input gjson.Result, dir string) guard.Call {
	call := guard.Call{Tool: tool}
	switch tool {
	case "Bash":
		call.Command = input.Get("command").Str
		call.Edits = shellPatchEdits(call.Command, dir)
	case "apply_patch":
		call.Edits = patchEdits(input.Get("command").Str, dir)
	case "view_image":
		call.Reads = pathsIn(dir, input.Get("path"))
	}
	return call
}

// codexSettings reads its TOML files as JSON. One that is broken sets nothing.
func codexSettings(at Place) (files settingsFiles) {
	for _, dir := range []string{codex().dir(at, Project), codex().dir(at, User)} {
		var values struct {
			Limit    int `toml:"model_auto_compact_token_limit" json:"model_auto_compact_token_limit,omitempty"`
			Window   int `toml:"model_context_window" json:"model_context_window,omitempty"`
			Features struct {
				Hooks   *bool `json:"hooks,omitempty"`
				OldName *bool `toml:"codex_hooks" json:"codex_hooks,omitempty"`
			} `json:"features"`
			Hooks struct {
				State map[string]struct{ Enabled *bool } // by FILE:EVENT:GROUP:ENTRY
			}
		}
		path := filepath.Join(dir, "config.toml")
		if content, err := readSmall(path); dir != "" && err == nil && !agents.IsTooNested(content) && toml.Unmarshal(content, &values) == nil {
			files = append(files, settingsFile{path, gjson.ParseBytes(marshal(values))})
		}
	}
	return files
}

func codexSwitchedOff(at Place, hooks string) (setting, source string) {
	files := codexSettings(at)
	for _, feature := range []string{"features.hooks", "features.codex_hooks"} {
		if value, path := files.get(feature); value.Type == gjson.False {
			return feature, path
		}
	}
	// Its /hooks screen switches single entries off.
	events, _ := readJSON([]string{hooks}, false).get("hooks")
	for _, r := range codexHooks().events {
		event := strings.ToLower(regexp.MustCompile(`\B[A-Z]`).ReplaceAllString(r.name, "_$0"))
		for i, group := range events.Get(r.name).Array() {
			for j, entry := range group.Get("hooks").Array() {
				key := fmt.Sprintf("%s:%s:%d:%d", hooks, event, i, j)
				value, path := files.get("Hooks.State." + gjson.Escape(key) + ".Enabled")
				if value.Type == gjson.False && strings.Contains(entry.Get("command").Str, " hook codex") {
					return fmt.Sprintf("hooks.state.%q", key), path
				}
			}
		}
	}
	return "", ""
}

func codexCompaction(at Place) Compaction {
	const (
		limitSetting, windowSetting = "model_auto_compact_token_limit", "model_context_window"
		percent                     = 90 // of the window, at the latest
	)
	files := codexSettings(at)
	limit, source := files.get(limitSetting)
	c := Compaction{Tokens: max(int(limit.Int()), 0), Setting: limitSetting, Source: source}
	window, source := files.get(windowSetting)
	if latest := int(window.Int()) * percent / 100; latest > 0 && (c.Tokens == 0 || latest < c.Tokens) {
		return Compaction{Tokens: latest, Setting: windowSetting, Source: source}
	}
	return c
}

func codexCompactAt(tokens int) Setting {
	return Setting{File: ".codex/config.toml", Text: fmt.Sprintf("model_auto_compact_token_limit = %d", tokens), Tokens: tokens}
}
