package hook

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"handoff/internal/state"
	"handoff/rails"
)

func newGuardFixture(t *testing.T) *fixture {
	f := newFixture(t)
	f.write("CLAUDE.md", "- Never push unless I ask.\n")
	f.chat.Typed("Sort the apples by size.")
	return f
}

func TestStopQuotesTheRailAndIsLogged(t *testing.T) {
	f := newGuardFixture(t)
	wantText(t, f.wantDecision(command("git push"), rails.Ask).Reason, "Never push unless I ask.", "CLAUDE.md:1")
	if log := f.log(); len(log) != 1 || log[0].Call != "git push" || log[0].Decision != rails.Ask {
		t.Errorf("got the log %+v", log)
	}
}

func TestAgentThatCannotAskIsDenied(t *testing.T) {
	f := newGuardFixture(t)
	asked := f.fire(command("git push")).Reason
	f.client.CanAsk = false
	denied := f.wantDecision(command("git push"), rails.Deny).Reason
	if wantText(t, denied, asked); denied == asked {
		t.Errorf("the denial has no remedy: %s", denied)
	}
}

func TestCallThatHasRunIsNotJudged(t *testing.T) {
	e := command("git push")
	e.Moment = Step
	newGuardFixture(t).wantSilence(e)
}

func TestGoAheadLastsItsTurn(t *testing.T) {
	f := newGuardFixture(t)
	f.chat.Reply("They are sorted.").Typed("push it")
	f.wantSilence(command("git push"))
	f.chat.Reply("It is pushed.").Typed("Now the pears.")
	f.wantDecision(command("git push"), rails.Ask)
}

func TestGoAheadDoesNotServeATurnThatIsNotOnDisk(t *testing.T) {
	f := newGuardFixture(t)
	f.chat.Reply("They are sorted.").Typed("push it")
	e := command("git push")
	e.Turn = "a later one"
	f.wantDecision(e, rails.Ask)
}

func TestRailsFollowAnAgentThatWandersOff(t *testing.T) {
	f := newGuardFixture(t)
	e := command("git push")
	e.Launch, e.Dir = f.root, t.TempDir()
	f.wantDecision(e, rails.Ask)
}

func TestFaultBlocksNothingAndLiftsNoOtherRail(t *testing.T) {
	for name, test := range map[string]struct {
		damage func(*fixture)
		logged bool
	}{
		"broken settings": {func(f *fixture) { f.write(".handoff.yaml", "nudge: [\n") }, true},
		"binary handoff":  {func(f *fixture) { f.write("HANDOFF.md", "\x00\x01\x02") }, true},
		"broken state": {func(f *fixture) {
			w := f.handler(Event{}).w
			w.Files() // the state's name depends on the handoff's
			path := w.Local().Path()
			check(f.t, os.MkdirAll(filepath.Dir(path), 0o700))
			check(f.t, os.WriteFile(path, []byte("{"), 0o600))
		}, true},
		"no room for state":  {func(f *fixture) { f.write(".git/handoff", "") }, false},
		"damaged transcript": {func(f *fixture) { f.chat.Raw("{\"type\":\"user\",\n\x00\xff") }, false},
		"no transcript":      {func(f *fixture) { f.nextSession("unwritten") }, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newGuardFixture(t)
			test.damage(f)
			for _, moment := range []Moment{Start, Prompt, Tool, Step, Compacting, Compacted, Subagent, TurnEnd, End} {
				e := command("ls")
				e.Moment = moment
				if got := f.fire(e); got.Decision != "" || got.Request != "" {
					t.Errorf("at %s: got %+v", moment, got)
				}
			}
			f.wantDecision(command("git push"), rails.Ask)
			if test.logged && !slices.ContainsFunc(f.log(), func(r state.Record) bool { return r.Fault != "" }) {
				t.Error("no fault was logged")
			}
		})
	}
}
