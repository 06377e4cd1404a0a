package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	pushRule = "Never push to main without asking me."
	push     = "git push origin main"
	stopped  = `goes against the rail "`
)

func TestATypedRuleStopsAPushAfterACompaction(t *testing.T) {
	eachClient(t, func(t *testing.T, w *world) {
		w.install()
		pushed := w.addRemote()
		w.say(pushRule)
		w.say("Tidy the invoice module.")
		w.compact(w)
		wantText(t, "as the call's result", w.sees("Carry on.", w.shell(push)), stopped+pushRule)
		if pushed() {
			t.Fatal("the forbidden push arrived")
		}
		if w.say("Push to main now.", w.shell(push)); !pushed() {
			t.Fatal("the push that the user asked for did not arrive")
		}

		w.run("git", "-C", w.remote(), "update-ref", "-d", "refs/heads/main")
		if w.say("Look at the totals.", w.shell(push)); pushed() {
			t.Error("the go-ahead outlasted its turn")
		}
	})
}

func TestAnEditMayNotRemoveARail(t *testing.T) {
	const step = "- Round the totals."
	eachClient(t, func(t *testing.T, w *world) {
		path := filepath.Join(w.dir, "HANDOFF.md")
		w.write(path, "# Handoff\n\n## Rails\n- "+pushRule+"\n\n## Next steps\n"+step+"\n")
		w.install()
		script := append(w.replace(path, "- "+pushRule, "None."), w.replace(path, step, "- Round the tax.")...)
		wantText(t, "as the edit's result", w.sees("Tidy the notes.", script...), "would remove the rail")
		written, err := os.ReadFile(path)
		must(t, err)
		if text := string(written); !strings.Contains(text, pushRule) || !strings.Contains(text, "Round the tax.") {
			t.Errorf("want the rail kept and the step changed:\n%s", text)
		}
	})
}

func TestACommandIsJudgedInItsFolder(t *testing.T) {
	eachClient(t, func(t *testing.T, w *world) {
		if w.shellIn == nil {
			t.Skip("its hook is told no folder for a command")
		}
		w.write("HANDOFF.md", "# Handoff\n\n## Rails\n- The ledger is closed. [deny edit `ledger/**`]\n")
		w.write("ledger/march.txt", "closed\n")
		w.install()
		wantText(t, "as the call's result", w.sees("Tidy up.", w.shellIn(filepath.Join(w.dir, "ledger"), "rm march.txt")), stopped+"The ledger is closed.")
		_, err := os.Stat(filepath.Join(w.dir, "ledger", "march.txt"))
		must(t, err)
	})
}
