// Package agents is the table of coding agents: what each is called, and where
// it keeps its settings, its instructions and our hooks.
package agents

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
)

// Agent is one row of the table.
type Agent struct {
	Name   string // also that of its program
	Title  string // as its makers write it
	Folder string // its folder in a project
	// Marker is the file that shows a project uses it, if other tools share that folder.
	Marker string
	// Hooks is the file, in that folder or in its home, that holds our hooks. LocalHooks is the one that is not shared.
	Hooks, LocalHooks string
	// Instructions is its usual instruction file.
	Instructions string
	loading      Loading
	// configure applies the settings of a project, or of its home, which are at the base or in its folder there.
	configure func(l *Loading, base, folder string)
	// sessionVariables tell a command which session runs it. A subagent's root comes first: it has the user's words.
	sessionVariables []string
	home             func(Env) string
}

// The agents.
var (
	Claude = Agent{
		Name: "claude", Title: "Claude Code", Folder: ".claude", Hooks: "settings.json", LocalHooks: "settings.local.json",
		Instructions: "CLAUDE.md", sessionVariables: []string{"CLAUDE_CODE_SESSION_ID"},
		loading: Loading{
			Choices: [][]string{{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"}, {"AGENTS.md"}}, HidesBelow: true,
			Global: []string{"CLAUDE.md"}, Rules: ".claude/rules", RuleEnding: ".md", ImportDepth: 4,
		},
		home: func(e Env) string { return cmp.Or(e.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(e.Home, ".claude")) },
	}
	Codex = Agent{
		Name: "codex", Title: "Codex", Folder: ".codex", Hooks: "hooks.json", LocalHooks: "hooks.json",
		Instructions: "AGENTS.md", sessionVariables: []string{"CODEX_SESSION_ID", "CODEX_THREAD_ID"}, configure: configureCodex,
		loading: Loading{Choices: [][]string{{"AGENTS.override.md"}, {"AGENTS.md"}}, Global: []string{"AGENTS.override.md", "AGENTS.md"}, MaxBytes: 32 << 10},
		home:    func(e Env) string { return cmp.Or(e.Getenv("CODEX_HOME"), filepath.Join(e.Home, ".codex")) },
	}
	Gemini = Agent{
		Name: "gemini", Title: "Gemini CLI", Folder: ".gemini", Hooks: "settings.json", LocalHooks: "settings.json",
		Instructions: "GEMINI.md", configure: configureGemini,
		loading: Loading{Choices: [][]string{{"GEMINI.md"}}, Global: []string{"GEMINI.md"}, ImportDepth: 5},
		home:    func(e Env) string { return filepath.Join(cmp.Or(e.Getenv("GEMINI_CLI_HOME"), e.Home), ".gemini") },
	}
	OpenCode = Agent{
		Name: "opencode", Title: "OpenCode", Folder: ".opencode", Hooks: "plugins/handoff.js", LocalHooks: "plugins/handoff.js",
		Instructions: "AGENTS.md", configure: configureOpenCode,
		loading: Loading{Choices: [][]string{{"AGENTS.md"}, {"CLAUDE.md"}}, HidesBelow: true, Global: []string{"AGENTS.md"}},
		home: func(e Env) string {
			return filepath.Join(cmp.Or(e.Getenv("XDG_CONFIG_HOME"), filepath.Join(e.Home, ".config")), "opencode")
		},
	}
	Copilot = Agent{
		Name: "copilot", Title: "Copilot CLI", Folder: ".github", Hooks: "hooks/handoff.json", LocalHooks: "hooks/handoff.json",
		Instructions: "AGENTS.md", Marker: ".github/copilot-instructions.md", sessionVariables: []string{"COPILOT_AGENT_SESSION_ID"},
		loading: Loading{
			Choices: [][]string{{"AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"}},
			Global:  []string{"copilot-instructions.md"}, Rules: ".github/instructions", RuleEnding: ".instructions.md", ImportDepth: 4,
		},
		home: func(e Env) string { return cmp.Or(e.Getenv("COPILOT_HOME"), filepath.Join(e.Home, ".copilot")) },
	}
	Cursor = Agent{
		Name: "cursor", Title: "Cursor",
		loading: Loading{Choices: [][]string{{"AGENTS.md", ".cursorrules"}}, Rules: ".cursor/rules", RuleEnding: ".mdc"},
	}
)

// All returns the table.
func All() []Agent { return []Agent{Claude, Codex, Gemini, OpenCode, Copilot} }

// Named returns the row with a name. An unknown agent has only its name, as its title too.
func Named(name string) Agent {
	for _, a := range All() {
		if a.Name == name {
			return a
		}
	}
	return Agent{Name: name, Title: name}
}

// Home returns the agent's folder for all projects.
func (a Agent) Home(env Env) string { return a.home(env) }

// ClaudePlugin is our plugin in Claude Code's settings: its name, at its marketplace's.
const ClaudePlugin = "handoff@handoff"

// Env is the user's environment, which says where the agents keep their files.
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

// Caller returns the id of the session whose agent runs this process, or "".
func (e Env) Caller() string {
	id := e.Getenv("HANDOFF_SESSION")
	for _, variable := range slices.Concat(Codex.sessionVariables, Claude.sessionVariables, Copilot.sessionVariables) {
		id = cmp.Or(id, e.Getenv(variable))
	}
	return id
}
