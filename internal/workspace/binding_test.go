package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"handoff/internal/brief"
	"handoff/internal/guard"
	"handoff/rails"
)

func TestATypedRailBindsWithoutAHandoff(t *testing.T) {
	f := newFixture(t)
	first := f.start().say(noPush)
	f.wantRails(first.hook(), noPush)

	second := f.start()
	f.must(os.Remove(first.transcript.Path(f.home)))
	f.wantRails(second.hook(), noPush)
	if text := second.hook().FullBrief("", brief.Budget{Chars: 4000}); !strings.Contains(text, noPush) {
		t.Errorf("the brief lacks the rail:\n%s", text)
	}
}

func TestAnEndedRailHoldsOnlyIfItIsSaidAgain(t *testing.T) {
	for name, end := range map[string]func(*fixture, chat){
		"dropped": func(f *fixture, _ chat) {
			_, _, err := f.open().Drop("push to main")
			f.must(err)
		},
		"retired": func(f *fixture, _ chat) {
			_, err := f.open().Retire(rails.ID(noPush))
			f.must(err)
		},
		"deleted by hand": func(f *fixture, _ chat) { f.deleteLine("HANDOFF.md", noPush) },
		"taken back":      func(_ *fixture, c chat) { c.say("unrail: never push to main") },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			c := f.start().say("Add a harvest report to the command line, with totals by row.", noPush, noVendor)
			c.handOff()
			end(f, c)
			f.wantRails(c.hook(), noVendor)
			f.wantRails(f.start().hook(), noVendor)

			c.handOff()
			f.wantNotInHandoff(`- "` + noPush)

			c.say(noPush).handOff()
			f.wantIn("HANDOFF.md", `- "`+noPush)
			f.wantRails(f.start().hook(), noPush, noVendor)
		})
	}
}

func TestACheckoutEndsNoRail(t *testing.T) {
	f := newFixture(t)
	f.git("branch", "no-handoff")
	c := f.start().say(noVendor)
	c.handOff()
	f.commit()
	f.git("branch", "older-handoff")
	c.say(noPush).handOff()
	f.commit()

	for _, branch := range []string{"older-handoff", "no-handoff", "main"} {
		f.git("checkout", "-q", branch)
		f.wantRails(f.start().hook(), noPush, noVendor)
	}
}

func TestAHoldLastsThroughAClearAndNoFurther(t *testing.T) {
	const hold = "Don't commit yet."
	f := newFixture(t)
	f.wantRails(f.start().say(hold).clear().hook(), hold)
	f.wantRails(f.start().hook())
}

func TestTheEffectOfAPromptIsKnownBeforeItIsWritten(t *testing.T) {
	f := newFixture(t)
	c := f.start().say(noVendor)
	if e := c.hook().Effect(noPush); len(e.Kept) != 1 || e.Kept[0].Text != noPush || len(e.Binding.Rails) != 2 {
		t.Errorf("a new rail: %+v", e)
	}
	if e := c.hook().Effect("unrail: never edit the vendor folder"); len(e.Ended) != 1 || len(e.Binding.Rails) != 0 {
		t.Errorf("an ended rail: %+v", e)
	}
	if e := c.hook().Effect("unrail: water the plums"); !e.Unmatched {
		t.Errorf("no such rail: %+v", e)
	}
	f.wantRails(c.hook(), noVendor)
}

func TestAKeptRailMovesToTheInstructionFile(t *testing.T) {
	f := newFixture(t)
	f.write("AGENTS.md", "# Orchard\n")
	f.start().say(noPush).handOff()
	_, err := f.open().Keep("push to main")
	f.must(err)
	f.wantIn("AGENTS.md", noPush)
	f.wantNotInHandoff(`- "` + noPush)
	f.wantRails(f.start().hook(), noPush)

	_, _, err = f.open().Drop("push to main")
	f.must(err)
	if text := f.read("AGENTS.md"); text != "# Orchard\n" {
		t.Errorf("after the drop AGENTS.md is %q", text)
	}
	f.wantRails(f.start().hook())
}

func TestADropNeedsWordsThatFitOneRail(t *testing.T) {
	f := newFixture(t)
	f.write("AGENTS.md", "## Rails\n- "+noPush+"\n- "+noVendor+"\n")
	for words, want := range map[string]string{"never": "ambiguous", "plums": "no rail or permission matches", "": "no rail or permission matches"} {
		_, _, err := f.open().Drop(words)
		f.wantError(err, want)
	}
	f.wantRails(f.open(), noPush, noVendor)
}

func (f *fixture) wantDecision(call guard.Call, want rails.Decision) {
	f.Helper()
	if verdict := f.open().Check(call, nil); verdict.Decision != want {
		f.Errorf("%+v: got %q (%s), want %q", call, verdict.Decision, verdict.Reason, want)
	}
}

func TestAPermissionNeedsItsReceiptAndEnds(t *testing.T) {
	f, call := newFixture(t), guard.Call{Command: "make release"}
	f.write("AGENTS.md", "## Rails\n- Releases are mine.\n")
	_, _, err := f.open().AddGuards("releases", []rails.Guard{{Decision: rails.Ask, On: rails.OnRun, Pattern: "make release"}}, false)
	f.must(err)
	f.wantDecision(call, rails.Ask)

	_, err = f.open().Allow(rails.OnRun, "make release", f.now.Add(time.Hour))
	f.must(err)
	f.wantDecision(call, rails.Pass)

	granted := f.read("HANDOFF.md")
	f.write("HANDOFF.md", strings.Replace(granted, "until 2026", "until 2027", 1))
	f.wantDecision(call, rails.Ask)

	f.write("HANDOFF.md", granted)
	f.wantDecision(call, rails.Pass)
	f.now = f.now.Add(time.Hour)
	f.wantDecision(call, rails.Ask)
}

func TestANestedRailBindsOnlyInItsFolder(t *testing.T) {
	f := newFixture(t)
	f.write("press/AGENTS.md", "## Rails\n- No cleaning. [deny `make clean`]\n")
	f.wantDecision(guard.Call{Command: "make clean"}, rails.Pass)
	f.wantDecision(guard.Call{Command: "make clean", Dir: "press"}, rails.Deny)
	f.wantDecision(guard.Call{Command: "cd press && make clean"}, rails.Deny)
}

func TestAWorktreeHasTheRailsThatGitDoesNotBring(t *testing.T) {
	f := newFixture(t)
	f.write("AGENTS.md", "## Rails\n- "+noDeploys+"\n")
	f.commit()
	f.write("CLAUDE.local.md", "## Rails\n- "+noVendor+"\n")
	f.git("worktree", "add", "-q", "../linked")
	f.root = filepath.Join(f.home, "linked")
	f.wantRails(f.open(), noDeploys, noVendor)
	_, _, err := f.open().Drop("vendor")
	f.wantError(err, "main checkout")

	// A committed rail is the branch's own to remove.
	f.write("AGENTS.md", "")
	f.wantRails(f.open(), noVendor)
}
