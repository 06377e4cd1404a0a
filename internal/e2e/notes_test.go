package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
