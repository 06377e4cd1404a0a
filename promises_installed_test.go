package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"handoff/templates"
)

// trialOf returns the test of a promised line that calls us from another program's file, or nil for
// any other line. Such a line need not be the one that is installed today; it must keep working.
func trialOf(promise string) func(example) {
	if line, ok := strings.CutPrefix(promise, "pre-commit-framework entry: "); ok {
		return func(e example) {
			e.expect("echo '# Handoff' > HANDOFF.md; git add -A; "+line+" >&2; echo status $?", "status 1")
		}
	}
	if line, ok := strings.CutPrefix(promise, "installed pre-commit: "); ok && strings.Contains(line, "handoff lint") {
		return func(e example) { e.tryGitHook(line) }
	}
	if m := regexp.MustCompile(`^installed (\.\w+/\S+) (\w+): (.+? hook (\w+).*)`).FindStringSubmatch(promise); m != nil {
		return func(e example) { e.tryAgentHook(m[1], m[4], m[2], m[3]) }
	}
	return nil
}

func (e example) expect(command, want string) {
	e.t.Helper()
	if out := e.run(command); !strings.Contains(out, want) {
		e.t.Errorf("a released line must keep working (docs/compatibility.md); `%s` lacks %q:\n%s", command, want, out)
	}
}

func (e example) write(name, text string) {
	e.t.Helper()
	if err := os.WriteFile(filepath.Join(e.dir, name), []byte(text), 0o755); err != nil {
		e.t.Fatal(err)
	}
}

func (e example) tryGitHook(line string) {
	const hook = ".git/hooks/pre-commit"
	template := strings.Split(templates.PreCommit(), "\n")
	fresh := template[0] + "\n" + template[1] + "\n" + line + "\n"
	e.run("mkdir -p .git/hooks; echo '# Handoff' > HANDOFF.md; git add -A")
	// As a hook of its own, as one that calls an earlier hook, and in the user's script.
	for script, left := range map[string]string{fresh: "", fresh + template[3] + "\n": "", "#!/bin/sh\n" + line + "\ntrue\n": "#!/bin/sh\ntrue\n"} {
		e.write(hook, script)
		e.expect("git commit -qm 'Hand off'; echo status $?", "status 1")
		e.expect("handoff status", "Pre-commit hook installed")
		e.expect("handoff init; echo checks $(grep -c 'handoff lint' "+hook+")", "checks 1\n")
		e.expect("handoff init --remove; printf '<'; cat "+hook+" 2>/dev/null; printf '>'", "<"+left+">")
	}
}

func (e example) tryAgentHook(file, agent, event, line string) {
	install := "handoff init --scope project --agent " + agent
	commands := func() gjson.Result {
		return gjson.Get(readPage(e.t, filepath.Join(e.dir, file)), "hooks."+event+".#.hooks.#.command|@flatten")
	}
	e.run(install)
	e.write(file, strings.ReplaceAll(readPage(e.t, filepath.Join(e.dir, file)), commands().Get("0").Raw, string(gjson.AppendJSONString(nil, line))))
	e.run(`printf '{"hook_event_name":"` + event + `","session_id":"one","cwd":"%s"}' "$PWD" | (` + line + "\n)")
	status := gjson.Get(e.run("handoff status --format json"), `agents.#(name=="`+agent+`")`)
	if !status.Get("installed").Bool() || len(status.Get("fired").Map()) == 0 {
		e.t.Errorf("status does not see the line, or that it ran: %s", status.Raw)
	}
	if e.run(install); len(commands().Array()) != 1 {
		e.t.Errorf("init left these hooks: %s", commands().Raw)
	}
	e.expect("handoff init --remove; echo left $(grep -s 'hook "+agent+"' "+file+")", "left\n")
}
