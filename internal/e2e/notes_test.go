package e2e

import (
	"bufio"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

const (
	reason = "Round once at the end, because rounding each line lost 3 cents."
	notes  = "## Decisions\n- " + reason + "\n"
	piped  = " <<'END_OF_NOTES'\n" + notes + "END_OF_NOTES"
)

// grantNothing takes back what the other tests allow, so that the client asks or confines as it does for a new user.
func (w *world) grantNothing() {
	turn := w.turn
	w.turn = func(prompt string, resume bool) []string {
		return slices.DeleteFunc(turn(prompt, resume), func(arg string) bool {
			return arg == "--allowedTools" || strings.HasPrefix(arg, "Bash,") || arg == "--yolo"
		})
	}
	if settings := filepath.Join(w.home, ".codex", "config.toml"); w.name == "codex" {
		w.write(settings, strings.Replace(w.read(settings), "danger-full-access", "workspace-write", 1))
	}
}

// read returns "" for a missing file; a relative path starts at the repository.
func (w *world) read(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(w.dir, path)
	}
	content, _ := os.ReadFile(path)
	return string(content)
}

func TestClaudeRunsTheSkillsUnasked(t *testing.T) {
	const asks = "requires approval"
	w := claudeWorld(t)
	w.grantNothing()
	w.write("CLAUDE.md", "## Rails\n- Keep the ledger tidy.\n")
	w.install()
	wantNoText(t, "from /handoff", w.sees("/handoff", w.shell("handoff new --notes -"+piped)), asks)
	wantText(t, "in the handoff", w.read("HANDOFF.md"), reason)
	wantNoText(t, "from /rails", w.sees("/rails", w.shell("handoff rails list --unguarded"), w.shell("handoff rails guard ledger --ask 'make ledger'"),
		w.shell("handoff rails check 'make ledger'"), w.shell("handoff rails replay")), asks)
	wantText(t, "in the rails", w.read("CLAUDE.md"), "[ask `make ledger`]")
	wantText(t, "for a reset", w.sees("/handoff", w.shell("handoff new --notes - --reset"+piped)), asks)
}

// nearlyFull is past the nudge that fillsAt sets, and short of every client's own threshold.
const nearlyFull, fillsAt = 70_000, "nudge: 60000\n"

func (w *world) addToTurns(args ...string) {
	turn := w.turn
	w.turn = func(prompt string, resume bool) []string { return append(turn(prompt, resume), args...) }
}

// keepServing starts OpenCode as its terminal interface does: with a server that outlasts a turn.
func (w *world) keepServing() {
	cmd := exec.CommandContext(w.t.Context(), w.program, "serve", "--hostname", "127.0.0.1", "--port", "0")
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.dir, w.env, 5*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	out, err := cmd.StdoutPipe()
	must(w.t, err)
	must(w.t, cmd.Start())
	w.t.Cleanup(func() { _ = cmd.Wait() }) // it ends by the signal
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if _, url, ok := strings.Cut(lines.Text(), "listening on "); ok {
			w.addToTurns("--attach", url)
			return
		}
	}
	w.t.Fatal("the server did not start")
}

// awaitOutcome waits until the script is played and the hook has told what came of its request.
// OpenCode gets that far only after its command has ended.
func (w *world) awaitOutcome() exchange {
	for range 600 {
		w.mu.Lock()
		left, requests := len(w.script), w.requests
		w.mu.Unlock()
		if open, _ := filepath.Glob(filepath.Join(w.dir, ".git/handoff/sessions/*/awaited.json")); left+len(open) == 0 {
			return requests
		}
		time.Sleep(100 * time.Millisecond)
	}
	w.t.Fatalf("the turn for the notes did not end:\n%s", w.output)
	return nil
}

func TestNotesAreWrittenUnasked(t *testing.T) {
	const request, prompt = "save your notes now", "Tidy the invoice module."
	eachClient(t, func(t *testing.T, w *world) {
		w.write(".handoff.yaml", fillsAt)
		w.install("--auto")
		program := "handoff"
		switch w.name {
		case "claude":
			w.addToTurns("--output-format", "stream-json", "--verbose")
		case "codex":
			program = "'" + filepath.Join(binDir, program) + "'"
		case "opencode":
			w.keepServing()
		}
		if w.name != "gemini" && w.name != "copilot" { // they cannot be spared their prompt
			w.grantNothing()
		}
		wantNoText(t, "under the threshold", w.sees("Hello."), request)

		step, command := w.shell("true"), program+" new --notes -"
		write := w.shell(command + piped)
		step.tokens, write.tokens = nearlyFull, nearlyFull
		w.say(prompt, step, reply{text: "Tidied.", tokens: nearlyFull}, write, reply{text: "Saved.", tokens: nearlyFull})
		seen := w.awaitOutcome().last(t, working)
		wantText(t, "past the threshold", seen, request)
		wantText(t, "past the threshold", seen, "\n"+command+" ")
		wantText(t, "in the handoff", w.read("HANDOFF.md"), reason)
		if w.name == "claude" && !strings.Contains(w.output, "/clear is safe") { // the others show no notice when headless
			t.Errorf("the user is not told:\n%s", w.output)
		}
		if n := strings.Count(w.sees("Thanks.", reply{text: "Welcome.", tokens: nearlyFull}), request); n > 1 {
			t.Errorf("the model was asked %d times", n)
		}
		typed := w.run(filepath.Join(binDir, "handoff"), "recall")
		wantText(t, "as typed", typed, prompt)
		wantNoText(t, "as typed", typed, "notes")

		w.started = false
		wantText(t, "in the next session", w.sees("Carry on."), reason)
	})
}

func TestAskingTheAgentLeavesItsSessionAlone(t *testing.T) {
	for _, c := range []client{claude(), codex()} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, c)
			w.install()
			w.say(rule)
			must(t, os.Symlink(w.program, filepath.Join(filepath.Dir(w.home), "tools", c.name)))
			transcripts := func() (all string) {
				must(t, filepath.WalkDir(w.home, func(path string, _ fs.DirEntry, err error) error {
					if strings.HasSuffix(path, ".jsonl") {
						all += path + "\n" + w.read(path)
					}
					return err
				}))
				return all
			}
			fired := func() string {
				return gjson.Get(w.run(filepath.Join(binDir, "handoff"), "status", "--format", "json"), "agents.#.fired").Raw
			}
			before, hooks := transcripts(), fired()
			w.answers(notes)
			asked := w.during(nil, func() { w.handoff("new", "--ask-agent") })
			if len(asked) != 1 {
				t.Fatalf("it took %d model calls", len(asked))
			}
			wantText(t, "on the fork", asked[0].text, rule)
			wantText(t, "on the fork", asked[0].text, "## Dead ends")
			if slices.Contains(asked[0].tools, w.shell("").tool) {
				t.Errorf("the fork has a shell: %q", asked[0].tools)
			}
			wantText(t, "in the handoff", w.read("HANDOFF.md"), reason)
			if !strings.Contains(before, rule) || transcripts() != before {
				t.Error("the transcripts have changed")
			}
			if after := fired(); after != hooks {
				t.Errorf("a hook ran: %s became %s", hooks, after)
			}
		})
	}
}
