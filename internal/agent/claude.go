package agent

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
	"handoff/internal/guard"
	"handoff/internal/hook"
	"handoff/internal/session"
)

func claude() Agent {
	return Agent{
		Client: hook.Client{Agent: agents.Claude, Cap: 10_000, Measure: utf16Length, CanAsk: true, Announces: true},
		decode: decodeClaude, encode: encodeClaude,

		signs:     []string{"CLAUDE.md", "CLAUDE.local.md"},
		installer: claudeHooks(), inherits: true, switchedOff: claudeSwitchedOff,
		advice: func(scope Scope) []string {
			if scope == Project {
				return []string{
					"Claude Code reads .claude/settings.json only when it starts at the project's root; the local and user scopes work from any folder",
				}
			}
			return nil
		},
		compaction: func(at Place) Compaction { return claudeCompaction(at, 0) },
		compactAt:  claudeCompactAt,
		fork:       claudeFork,
		autoAdvice: "for --auto, Claude Code gets one rule in permissions.allow, for exactly `handoff new --notes -`; --remove takes it out",
	}
}

func claudeHooks() commandHooks {
	const seconds = 30
	return commandHooks{agent: "claude", allows: true, events: []registration{
		{name: "SessionStart", moment: hook.Start, timeout: seconds},
		{name: "SessionEnd", moment: hook.End}, // the client's own short limit keeps an exit quick
		{name: "PreCompact", moment: hook.Compacting, timeout: seconds},
		{name: "SubagentStart", moment: hook.Subagent, timeout: seconds},
		{name: "UserPromptSubmit", moment: hook.Prompt, timeout: seconds},
		{name: "PreToolUse", moment: hook.Tool, timeout: seconds},
		{name: "Stop", moment: hook.TurnEnd, timeout: seconds},
	}}
}

func utf16Length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func decodeClaude(payload gjson.Result, env agents.Env) (hook.Event, error) {
	if isFromCopilot(payload, env) {
		return decodeBorrowed(payload, env)
	}
	e, err := claudeHooks().decode(payload)
	e.Turn, e.Launch = payload.Get("prompt_id").Str, env.Getenv("CLAUDE_PROJECT_DIR")
	e.Window = int(payload.Get("context_window.context_window_size").Int())
	switch e.Moment {
	case hook.End:
		e.Mute, e.Cleared = true, payload.Get("reason").Str == "clear"
	case hook.Prompt, hook.TurnEnd:
		e.Threshold = claudeCompaction(Place{Root: cmp.Or(e.Launch, e.Dir), Env: env, Transcript: e.Transcript}, e.Window).Tokens
	case hook.Tool:
		e.Call = claudeCall(payload.Get("tool_name").Str, payload.Get("tool_input"), e.Dir)
	}
	return e, err
}

func claudeCall(tool string, input gjson.Result, dir string) guard.Call {
	call := guard.Call{Tool: tool}
	edit := func(key string, e guard.Edit) { call.Edits = editOf(dir, input.Get(key), e) }
	switch tool {
	case "Bash", "PowerShell", "Monitor":
		call.Command = input.Get("command").Str
	case "Read":
		call.Reads = pathsIn(dir, input.Get("file_path"))
	case "Grep":
		call.Reads = pathsIn(dir, input.Get("path"))
	case "Edit":
		edit("file_path", guard.Edit{Changes: claudeChanges(input)})
	case "MultiEdit":
		edit("file_path", guard.Edit{Changes: claudeChanges(input.Get("edits").Array()...)})
	case "Write":
		edit("file_path", guard.Edit{Content: new(input.Get("content").Str)})
	case "NotebookEdit":
		edit("notebook_path", guard.Edit{})
	}
	return call
}

func claudeChanges(edits ...gjson.Result) (changes []guard.Change) {
	for _, e := range edits {
		changes = append(changes, guard.Change{Old: e.Get("old_string").Str, New: e.Get("new_string").Str, All: e.Get("replace_all").Bool()})
	}
	return changes
}

func encodeClaude(e hook.Event, answer hook.Answer) []byte {
	if e.Moment == hook.Compacting {
		// Whatever is printed here goes to the summariser, so a notice has no place.
		return []byte(answer.Context)
	}
	if e.Moment == hook.TurnEnd && answer.Request != "" {
		// It takes a request as context too, and shows a block as a problem.
		answer.Context, answer.Request = answer.Request, ""
	}
	return claudeHooks().encode(e, answer)
}

// claudeCompaction works out the threshold for a model's window, which is 0 if it is not known.
func claudeCompaction(at Place, modelWindow int) Compaction {
	const (
		windowVariable  = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"
		percentVariable = "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"
	)
	files := claude().readSettings(at)
	variable := func(name string) (value, source string) {
		if found, path := files.get("env." + name); found.Exists() {
			return found.String(), path
		}
		return at.Env.Getenv(name), "environment"
	}
	for _, name := range []string{"DISABLE_COMPACT", "DISABLE_AUTO_COMPACT"} {
		if value, source := variable(name); slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(value)) {
			return Compaction{Off: true, Setting: name, Source: source}
		}
	}
	if enabled, path := files.get("autoCompactEnabled"); enabled.Type == gjson.False {
		return Compaction{Off: true, Setting: "autoCompactEnabled", Source: path}
	}

	c, window := Compaction{Setting: windowVariable}, 0
	value, source := variable(windowVariable)
	if n, err := strconv.Atoi(value); err == nil && n > 0 {
		window, c.Source = max(n, claudeLeastWindow), source
	} else if n, setting, path := claudeWindow(files, at.Transcript); n >= claudeLeastWindow {
		window, c.Setting, c.Source = n, setting, path
	}
	if window == 0 || modelWindow > 0 && modelWindow < window {
		window = modelWindow
	}
	c.Tokens = max(window-claudeReplyRoom-claudeMargin, 0)

	// A percentage can only bring it forward.
	value, source = variable(percentVariable)
	if percent, err := strconv.ParseFloat(value, 64); err == nil && percent > 0 && percent <= 100 {
		if tokens := int(float64(max(window-claudeReplyRoom, 0)) * percent / 100); tokens <= c.Tokens {
			return Compaction{Tokens: tokens, Setting: percentVariable, Source: source}
		}
	}
	return c
}

// claudeWindow reads the window from the settings. Within a file, the one that
// /autocompact wrote for the session's model replaces the general one.
func claudeWindow(files settingsFiles, transcript string) (tokens int, setting, source string) {
	const general = "autoCompactWindow"
	keys := []string{general}
	if models, _ := files.get("modelSettings"); models.Exists() {
		// The settings name a model without its date or its provider's additions.
		model := session.ClaudeModel(transcript)
		model = cmp.Or(regexp.MustCompile(`claude(-[a-z]{2,}|-\d\d?\b)+`).FindString(model), model)
		keys = []string{"modelSettings." + gjson.Escape(model) + "." + general, general}
	}
	for _, f := range files {
		for _, key := range keys {
			if value := f.json.Get(key); value.Exists() {
				return int(value.Int()), key, f.path
			}
		}
	}
	return 0, "", ""
}

// claudeSwitchedOff lets only the local scope switch on what another has switched off, as the client does.
func claudeSwitchedOff(at Place, _ string) (setting, source string) {
	const off = "disableAllHooks"
	for _, f := range claude().readSettings(at) {
		if value := f.json.Get(off); value.Type == gjson.True {
			return off, f.path
		} else if value.Exists() && filepath.Base(f.path) == agents.Claude.LocalHooks {
			break
		}
	}
	return "", ""
}

const (
	claudeLeastWindow = 100_000
	// It keeps room for the reply, and compacts a margin short of the rest.
	claudeReplyRoom, claudeMargin = 20_000, 13_000
)

func claudeCompactAt(tokens int) Setting {
	tokens = max(tokens, claudeLeastWindow-claudeReplyRoom-claudeMargin)
	text := fmt.Sprintf(`"env": {"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "%d"}`, tokens+claudeReplyRoom+claudeMargin)
	return Setting{File: ".claude/settings.local.json", Text: text, Tokens: tokens}
}
