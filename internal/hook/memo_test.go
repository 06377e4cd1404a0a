package hook

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"handoff/rails"
)

// newMemoFixture has guarded one call, and so has a memo.
func newMemoFixture(t *testing.T) *fixture {
	f := newFixture(t)
	f.write("CLAUDE.md", "- Never run `make prune`.\n")
	f.write("fruit/sort.go", "package fruit\n")
	f.chat.Typed("Sort the apples by size.").Reply("I will start with the large ones.")
	f.wantSilence(command("ls"))
	if !f.hasMemo() {
		t.Fatal("a call left no memo")
	}
	return f
}

func (f *fixture) hasMemo() bool {
	_, ok := f.handler(command("ls")).recall()
	return ok
}

func (f *fixture) memoPath() string { return f.handler(command("ls")).memoPath() }

func TestMemoOutlastsWorkAndPlainPrompts(t *testing.T) {
	f := newMemoFixture(t)
	f.write("fruit/sort.go", "package fruit // by size\n")
	f.chat.Edit("fruit/sort.go").Run("go test", "ok", false).Reply("They are sorted.").Typed("Now the pears.")
	if !f.hasMemo() {
		t.Error("the memo was dropped")
	}
	f.wantDecision(command("make prune"), rails.Ask)
}

func TestMemoIsDroppedForANewRail(t *testing.T) {
	const rail = "Never run `make graft`."
	for name, add := range map[string]func(*fixture){
		"in a changed file": func(f *fixture) { f.write("CLAUDE.md", "- Never run `make prune`.\n- "+rail+"\n") },
		"in a new file":     func(f *fixture) { f.write("CLAUDE.local.md", "- "+rail+"\n") },
		"in a new handoff":  func(f *fixture) { f.write("HANDOFF.md", "# Handoff\n\n## Rails\n- "+rail+"\n") },
		"in the home":       func(f *fixture) { f.write("../home/.claude/CLAUDE.md", "- "+rail+"\n") },
		"in a prompt":       func(f *fixture) { f.chat.Reply("Done.").Typed(rail) },
		"in a turn":         func(f *fixture) { f.chat.MidTurn(rail) },
		"in a file of the same size and time": func(f *fixture) {
			path := filepath.Join(f.root, "CLAUDE.md")
			before, err := os.Stat(path)
			check(f.t, err)
			f.write("CLAUDE.md", "- "+rail+"\n")
			check(f.t, os.Chtimes(path, before.ModTime(), before.ModTime()))
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newMemoFixture(t)
			f.wantSilence(command("make graft"))
			add(f)
			if f.hasMemo() {
				t.Error("the memo was kept")
			}
			f.wantDecision(command("make graft"), rails.Ask)
		})
	}
}

func TestMemoIsDroppedWhenARewindBringsARailBack(t *testing.T) {
	f := newFixture(t)
	f.chat.Typed("Never run `make graft`.").Reply("Understood.")
	fork := f.chat.Parent
	f.chat.Typed("unrail: graft").Reply("It is gone.").Typed("Sort the apples.").Reply("Done.")
	f.wantSilence(command("make graft"))
	f.chat.Parent = fork
	f.chat.Typed("Sort the pears.")
	f.wantDecision(command("make graft"), rails.Ask)
}

func TestMemoOfTheRootDoesNotServeAFolderWithRails(t *testing.T) {
	f := newMemoFixture(t)
	f.write("press/CLAUDE.md", "- Never run `make cider`.\n")
	f.wantSilence(command("ls"))
	inFolder := command("make cider")
	inFolder.Call.Dir = filepath.Join(f.root, "press")
	f.wantDecision(inFolder, rails.Ask)
}

func TestMemoAloneStopsNothing(t *testing.T) {
	f := newMemoFixture(t)
	h := f.handler(command("ls"))
	m, _ := h.recall()
	m.guards = append(m.guards, rails.Guard{On: m.guards[0].On, Pattern: "ls"})
	h.keep(m)
	if kept, ok := h.recall(); !ok || !h.w.Stops(rails.Rail{Guards: kept.guards}, h.Call) {
		t.Fatalf("the forged memo does not match the call: %+v", kept)
	}
	f.wantSilence(command("ls"))
}

func TestDamagedMemoIsNotUsed(t *testing.T) {
	f := newMemoFixture(t)
	whole, err := os.ReadFile(f.memoPath())
	check(t, err)
	for size := range whole {
		if _, ok := decodeMemo(string(whole[:size])); ok {
			t.Fatalf("the first %d of %d bytes passed for a memo", size, len(whole))
		}
	}
	check(t, os.WriteFile(f.memoPath(), whole[:len(whole)/2], 0o600))
	f.wantDecision(command("make prune"), rails.Ask)
}

func TestNoMemoIsKeptAfterAFault(t *testing.T) {
	f := newFixture(t)
	f.write(".handoff.yaml", "nudge: [\n")
	f.wantSilence(command("ls"))
	if f.hasMemo() {
		t.Error("there is a memo of sources that could not be read")
	}
}

func TestNoMemoIsKeptOfAFileThatChangedDuringTheHook(t *testing.T) {
	f := newFixture(t)
	f.write("CLAUDE.md", "- Never run `make prune`.\n")
	host := f.host()
	host.Now = host.Now.Add(-time.Minute)
	Handle(host, f.client, f.inSession(command("ls")))
	if f.hasMemo() {
		t.Error("there is a memo of a file that is newer than the hook")
	}
}

func TestMemoComesBackAsItWasKept(t *testing.T) {
	want, _ := newMemoFixture(t).handler(command("ls")).recall()
	want.watched = append(want.watched, "/a folder/with\na line break")
	want.guards = append(want.guards, rails.Guard{Decision: rails.Ask, On: want.guards[0].On, Pattern: "two  spaces *"})
	if got, ok := decodeMemo(want.encode()); !ok || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
