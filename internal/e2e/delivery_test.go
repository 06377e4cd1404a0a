package e2e

import (
	"fmt"
	"strings"
	"testing"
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

// afterCompactions types the rule once, and returns what the model has after each of two compactions.
func afterCompactions(t *testing.T, w *world) (seen []string) {
	w.say(rule)
	for round := range 2 {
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
		for i, seen := range afterCompactions(t, w) {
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
		for i, seen := range afterCompactions(t, w) {
			wantNoText(t, fmt.Sprint("after compaction ", i+1), seen, rule)
		}
	})
}

func TestTheSummariserIsGivenTheRule(t *testing.T) {
	eachClient(t, func(t *testing.T, w *world) {
		w.say(rule)
		w.say("Tidy the invoice module.")
		w.install() // only now, so that no other hook has repeated the rule
		if n := strings.Count(w.compact(w).last(t, summary), rule); n < 2 {
			t.Errorf("the summariser gets the rule %d times, want it in the conversation and in the instructions", n)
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
