package agent

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"handoff/internal/guard"
)

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// pathsIn returns a tool's path argument as an absolute path, or nothing if it has none.
func pathsIn(dir string, argument gjson.Result) []string {
	if argument.Str == "" {
		return nil
	}
	return []string{absolute(dir, argument.Str)}
}

// editOf returns an edit of the file that a tool's argument names, or nothing if it names none.
func editOf(dir string, argument gjson.Result, edit guard.Edit) (edits []guard.Edit) {
	for _, edit.Path = range pathsIn(dir, argument) {
		edits = append(edits, edit)
	}
	return edits
}

// shellCall returns a command that runs in workdir, if the tool names one.
func shellCall(tool string, command, workdir gjson.Result, dir string) guard.Call {
	call := guard.Call{Tool: tool, Command: command.Str}
	if workdir.Str != "" {
		call.Dir = absolute(dir, workdir.Str)
	}
	return call
}

// mcpTool spells a tool as Claude Code does, so that one guard serves every agent.
func mcpTool(server, tool string) string { return "mcp__" + mcpName(server) + "__" + mcpName(tool) }

func mcpName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
}
