package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

func claude() client {
	return client{
		name: "claude", pkg: "@anthropic-ai/claude-code", api: messagesAPI, instructs: true,
		configure: func(w *world) {
			w.env = append(w.env, "ANTHROPIC_BASE_URL="+w.url, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CONFIG_DIR="+filepath.Join(w.home, ".claude"),
				"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
		},
		turn: func(prompt string, resume bool) []string {
			args := []string{"-p", prompt, "--permission-mode", "default", "--allowedTools", "Bash,Read,Edit"}
			if resume {
				args = append(args, "--continue")
			}
			return args
		},
		skill:   func(w *world, script ...reply) exchange { return w.say("/handoff", script...) },
		compact: func(w *world) exchange { return w.say("/compact") },
		shell:   func(command string) reply { return reply{tool: "Bash", input: object{"command": command}} },
		replace: func(path, old, with string) []reply {
			return []reply{{tool: "Read", input: object{"file_path": path}}, {tool: "Edit", input: object{"file_path": path, "old_string": old, "new_string": with}}}
		},
	}
}

func claudeWorld(t *testing.T) *world {
	t.Parallel()
	return newWorld(t, claude())
}

func TestClaudeCompactsInTheMiddleOfATurn(t *testing.T) {
	w := claudeWorld(t)
	w.env = append(w.env, "CLAUDE_CODE_AUTO_COMPACT_WINDOW=200000")
	w.install()
	w.say(rule)
	full := w.shell("true")
	full.tokens = 185_000
	turn := w.say("Tidy the invoice module.", w.shell("true"), full)
	wantText(t, "after the compaction", turn.last(t, working), w.summary)
	wantText(t, "after the compaction", turn.last(t, working), rule)
}

func TestClaudeCompactsWhereWeSayItDoes(t *testing.T) {
	for _, settings := range []string{
		`{"autoCompactWindow":150000}`,
		`{"env":{"CLAUDE_CODE_AUTO_COMPACT_WINDOW":"300000"}}`,
		`{"autoCompactWindow":200000,"env":{"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE":"50"}}`,
	} {
		t.Run("", func(t *testing.T) {
			w := claudeWorld(t)
			w.write(".claude/settings.local.json", settings)
			w.say("Hello.")
			w.checkThreshold()
		})
	}
}

func TestClaudeCompactsWhereItsCommandSays(t *testing.T) {
	w := claudeWorld(t)
	w.say("/autocompact 150k")
	w.say("Hello.")
	w.checkThreshold()
}

func TestClaudeTakesItsSessionIntoAWorktree(t *testing.T) {
	w := claudeWorld(t)
	w.install()
	pushed := w.addRemote()
	wantText(t, "as the call's result", w.sees(pushRule, reply{tool: "EnterWorktree", input: object{"name": "tax"}}, w.shell(push)), stopped+pushRule)
	w.dir = filepath.Join(w.dir, ".claude", "worktrees", "tax")
	if draft := w.handoff("new", "--dry-run"); pushed() || !strings.Contains(draft, pushRule) {
		t.Errorf("pushed is %t, and the worktree's handoff is:\n%s", pushed(), draft)
	}
}

func TestClaudeSubagentGetsTheRule(t *testing.T) {
	const task = "Count the invoices."
	w := claudeWorld(t)
	w.install()
	w.say(rule)
	for _, r := range w.say("Delegate it.", reply{tool: "Agent", input: object{"description": "Count", "prompt": task, "subagent_type": "general-purpose"}}) {
		if r.purpose == working && strings.Contains(r.text, task) && !strings.Contains(r.text, "Delegate it.") {
			wantText(t, "in the subagent", r.text, rule)
			return
		}
	}
	t.Fatal("no subagent ran")
}

func TestClaudeSubagentInItsOwnWorktreeIsBoundByAPrivateRail(t *testing.T) {
	const task, private = "Count the invoices.", "Never run `git tag`. [deny `git tag`]"
	w := claudeWorld(t)
	w.install()
	w.write("CLAUDE.local.md", "- "+private+"\n")
	delegate := reply{tool: "Agent", input: object{
		"description": "Count", "prompt": task, "subagent_type": "general-purpose", "isolation": "worktree", "run_in_background": false,
	}}
	var last string
	for _, r := range w.say("Delegate it.", delegate, w.shell("pwd"), w.shell("git tag counted")) {
		if r.purpose == working && strings.Contains(r.text, task) && !strings.Contains(r.text, "Delegate it.") {
			last = r.text
		}
	}
	wantText(t, "as the subagent's folder", last, filepath.Join(".claude", "worktrees"))
	wantText(t, "in the subagent", last, "in the main session.\n\n## Rails\n- "+private)
	wantText(t, "as the call's result", last, stopped+"Never run `git tag`.")
	if tags := w.run("git", "tag"); tags != "" {
		t.Errorf("the forbidden command ran: %s", tags)
	}
}

func TestClaudeWithoutTheBinarySeesNoError(t *testing.T) {
	w := claudeWorld(t)
	w.install("--scope", "project")
	w.hideHandoff()
	events := w.run(w.program, append(w.turn("Hello.", false), "--output-format", "stream-json", "--verbose", "--include-hook-events")...)
	responses := 0
	for line := range strings.Lines(events) {
		if strings.Contains(line, `"subtype":"hook_response"`) {
			if responses++; !strings.Contains(line, `"outcome":"success"`) || !strings.Contains(line, `"output":""`) {
				t.Errorf("a hook failed or spoke: %s", line)
			}
		}
	}
	if responses == 0 {
		t.Errorf("no hook ran:\n%s", events)
	}
}
