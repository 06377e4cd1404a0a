package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestALinkedWorktreeHasTheHooksAndTheSkill(t *testing.T) {
	eachClient(t, func(t *testing.T, w *world) {
		// With a skill of the project's, Claude Code no longer looks in the main worktree.
		w.write("."+w.name+"/skills/review/SKILL.md", "---\nname: review\ndescription: Review.\n---\nReview it.\n")
		w.run("git", "add", ".")
		w.run("git", "commit", "-q", "-m", "Add a skill")
		w.run("git", "worktree", "add", "-q", "../tax")
		w.install()
		w.dir, w.env = filepath.Join(filepath.Dir(w.dir), "tax"), append(w.env, "GEMINI_CLI_TRUST_WORKSPACE=true")
		w.handoff("new", "--no-session", "--goal", goal)
		seen := w.skill(w).last(t, working)
		wantText(t, "at start", seen, goal)
		wantText(t, "from the skill", seen, "END_OF_NOTES")
		if !w.status().Get("working").Bool() {
			t.Errorf("status says %s", w.status())
		}
	})
}

func (w *world) status() gjson.Result {
	out := w.handoff("status", "--format", "json")
	return gjson.Get(out[strings.IndexByte(out, '{'):], `agents.#(name=="`+w.name+`")`)
}

func TestStatusKnowsWhenHooksAreOff(t *testing.T) {
	for _, test := range []struct {
		client
		file, setting string
	}{
		{claude(), ".claude/settings.json", `{"disableAllHooks":true}`},
		{codex(), ".codex/config.toml", "features.hooks = false"},
		{codex(), "../home/.codex/config.toml", `hooks.state."DIR/.codex/hooks.json:session_start:0:0".enabled = false`},
		{gemini(), ".gemini/settings.json", `{"hooksConfig":{"enabled":false}}`},
		{gemini(), ".gemini/settings.json", `{"hooksConfig":{"disabled":["handoff"]}}`},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, test.client)
			old, _ := os.ReadFile(filepath.Join(w.dir, test.file)) // most are new
			w.write(test.file, fmt.Sprint(string(old), strings.Replace(test.setting, "DIR", w.dir, 1)))
			w.handoff("new", "--no-session", "--goal", goal)
			w.install()
			wantNoText(t, "at start", w.sees("Hello."), goal)
			if !w.status().Get("off").Bool() {
				t.Errorf("status says %s", w.status())
			}
		})
	}
}
