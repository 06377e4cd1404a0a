package agent

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
	"handoff/internal/guard"
	"handoff/internal/hook"
	"handoff/rails"
)

func copilot() Agent {
	return Agent{
		// Nothing fires after a compaction. It keeps some of the user's messages then, but drops those in the middle.
		Client: hook.Client{Agent: agents.Copilot, CanAsk: true},
		decode: decodeCopilot, encode: encodeCopilot,

		installer:  copilotHooks(),
		autoAdvice: "for --auto, Copilot CLI asks before it runs `handoff new`, until you allow that command",
		advice: func(scope Scope) []string {
			if scope == User {
				return nil
			}
			return []string{"Copilot CLI runs a project's hooks only in a folder that you have trusted: start `copilot` there and accept"}
		},
	}
}

// copilotHooks leaves out SessionStart, which runs at the same time as the first prompt's hook.
// Claude Code's hooks have these events too, and so can stand in.
func copilotHooks() commandHooks {
	const seconds = 30
	return commandHooks{agent: "copilot", windows: sameLine, events: []registration{
		{name: "UserPromptSubmit", moment: hook.Prompt, timeout: seconds},
		{name: "PreToolUse", moment: hook.Tool, timeout: seconds},
		{name: "Stop", moment: hook.TurnEnd, timeout: seconds},
	}}
}

// Borrows reports whether the agent runs hooks that were installed for another.
func (a Agent) Borrows(at Place) bool {
	return a.Name == agents.Copilot.Name && slices.ContainsFunc(claude().Installations(at), func(i Installation) bool {
		return i.Complete() && i.Scope != User && !i.Inherited
	})
}

// isFromCopilot needs the payload too, since a Claude Code that Copilot started inherits the variable.
func isFromCopilot(payload gjson.Result, env agents.Env) bool {
	return env.Getenv("COPILOT_CLI") != "" && payload.Get("timestamp").Exists()
}

// decodeBorrowed reads Copilot's call of a hook of Claude Code's, which gives way to Copilot's own.
func decodeBorrowed(payload gjson.Result, env agents.Env) (hook.Event, error) {
	e, err := decodeCopilot(payload, env)
	if slices.ContainsFunc(copilot().Installations(copilotPlace(e, env)), Installation.Complete) {
		return hook.Event{}, nil
	}
	e.Caller = agents.Copilot.Name
	return e, err
}

func copilotPlace(e hook.Event, env agents.Env) Place { return placeOf(cmp.Or(e.Launch, e.Dir), env) }

func decodeCopilot(payload gjson.Result, env agents.Env) (hook.Event, error) {
	if payload.Get("sessionId").Exists() {
		return hook.Event{}, nil // SubagentStart, whose payload names no event
	}
	e, err := copilotHooks().decode(payload)
	e.Launch, e.Sent = env.Getenv("COPILOT_PROJECT_DIR"), payload.Get("timestamp").Time()
	e.Session = cmp.Or(payload.Get("parent_agent_id").Str, e.Session)
	switch {
	case e.Moment == hook.Prompt && e.Subagent != "":
		e.Moment, e.Typed = hook.Subagent, ""
	case e.Moment == hook.Tool:
		e.Call = copilotCall(payload.Get("tool_name").Str, payload.Get("tool_input"), e.Dir)
		if strings.Contains(e.Call.Tool, "-") { // no built-in tool has one
			e.Call.Tool = copilotMCPTool(e.Call.Tool, copilotPlace(e, env))
		}
	}
	return e, err
}

// copilotCall reads a tool that has Claude Code's name and Copilot's own arguments.
func copilotCall(tool string, input gjson.Result, dir string) guard.Call {
	call, path := guard.Call{Tool: tool}, input.Get("path")
	switch tool {
	case "Bash":
		call.Command = input.Get("command").Str
	case "Read":
		call.Reads = pathsIn(dir, path)
	case "Grep":
		for _, path := range input.Get("paths").Array() {
			call.Reads = append(call.Reads, pathsIn(dir, path)...)
		}
	case "Write":
		call.Edits = editOf(dir, path, guard.Edit{Content: new(input.Get("file_text").Str)})
	case "Edit":
		change := guard.Change{Old: input.Get("old_str").Str, New: input.Get("new_str").Str}
		if call.Edits = editOf(dir, path, guard.Edit{Changes: []guard.Change{change}}); input.Type == gjson.String {
			call.Edits = patchEdits(input.Str, dir) // apply_patch goes by this name too
		}
	}
	return call
}

// copilotMCPTool takes SERVER-TOOL apart. Both may hold hyphens, so the longest configured server that fits wins.
func copilotMCPTool(tool string, at Place) string {
	configs := []string{filepath.Join(copilot().dir(at, User), "mcp-config.json"), filepath.Join(at.Root, ".mcp.json"), filepath.Join(at.Root, ".github", "mcp.json")}
	length := 0
	for _, file := range readJSON(configs, true) {
		for server := range file.json.Get("mcpServers").Map() {
			if strings.HasPrefix(tool, server+"-") {
				length = max(length, len(server))
			}
		}
	}
	length = cmp.Or(length, strings.LastIndexByte(tool, '-'))
	return mcpTool(tool[:length], tool[length+1:])
}

type copilotReply struct {
	Context  string         `json:"additionalContext,omitempty"`
	Decision rails.Decision `json:"permissionDecision,omitempty"`
	Reason   string         `json:"permissionDecisionReason,omitempty"`
}

// copilotProgress is a line before the reply, which is shown to the user alone.
type copilotProgress struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

func encodeCopilot(e hook.Event, answer hook.Answer) []byte {
	var out bytes.Buffer
	if answer.Notice != "" {
		out.Write(append(marshal(copilotProgress{"progress", answer.Notice}), '\n'))
	}
	s := newReply("", e, answer).Specific
	if r := (copilotReply{s.Context, s.Decision, s.Reason}); r != (copilotReply{}) {
		out.Write(append(marshal(r), '\n'))
	}
	if answer.Request != "" {
		out.Write(append(marshal(newReply("", hook.Event{}, hook.Answer{Request: answer.Request})), '\n'))
	}
	return out.Bytes()
}
