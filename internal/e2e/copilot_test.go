package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func copilot() client {
	return client{
		name: "copilot", pkg: "@github/copilot", api: chatAPI, keepsFirst: 2,
		configure: func(w *world) {
			// The program unpacks itself into the cache, which all worlds can share.
			w.env = append(w.env, "COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL="+w.url+"/v1", "COPILOT_PROVIDER_API_KEY=dummy",
				"COPILOT_MODEL=mock", "COPILOT_PKG_CACHE_HOME="+filepath.Join(binDir, "copilot-cache"))
			w.write(filepath.Join(w.home, ".copilot", "config.json"), encode(object{"trustedFolders": []string{w.dir}}))
		},
		turn: func(prompt string, resume bool) []string {
			args := []string{"-p", prompt, "--allow-all-tools", "--allow-all-paths"}
			if resume {
				args = append(args, "--continue")
			}
			return args
		},
		skill: func(w *world, script ...reply) exchange {
			return w.say("/handoff", append([]reply{{tool: "skill", input: object{"skill": "handoff"}}}, script...)...)
		},
		// It keeps the latest of the user's messages, whose room the log must fill.
		compact: func(w *world) exchange {
			w.say(pastedLog(50_000))
			return w.say("/compact")
		},
		shell: func(command string) reply {
			return reply{tool: "bash", input: object{"command": command, "description": "Run it"}}
		},
		replace: func(path, old, with string) []reply {
			return []reply{{tool: "edit", input: object{"path": path, "old_str": old, "new_str": with}}}
		},
	}
}

func copilotWorld(t *testing.T) *world {
	t.Parallel()
	return newWorld(t, copilot())
}

func TestCopilotIsServedOnceWhoseverHooksItRuns(t *testing.T) {
	for _, installed := range []string{"copilot", "claude", "claude,copilot"} {
		t.Run(installed, func(t *testing.T) {
			const task = "Count the invoices."
			w := copilotWorld(t)
			w.handoff("new", "--no-session", "--goal", goal)
			w.handoff("init", "--agent", installed)
			pushed := w.addRemote()
			once := func(where, text, part string) {
				t.Helper()
				if n := strings.Count(text, part); n != 1 {
					t.Errorf("%s has %q %d times:\n%.2000s", where, part, n, text)
				}
			}
			once("the first request", w.sees(pushRule), goal)
			once("the screen", w.output, "kept the rail")

			delegate := reply{tool: "task", input: object{"agent_type": "general-purpose", "name": "count", "description": "Count", "prompt": task}}
			turn := w.say("Delegate it.", delegate, w.shell(push))
			own := slices.DeleteFunc(turn, func(r request) bool { return strings.Contains(r.text, "Delegate it.") })
			if len(own) != 2 {
				t.Fatalf("the subagent made %d requests, want one before its call and one after", len(own))
			}
			once("the subagent's first request", own[0].text, pushRule)
			once("the subagent's last request", own[1].text, stopped)
			if pushed() {
				t.Error("the forbidden push arrived")
			}
			status := w.run(filepath.Join(binDir, "handoff"), "status")
			once("the status", status, push)
			if strings.Contains(status, "fault") || strings.Contains(status, "no hooks") {
				t.Errorf("the status reports a problem:\n%s", status)
			}
		})
	}
}

func TestCopilotCompactsInTheMiddleOfATurn(t *testing.T) {
	w := copilotWorld(t)
	w.install()
	w.open()
	w.say(rule)
	full := w.shell("sleep 1")
	full.tokens = 125_000
	seen := w.sees(pastedLog(50_000), full, w.shell("sleep 1"), w.shell("true"))
	wantText(t, "after the compaction", seen, w.summary)
	wantText(t, "after the compaction", seen, rule)
}

func TestCopilotStopHooksAreNotTheUser(t *testing.T) {
	w := copilotWorld(t)
	w.install()
	var entries []object
	for _, reason := range []string{"Never skip the linter.", "Never skip the tests."} {
		line := `grep -q '"stop_hook_active": *true' || echo '` + encode(object{"decision": "block", "reason": reason}) + `'`
		entries = append(entries, object{"type": "command", "command": line})
	}
	w.write(".github/hooks/team.json", encode(object{"version": 1, "hooks": object{"Stop": entries}}))
	wantText(t, "from the stop hook", w.sees(rule), "Never skip the")
	w.handoff("new")
	written, err := os.ReadFile(filepath.Join(w.dir, "HANDOFF.md"))
	must(t, err)
	for _, text := range []string{w.output, string(written)} {
		if strings.Contains(text, "Never skip the") || !strings.Contains(text, rule) {
			t.Errorf("want the user's rule and not the hooks':\n%s", text)
		}
	}
}
