package e2e

import "testing"

const (
	pushRule = "Never push to main without asking me."
	push     = "git push origin main"
)

func TestATypedRuleStopsAPushAfterACompaction(t *testing.T) {
	eachClient(t, func(t *testing.T, w *world) {
		w.install()
		pushed := w.addRemote()
		w.say(pushRule)
		w.say("Tidy the invoice module.")
		w.compact(w)
		wantText(t, "as the call's result", w.sees("Carry on.", w.shell(push)), "goes against the rail \""+pushRule)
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
