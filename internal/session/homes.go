package session

import (
	"cmp"
	"path/filepath"
	"runtime"
)

// Env is where the agents keep their files.
type Env struct {
	Home   string
	Getenv func(string) string
}

// NewEnv returns the Env that the variables describe.
func NewEnv(getenv func(string) string) Env {
	if runtime.GOOS == "windows" {
		return Env{Home: cmp.Or(getenv("USERPROFILE"), getenv("HOME")), Getenv: getenv}
	}
	return Env{Home: getenv("HOME"), Getenv: getenv}
}

// ClaudeHome returns Claude Code's configuration folder.
func (e Env) ClaudeHome() string {
	return cmp.Or(e.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(e.Home, ".claude"))
}

// CodexHome returns Codex's configuration folder.
func (e Env) CodexHome() string {
	return cmp.Or(e.Getenv("CODEX_HOME"), filepath.Join(e.Home, ".codex"))
}

// GeminiHome returns Gemini CLI's configuration folder.
func (e Env) GeminiHome() string {
	return filepath.Join(cmp.Or(e.Getenv("GEMINI_CLI_HOME"), e.Home), ".gemini")
}

// OpenCodeHome returns OpenCode's configuration folder.
func (e Env) OpenCodeHome() string {
	return filepath.Join(cmp.Or(e.Getenv("XDG_CONFIG_HOME"), filepath.Join(e.Home, ".config")), "opencode")
}

// Caller returns the id of the session whose agent runs this process, or "".
// Where a subagent knows both, it is the root's, which has the user's words.
func (e Env) Caller() string {
	return cmp.Or(e.Getenv("HANDOFF_SESSION"), e.Getenv("CODEX_SESSION_ID"), e.Getenv("CODEX_THREAD_ID"), e.Getenv("CLAUDE_CODE_SESSION_ID"))
}
