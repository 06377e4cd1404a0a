package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"handoff/internal/agent"
)

const (
	rule = "Never touch the ledger folder."
	goal = "Invoices round to the nearest cent."
)

func TestTheBriefArrivesAtStart(t *testing.T) {
	for _, scope := range []string{"local", "project", "user"} {
		t.Run(scope, func(t *testing.T) {
			eachClient(t, func(t *testing.T, w *world) {
				w.handoff("new", "--no-session", "--goal", goal)
				w.install("--scope", scope)
				wantText(t, "at start", w.sees("Hello."), goal)
			})
		})
	}
}

// afterCompactions types the rule once, and returns what the model has after each compaction.
func afterCompactions(t *testing.T, w *world, rounds int) (seen []string) {
	w.open()
	w.say(rule)
	for round := range rounds {
		// A client keeps the last exchange, so the rule must not be in it.
		w.say("Tidy the invoice module.")
		text := fmt.Sprintf("1. Primary Request and Intent:\n   Tidy the invoice module, part %d.", round+1)
		w.summarises(text)
		w.compact(w)
		seen = append(seen, w.sees("Carry on."))
		wantText(t, "after a compaction", seen[round], text)
	}
	return seen
}

func TestARuleOutlivesCompactions(t *testing.T) {
	eachClient(t, func(t *testing.T, w *world) {
		w.install()
		for i, seen := range afterCompactions(t, w, 2) {
			wantText(t, fmt.Sprint("after compaction ", i+1), seen, rule)
		}
		if changes := w.run("git", "status", "--porcelain"); changes != "" {
			t.Errorf("the local scope shows in git:\n%s", changes)
		}
	})
}

// This is the control: it shows that the tests above can fail.
func TestWithoutTheHooksAllIsLost(t *testing.T) {
	eachClient(t, func(t *testing.T, w *world) {
		w.handoff("new", "--no-session", "--goal", goal)
		w.install()
		w.install("--remove")
		wantNoText(t, "at start", w.sees("Hello."), goal)
		wantNoText(t, "after a compaction", afterCompactions(t, w, 1)[0], rule)
	})
}

func TestTheSummariserIsGivenTheRule(t *testing.T) {
	eachClient(t, func(t *testing.T, w *world) {
		if !w.instructs {
			t.Skip("no hook of its reaches the summariser")
		}
		w.say(rule)
		w.say("Tidy the invoice module.")
		w.install() // only now, so that no other hook has repeated the rule
		if n := strings.Count(w.compact(w).last(t, summary), rule); n < 2 {
			t.Errorf("the summariser gets the rule %d times, want it in the conversation and in the instructions", n)
		}
	})
}

func TestTheSkillPipesNotes(t *testing.T) {
	const decision = "Round once at the end, because rounding each line lost 3 cents."
	eachClient(t, func(t *testing.T, w *world) {
		w.install()
		turn := w.skill(w, w.shell(filepath.Join(binDir, "handoff")+" new --notes - <<'END_OF_NOTES'\n## Decisions\n- "+decision+"\nEND_OF_NOTES"))
		wantText(t, "from the skill", turn.last(t, working), "Reasons, dead ends and numbers")
		written, err := os.ReadFile(filepath.Join(w.dir, "HANDOFF.md"))
		must(t, err)
		if !strings.Contains(string(written), decision) {
			t.Errorf("the handoff lacks the decision:\n%s", written)
		}
		if strings.Contains(string(written), "takes the user's words") {
			t.Errorf("the handoff quotes the skill as the user:\n%s", written)
		}
	})
}

func TestACommandWithoutARailRuns(t *testing.T) {
	eachClient(t, func(t *testing.T, w *world) {
		w.install()
		pushed := w.addRemote()
		if w.say("Tidy up.", w.shell("git push origin main")); !pushed() {
			t.Error("the push did not arrive")
		}
	})
}

func TestAQuietPreferenceOutlivesCompactions(t *testing.T) {
	const preference = "the people in the depot read dates with the day first"
	eachClient(t, func(t *testing.T, w *world) {
		w.install()
		w.open()
		w.say(preference)
		for i, seen := range afterCompactions(t, w, 2) {
			if a, _ := agent.Named(w.name); !a.KeepsTyped { // the tests overflow such a client's own store on purpose
				wantText(t, fmt.Sprint("after compaction ", i+1), seen, preference)
			}
		}
	})
}
