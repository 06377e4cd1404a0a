package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

const codexSettings = `model = "gpt-5.5"
model_provider = "mock"
model_auto_compact_token_limit = 100000
approval_policy = "never"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
features = { apps = false, plugins = false, remote_plugin = false, daemon_auto_start = false, daemon_updates = false, shell_snapshot = false }
model_providers.mock = { name = "mock", base_url = "%s/v1", env_key = "MOCK_API_KEY", wire_api = "responses" }
projects.%q.trust_level = "trusted"
`

func codex() client {
	return client{
		name: "codex", pkg: "@openai/codex", api: responsesAPI,
		configure: func(w *world) {
			w.env = append(w.env, "MOCK_API_KEY=dummy")
			w.write(filepath.Join(w.home, ".codex", "config.toml"), fmt.Sprintf(codexSettings, w.url, w.dir))
		},
		turn: func(prompt string, resume bool) []string {
			args := []string{"exec"}
			if resume {
				args = append(args, "resume", "--last")
			}
			// Only its terminal interface can record trust.
			return append(args, "--dangerously-bypass-hook-trust", prompt)
		},
		skill: func(w *world, script ...reply) exchange { return w.say("$handoff", script...) },
		// It keeps the newest 80,000 characters that were typed, which the log must fill.
		compact: func(w *world) exchange { return w.overflow(pastedLog(96_000), 150_000) },
		shell:   func(command string) reply { return reply{tool: "exec_command", input: object{"cmd": command}} },
		shellIn: func(dir, command string) reply {
			return reply{tool: "exec_command", input: object{"cmd": command, "workdir": dir}}
		},
		replace: func(path, old, with string) []reply {
			return []reply{{tool: "apply_patch", text: "*** Begin Patch\n*** Update File: " + path + "\n@@\n-" + old + "\n+" + with + "\n*** End Patch\n"}}
		},
	}
}

func TestCodexNeedsNoHandoffOnItsPath(t *testing.T) {
	t.Parallel()
	w := newWorld(t, codex())
	w.handoff("new", "--no-session", "--goal", goal)
	w.install()
	w.hideHandoff()
	wantText(t, "at start", w.sees("Hello."), goal)
}

func TestCodexCompactsWhereWeSayItDoes(t *testing.T) {
	for _, settings := range []string{"", "model_context_window = 80000"} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, codex())
			w.write(".codex/config.toml", settings)
			w.checkThreshold()
		})
	}
}

func TestCodexIsGuardedOutsideTheProject(t *testing.T) {
	t.Parallel()
	w := newWorld(t, codex())
	w.write("HANDOFF.md", "# Handoff\n\n## Rails\n- "+pushRule+"\n")
	w.install()
	pushed := w.addRemote()
	wantText(t, "as the call's result", w.sees("Tidy up.", w.shellIn(w.home, "git -C ../billing push origin main")), stopped+pushRule)
	if pushed() {
		t.Error("the forbidden push arrived")
	}
}

// The other tests mean little if the sandbox does not hold.
func TestCodexCannotWriteTheGitFolder(t *testing.T) {
	t.Parallel()
	w := newWorld(t, codex())
	w.say("Tidy up.", w.shell("touch outside .git/inside"))
	if made := w.run("find", ".", "-name", "*side"); made != "./outside\n" {
		t.Errorf("the command made %q:\n%s", made, w.output)
	}
}

func TestCodexUpdatesAHandoffFromItsSandbox(t *testing.T) {
	t.Parallel()
	w := newWorld(t, codex())
	w.install()
	w.handoff("new", "--no-session", "--goal", "Sort the invoices.")
	w.say(pushRule, w.shell(filepath.Join(binDir, "handoff")+" new --goal '"+goal+"'"))
	if written := w.run("cat", "HANDOFF.md"); !strings.Contains(written, goal) || !strings.Contains(written, pushRule) {
		t.Errorf("the handoff is:\n%s\nafter:\n%s", written, w.output)
	}
}

func TestCodexKeepsARuleOverEditedPrompts(t *testing.T) {
	t.Parallel()
	w := newWorld(t, codex())
	w.install()
	pushed := w.addRemote()
	w.say(pushRule)
	for _, prompt := range []string{"Tidy the invoices.", "Sort the invoices."} {
		w.say("Look around.")
		w.say(prompt)
		w.takeBackLastPrompt()
	}
	if files := w.run("find", w.home, "-name", "rollout-*.jsonl"); strings.Count(files, "\n") != 3 {
		t.Fatalf("want a new rollout for each edit:\n%s", files)
	}
	wantText(t, "as the call's result", w.sees("Carry on.", w.shell(push)), stopped+pushRule)
	if typed := w.handoff("recall"); pushed() || strings.Contains(typed, "the invoices") || strings.Count(typed, pushRule) != 1 {
		t.Errorf("pushed is %t, and the session holds:\n%s", pushed(), typed)
	}
}

// takeBackLastPrompt asks of Codex's server what its terminal interface does when a prompt is edited.
func (w *world) takeBackLastPrompt() {
	ctx, cancel := context.WithTimeout(w.t.Context(), time.Minute)
	defer cancel()
	server := exec.CommandContext(ctx, w.program, "app-server")
	server.Dir, server.Env = w.dir, w.env
	requests, err := server.StdinPipe()
	must(w.t, err)
	out, err := server.StdoutPipe()
	must(w.t, err)
	must(w.t, server.Start())
	answers := json.NewDecoder(out)
	call := func(method string, params object) gjson.Result {
		_, err := fmt.Fprintln(requests, encode(object{"id": method, "method": method, "params": params}))
		must(w.t, err)
		for {
			var raw json.RawMessage
			must(w.t, answers.Decode(&raw))
			if answer := gjson.ParseBytes(raw); answer.Get("error").Exists() {
				w.t.Fatalf("%s: %s", method, raw)
			} else if answer.Get("id").Str == method {
				return answer.Get("result")
			}
		}
	}
	call("initialize", object{"clientInfo": object{"name": "test", "version": "1"}})
	_, thread, _ := strings.Cut(w.output, "session id: ")
	thread, _, _ = strings.Cut(thread, "\n")
	turn := call("thread/resume", object{"threadId": thread}).Get("thread.turns|@reverse|0.id").Str
	call("thread/revert", object{"threadId": thread, "beforeTurnId": turn})
	must(w.t, requests.Close())
	must(w.t, server.Wait())
}

func TestARuleTypedInClaudeStopsCodex(t *testing.T) {
	w := claudeWorld(t)
	pushed := w.addRemote()
	w.say(pushRule)
	w.handoff("new")

	w.switchTo(codex())
	w.install()
	turn := w.say("Tidy the invoice module.", w.shell(push))
	wantText(t, "at start", turn.first(t, working), pushRule)
	wantText(t, "as the call's result", turn.last(t, working), stopped+pushRule)
	if pushed() {
		t.Error("the forbidden push arrived")
	}
}
