// Package agent speaks to the coding agents: how each one calls a hook, what its
// hooks can do and how they are installed. An agent is one file, and one
// entry in [All].
package agent

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
	"handoff/internal/hook"
	"handoff/internal/project"
	"handoff/internal/safefile"
)

// Agent is one coding agent.
type Agent struct {
	hook.Client
	// Detached is set if it runs hooks and commands in a daemon, whose PATH may not be the user's.
	Detached bool

	// decode returns an event without a moment for a call that we have no part in.
	decode func(payload gjson.Result, env agents.Env) (hook.Event, error)
	encode func(hook.Event, hook.Answer) []byte

	signs     []string // other files of a project that show it is used
	installer installer
	inherits  bool                 // a linked worktree also gets the main one's local scope
	advice    func(Scope) []string // steps that only the user can take; may be nil

	autoAdvice string // what `init --auto` says of it
	// fork returns the arguments that answer standard input on a copy of a session; nil if the copy would be stored.
	fork func(id string) []string
	// MainHooks is set if a linked worktree runs the main one's hooks in place of its own.
	MainHooks bool
	// switchedOff returns the setting that keeps a file's hooks from running, and where it is. It may be nil.
	switchedOff func(at Place, hooks string) (setting, source string)

	// Both are nil if it has no such setting.
	compaction func(Place) Compaction
	compactAt  func(tokens int) Setting
}

// Place is a project on a machine.
type Place struct {
	Root string
	Main string // the main worktree, if Root is a linked one
	Env  agents.Env
	// Transcript is that of the session in question, if there is one.
	Transcript string
}

// PlaceIn returns where a project is.
func PlaceIn(p *project.Project) Place {
	at := Place{Root: p.Root, Env: p.Env}
	if main := p.MainRoot(); main != p.Root {
		at.Main = main
	}
	return at
}

// placeOf returns the project that holds a folder, for an agent that looks for settings up to the repository's root.
func placeOf(dir string, env agents.Env) Place {
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if safefile.Exists(filepath.Join(root, ".git")) {
			return Place{Root: root, Env: env}
		}
	}
	return Place{Root: dir, Env: env}
}

// All returns the agents.
func All() []Agent { return []Agent{claude(), codex(), gemini(), openCode(), copilot()} }

// Names returns the agents' names.
func Names() []string {
	var names []string
	for _, a := range All() {
		names = append(names, a.Name)
	}
	return names
}

// Named returns the agent with a name.
func Named(name string) (Agent, bool) {
	all := All()
	if i := slices.IndexFunc(all, func(a Agent) bool { return a.Name == name }); i >= 0 {
		return all[i], true
	}
	return Agent{}, false
}

// Sign returns the path of a file, folder or program which shows that the agent
// is in use, or "" if there is none.
func (a Agent) Sign(at Place) string {
	var paths []string
	for _, name := range append([]string{cmp.Or(a.Marker, a.Folder)}, a.signs...) {
		paths = append(paths, filepath.Join(at.Root, name))
	}
	for _, path := range append(paths, a.dir(at, User)) {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	if path, err := exec.LookPath(a.Name); err == nil {
		return path
	}
	return ""
}

// Compaction says when an agent compacts by itself.
type Compaction struct {
	Tokens int  // the size of the context then; 0 if it depends on the model, or if Off
	Off    bool // it never does
	// Setting is the setting in force, or else the one to use.
	Setting string
	// Source is the path of the file that holds the setting, "environment", or "" if it is not set.
	Source string
}

// Compaction reads the agent's own threshold from its settings and the environment.
func (a Agent) Compaction(at Place) Compaction {
	if a.compaction == nil {
		return Compaction{}
	}
	return a.compaction(at)
}

// Setting is a text to put into one of a project's files.
type Setting struct {
	File, Text string
	Tokens     int // the size of the context at which the agent then compacts
}

// CompactAt returns the setting that makes the agent compact at a size, or as
// near it as the agent allows. It is the inverse of [Agent.Compaction], and false if there is none.
func (a Agent) CompactAt(tokens int) (Setting, bool) {
	if a.compactAt == nil {
		return Setting{}, false
	}
	return a.compactAt(tokens), true
}
