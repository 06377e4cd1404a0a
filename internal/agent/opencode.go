package agent

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
	"handoff/internal/guard"
	"handoff/internal/hook"
	"handoff/templates"
)

func openCode() Agent {
	return Agent{
		Client: hook.Client{Agent: agents.OpenCode, Announces: true, SummaryFirst: true, Forgets: true},
		decode: decodeOpenCode, encode: openCodeEvents().encode,

		signs:     []string{"opencode.json", "opencode.jsonc"},
		installer: plugin{source: templates.OpenCodePlugin(), hooks: openCodeEvents()},
		advice: func(Scope) []string {
			return []string{"OpenCode loads plugins when it starts, so restart it if it is running"}
		},
		compaction: func(at Place) Compaction { return openCodeCompaction(at, gjson.Result{}) },
		compactAt:  openCodeCompactAt,
		autoAdvice: "--auto cannot work in a plain `opencode run`, which exits before the turn for the notes",
	}
}

// openCodeEvents are what our plugin sends. Copies of it are committed to
// projects, so every payload in docs/agents.md must be understood for good.
func openCodeEvents() commandHooks {
	return commandHooks{agent: "opencode", events: []registration{
		{name: "SessionStart", moment: hook.Start},
		{name: "SubagentStart", moment: hook.Subagent},
		{name: "PreCompact", moment: hook.Compacting},
		{name: "UserPromptSubmit", moment: hook.Prompt},
		{name: "PreToolUse", moment: hook.Tool},
		{name: "Stop", moment: hook.TurnEnd},
	}}
}

func decodeOpenCode(payload gjson.Result, env agents.Env) (hook.Event, error) {
	e, err := openCodeEvents().decode(payload)
	limit := payload.Get("model_limit")
	e.Window = int(limit.Get("context").Int())
	switch e.Moment {
	case hook.Prompt, hook.TurnEnd:
		e.Threshold = openCodeCompaction(placeOf(e.Dir, env), limit).Tokens
	case hook.Tool:
		e.Call = openCodeCall(payload.Get("tool_name").Str, payload.Get("tool_input"), e.Dir, payload.Get("mcp_servers").Array())
	}
	return e, err
}

func openCodeCall(tool string, input gjson.Result, dir string, servers []gjson.Result) guard.Call {
	call, file := guard.Call{Tool: tool}, input.Get("filePath")
	switch tool {
	case "bash":
		call = shellCall(tool, input.Get("command"), input.Get("workdir"), dir)
	case "read":
		call.Reads = pathsIn(dir, file)
	case "grep":
		call.Reads = pathsIn(dir, input.Get("path"))
	case "write":
		call.Edits = editOf(dir, file, guard.Edit{Content: new(input.Get("content").Str)})
	case "edit":
		change := guard.Change{Old: input.Get("oldString").Str, New: input.Get("newString").Str, All: input.Get("replaceAll").Bool()}
		edit := guard.Edit{Changes: []guard.Change{change}}
		if change.Old == "" { // it then writes the whole file
			edit = guard.Edit{Content: &change.New}
		}
		call.Edits = editOf(dir, file, edit)
	case "apply_patch":
		call.Edits = patchEdits(input.Get("patchText").Str, dir)
	default:
		call.Tool = openCodeToolName(tool, servers)
	}
	return call
}

// openCodeToolName takes SERVER_TOOL apart. Both may hold underscores, so the longest server that fits wins.
func openCodeToolName(tool string, servers []gjson.Result) string {
	name, longest := tool, 0
	for _, server := range servers {
		if rest, ok := strings.CutPrefix(tool, mcpName(server.Str)+"_"); ok && len(server.Str) > longest {
			name, longest = mcpTool(server.Str, rest), len(server.Str)
		}
	}
	return name
}

// openCodeCompaction works out the threshold for a model's limits; without them, for the model in the settings.
func openCodeCompaction(at Place, limit gjson.Result) Compaction {
	const offVariable, offSetting, reservedSetting = "OPENCODE_DISABLE_AUTOCOMPACT", "compaction.auto", "compaction.reserved"
	if value := strings.ToLower(at.Env.Getenv(offVariable)); value == "1" || value == "true" {
		return Compaction{Off: true, Setting: offVariable, Source: "environment"}
	}
	var paths []string
	for _, dir := range []string{openCode().dir(at, Project), at.Root, openCode().dir(at, User)} {
		if dir != "" {
			paths = append(paths, filepath.Join(dir, "opencode.jsonc"), filepath.Join(dir, "opencode.json"))
		}
	}
	files := readJSON(paths, true)
	if auto, source := files.get(offSetting); auto.Type == gjson.False {
		return Compaction{Off: true, Setting: offSetting, Source: source}
	}

	c := Compaction{Setting: "provider.PROVIDER.models.MODEL.limit"}
	if model, _ := files.get("model"); !limit.Exists() && strings.Contains(model.Str, "/") {
		provider, id, _ := strings.Cut(model.Str, "/")
		c.Setting = "provider." + provider + ".models." + id + ".limit"
		limit, c.Source = files.get("provider." + gjson.Escape(provider) + ".models." + gjson.Escape(id) + ".limit")
	}
	output := min(cmp.Or(limit.Get("output").Int(), openCodeMostOutput), openCodeMostOutput)
	tokens := limit.Get("context").Int() - output
	if input := limit.Get("input").Int(); input > 0 {
		tokens = input - min(output, openCodeMostReserved)
		if reserved, source := files.get(reservedSetting); reserved.Exists() {
			tokens, c.Setting, c.Source = input-reserved.Int(), reservedSetting, source
		}
	}
	c.Tokens = int(max(tokens, 0))
	return c
}

const openCodeMostOutput, openCodeMostReserved = 32_000, 20_000

func openCodeCompactAt(tokens int) Setting {
	text := fmt.Sprintf(`"limit": {"context": %d, "input": %d, "output": %d}`,
		tokens+openCodeMostOutput, tokens+openCodeMostReserved, openCodeMostOutput)
	return Setting{File: "opencode.json", Text: text, Tokens: tokens}
}
