package agent

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
	"handoff/internal/hook"
	"handoff/internal/project"
)

// pluginVariable tells a call by the plugin from one by the settings. CLAUDE_PLUGIN_ROOT
// would not: a session that another plugin starts hands it down to all its hooks.
const pluginVariable = "HANDOFF_PLUGIN"

// PluginFiles returns what Claude Code's plugin shares with an installation, by the path in its folder.
func PluginFiles() map[string][]byte {
	const warning = "handoff: the plugin cannot find the handoff program, so it gives no brief and guards nothing. " +
		"Install the program on your PATH; see docs/install.md in its repository."
	type group struct {
		Matcher string      `json:"matcher,omitempty"`
		Hooks   []hookEntry `json:"hooks"`
	}
	h := claudeHooks()
	events := map[string][]group{}
	for _, r := range h.required() {
		entry := h.entry(r, OnPath)
		entry.Command = "export " + pluginVariable + "=1; " + strings.TrimSuffix(entry.Command, lineMark)
		events[r.name] = []group{{Hooks: []hookEntry{entry}}}
	}
	check := "cat >/dev/null; command -v " + OnPath + " >/dev/null || echo " + shellWord(string(marshal(reply{Notice: warning})))
	events[h.name(hook.Start)] = append(events[h.name(hook.Start)], group{"startup|resume", []hookEntry{{Type: "command", Command: check}}})

	hooks := new(document).layOut([]byte(`{"hooks":`+string(marshal(events))+"}"), "")
	files := map[string][]byte{"hooks/hooks.json": []byte(hooks + "\n")}
	for _, skill := range (Site{Agent: claude(), skills: "skills"}).Skills() {
		files[skill.Path] = []byte(unixLines(skill.text))
	}
	return files
}

// HasPlugin reports whether our plugin is installed and enabled for a project.
func (a Agent) HasPlugin(at Place) bool {
	if a.Name != agents.Claude.Name {
		return false
	}
	key := gjson.Escape(agents.ClaudePlugin)
	if enabled, _ := a.readSettings(at).get("enabledPlugins." + key); !enabled.Bool() {
		return false
	}
	// A project may enable one that this machine lacks, and someone else's may have the same name.
	copies, _ := readJSON([]string{filepath.Join(a.dir(at, User), "plugins", "installed_plugins.json")}, false).get("plugins." + key + ".#.installPath")
	return slices.ContainsFunc(copies.Array(), func(dir gjson.Result) bool {
		hooks, _ := readSmall(filepath.Join(dir.Str, "hooks", "hooks.json")) // the agent cannot read it either
		return bytes.Contains(hooks, []byte(pluginVariable))
	})
}

// IsDuplicate reports whether the plugin sent an event that a hook in the settings answers too.
func (a Agent) IsDuplicate(e hook.Event, env agents.Env) bool {
	h, ok := a.installer.(commandHooks)
	if !ok || a.Name != agents.Claude.Name || env.Getenv(pluginVariable) == "" {
		return false
	}
	// Started in a subfolder or a linked worktree, it reads only the local settings of the main root.
	at := Place{Root: cmp.Or(e.Launch, e.Dir), Env: env}
	if p, err := project.Locate(at.Root, env); err == nil && p.Repo != nil {
		at.Main = p.MainRoot()
	}
	if e.Moment == hook.Compacted {
		e.Moment = hook.Start
	}
	return slices.ContainsFunc(a.sites(at), func(s Site) bool {
		content, _ := readSmall(s.Hooks) // a file that cannot be read holds no hook
		doc, err := h.open(content)
		if err != nil {
			return false
		}
		site, ok := h.serving(doc, h.name(e.Moment))
		return ok && goneProgram([]byte(site.command.text())) == ""
	})
}
