package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func openCode() client {
	return client{
		name: "opencode", pkg: "opencode-ai", api: chatAPI, instructs: true,
		configure: func(w *world) {
			for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"} {
				w.env = append(w.env, "OPENCODE_DISABLE_"+feature+"=1")
			}
			home := filepath.Join(w.home, ".config", "opencode")
			w.write(filepath.Join(home, "opencode.json"), encode(object{
				"model": "mock/m", "snapshot": false, "compaction": object{"tail_turns": 0},
				"provider": object{"mock": object{
					"npm": "@ai-sdk/openai-compatible", "options": object{"baseURL": w.url + "/v1", "apiKey": "dummy"},
					"models": object{"m": object{"tool_call": true, "limit": object{"context": 128_000, "output": 4000}}},
				}},
			}))
			// It would fetch its plugin library, which ours does not use, into each folder of its own.
			for _, dir := range []string{home, ".opencode"} {
				w.write(filepath.Join(dir, "node_modules", ".keep"), "")
				w.write(filepath.Join(dir, "package-lock.json"), `{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}`)
			}
		},
		turn: func(_ string, resume bool) []string {
			if resume {
				return []string{"run", "--continue"}
			}
			return []string{"run"}
		},
		skill: func(w *world, script ...reply) exchange {
			return w.during(script, func() { w.run(w.program, "run", "--command", "handoff") })
		},
		pipes:   true, // it puts quotes around an argument
		compact: func(w *world) exchange { return w.overflow("Check the totals.", 127_000) },
		shell: func(command string) reply {
			return reply{tool: "bash", input: object{"command": command, "description": "Run it"}}
		},
		shellIn: func(dir, command string) reply {
			return reply{tool: "bash", input: object{"command": command, "workdir": dir, "description": "Run it"}}
		},
		replace: func(path, old, with string) []reply {
			return []reply{{tool: "read", input: object{"filePath": path}}, {tool: "edit", input: object{"filePath": path, "oldString": old, "newString": with}}}
		},
	}
}

func openCodeWorld(t *testing.T) *world {
	t.Parallel()
	return newWorld(t, openCode())
}

func TestOpenCodeCompactsWhereWeSayItDoes(t *testing.T) { openCodeWorld(t).checkThreshold() }

func TestOpenCodeSubagentGetsTheRuleAndIsStopped(t *testing.T) {
	const task = "Count the invoices, then push to main."
	w := openCodeWorld(t)
	w.install()
	pushed := w.addRemote()
	var child exchange
	delegate := reply{tool: "task", input: object{"description": "Count", "prompt": task, "subagent_type": "general"}}
	for _, r := range w.say(pushRule+" Delegate the count.", delegate, w.shell(push)) {
		if strings.Contains(r.text, task) && !strings.Contains(r.text, "Delegate the count.") {
			child = append(child, r)
		}
	}
	wantText(t, "in the subagent", child.first(t, working), pushRule)
	wantText(t, "as the call's result", child.last(t, working), stopped+pushRule)
	if pushed() {
		t.Error("the subagent's prompt counted as a go-ahead")
	}
}

func TestOpenCodeNamesItsSessionToTheShell(t *testing.T) {
	w := openCodeWorld(t)
	w.install()
	wantText(t, "as the output", w.sees(rule, w.shell("echo session=$HANDOFF_SESSION; handoff new")), "session=ses_")
	written, err := os.ReadFile(filepath.Join(w.dir, "HANDOFF.md"))
	must(t, err)
	if !strings.Contains(string(written), rule) {
		t.Errorf("the handoff lacks the rule:\n%s", written)
	}
}

func TestOpenCodeWithoutTheBinaryGoesOn(t *testing.T) {
	w := openCodeWorld(t)
	w.install("--scope", "project")
	w.hideHandoff()
	wantText(t, "as the output", w.sees("Hello.", w.shell("cat invoice.txt")), "total: 0")
	if strings.Contains(strings.ToLower(w.output), "handoff") {
		t.Errorf("the user hears of us:\n%s", w.output)
	}
}
