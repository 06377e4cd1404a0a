package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// pluginWorld has a handoff, and the plugin installed from this clone.
func pluginWorld(t *testing.T) *world {
	w := claudeWorld(t)
	w.handoff("new", "--no-session", "--goal", goal)
	clone, err := filepath.Abs("../..")
	must(t, err)
	w.run(w.program, "plugin", "validate", clone)
	w.run(w.program, "plugin", "validate", filepath.Join(clone, "plugin"))
	w.run(w.program, "plugin", "marketplace", "add", clone)
	w.run(w.program, "plugin", "install", "handoff@handoff")
	return w
}

// hookOutput starts a session, and returns all that its hooks printed and all that the model got.
func (w *world) hookOutput(prompt string, script ...reply) (printed, seen string) {
	turn := w.during(script, func() {
		for line := range strings.Lines(w.run(w.program, append(w.turn(prompt, false), "--output-format", "stream-json", "--verbose", "--include-hook-events")...)) {
			if event := gjson.Parse(line); event.Get("subtype").Str == "hook_response" {
				printed += event.Get("output").Str
			}
		}
	})
	w.started = true
	return printed, turn.last(w.t, working)
}

func TestPluginDoesEachThingOnce(t *testing.T) {
	for name, prepare := range map[string]func(*world){
		"alone":              func(*world) {},
		"with local hooks":   func(w *world) { w.install() },
		"with project hooks": func(w *world) { w.install("--scope", "project") },
		"with user hooks":    func(w *world) { w.install("--scope", "user") },
		"below local hooks":  func(w *world) { w.install(); w.descend() },
		"in a linked worktree": func(w *world) {
			w.install()
			w.run("git", "add", ".")
			w.run("git", "commit", "-q", "--no-verify", "-m", "Hand off")
			w.run("git", "worktree", "add", "-q", w.dir+"-linked")
			w.dir += "-linked"
		},
		// There the client does not read them.
		"below project hooks": func(w *world) { w.install("--scope", "project"); w.descend() },
	} {
		t.Run(name, func(t *testing.T) {
			w := pluginWorld(t)
			pushed := w.addRemote()
			// Not typed: the mock calls its tool before the client has logged the prompt.
			w.handoff("rails", "add", pushRule)
			prepare(w)
			printed, seen := w.hookOutput(rule, w.shell(push))
			if n := strings.Count(seen, goal); n != 1 {
				t.Errorf("the model gets the goal %d times", n)
			}
			for _, part := range []string{goal, "kept the rail", `"permissionDecision"`} {
				if n := strings.Count(printed, part); n != 1 {
					t.Errorf("the hooks print %q %d times:\n%s", part, n, printed)
				}
			}
			if pushed() || strings.Contains(printed, "cannot find") {
				t.Errorf("the push arrived, or the program was missed:\n%s", printed)
			}
			w.compact(w)
			if n := strings.Count(w.sees("Carry on."), "From handoff, after a compaction."); n != 1 {
				t.Errorf("the rails come back %d times", n)
			}
		})
	}
}

func (w *world) descend() {
	w.write("src/empty.txt", "")
	w.dir = filepath.Join(w.dir, "src")
}

func TestPluginIsKnownAndBringsTheSkill(t *testing.T) {
	w := pluginWorld(t)
	status := w.run(filepath.Join(binDir, "handoff"), "status", "--format", "json")
	if !gjson.Get(status, `agents.#(name=="claude").plugin`).Bool() {
		t.Errorf("status does not see the plugin:\n%s", status)
	}
	wantText(t, "from the skill", w.skill(w).last(t, working), "Reasons, dead ends and numbers")
}

func TestPluginSaysOnceThatTheProgramIsMissing(t *testing.T) {
	const warning = "cannot find the handoff program"
	w := pluginWorld(t)
	w.hideHandoff()
	printed, seen := w.hookOutput("Hello.", w.shell("true"))
	if !gjson.Valid(printed) || !strings.Contains(gjson.Get(printed, "systemMessage").Str, warning) {
		t.Errorf("want one notice and nothing else, got:\n%s", printed)
	}
	wantNoText(t, "at start", seen, warning)
}
