package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"handoff/handoff"
	"handoff/internal/workspace"
	"handoff/rails"
)

const (
	harvestRequest = "Add a harvest report to the command line, with totals by row."
	sensorRequest  = "Rewrite the frost sensor driver so that it survives a reboot."
)

func TestFinishEndsTheRailsAndUndoBringsThemBack(t *testing.T) {
	f := newFixture(t)
	f.write("AGENTS.md", "## Rails\n- "+noDeploys+"\n")
	c := f.start().say(harvestRequest, noPush)
	c.handOff()
	c.say(noVendor) // not written yet

	done, err := f.open().Finish()
	f.must(err)
	if done.Goal == "" || len(done.Rails) != 2 {
		t.Errorf("finished %+v", done)
	}
	f.wantIn("HANDOFF.archive.md", noPush)
	f.wantIn("HANDOFF.archive.md", noVendor)
	f.wantRails(c.hook(), noDeploys)
	f.wantRails(f.start().hook(), noDeploys)
	_, err = f.open().Finish()
	f.wantError(err, "holds no task")

	_, _, err = f.open().Undo(0)
	f.must(err)
	f.wantIn("HANDOFF.md", "harvest report")
	f.wantRails(f.start().hook(), noDeploys, noPush, noVendor)
}

func TestUndoGrantsNothing(t *testing.T) {
	f := newFixture(t)
	_, err := f.open().Allow(rails.OnRun, "make release", f.now.Add(time.Hour))
	f.must(err)
	_, err = f.open().Finish()
	f.must(err)
	_, unconfirmed, err := f.open().Undo(0)
	f.must(err)
	if back := f.open().Binding().Permissions; len(unconfirmed) != 1 || len(back) != 1 || back[0].Confirmed {
		t.Errorf("reported %+v, and the file gives %+v", unconfirmed, back)
	}
}

func TestEachUndoGoesFurtherBack(t *testing.T) {
	f := newFixture(t)
	var versions []string
	for _, step := range []string{"Prune.", "Graft.", "Pick."} {
		_, _, _, err := f.open().Add(handoff.Next, step, "", "")
		f.must(err)
		versions = append(versions, f.read("HANDOFF.md"))
	}
	for _, want := range []string{versions[1], versions[0]} {
		_, _, err := f.open().Undo(0)
		f.must(err)
		if got := f.read("HANDOFF.md"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	_, _, err := f.open().Undo(0)
	f.wantError(err, "no such earlier version")
}

func TestADeletedHandoffIsNoticedAndRestored(t *testing.T) {
	f := newFixture(t)
	f.start().say(harvestRequest).handOff()
	before := f.read("HANDOFF.md")
	f.must(os.Remove(filepath.Join(f.root, "HANDOFF.md")))
	if notes := f.open().Gone(); len(notes) != 1 || !strings.Contains(notes[0], "handoff undo") {
		t.Errorf("the notes are %q", notes)
	}
	_, _, err := f.open().Undo(0)
	f.must(err)
	if after := f.read("HANDOFF.md"); after != before {
		t.Errorf("got\n%s\nwant\n%s", after, before)
	}
}

func TestTasksKeepTheirOwnRails(t *testing.T) {
	f := newFixture(t)
	harvest := f.start().say(harvestRequest, noPush)
	harvest.handOffIn(f.openTask("harvest"), workspace.NewOptions{})
	sensor := f.start().say(sensorRequest, noVendor)
	sensor.handOffIn(f.openTask("sensor"), workspace.NewOptions{})

	f.wantRails(harvest.hook(), noPush)
	f.wantRails(sensor.hook(), noVendor)
	f.wantRails(f.start().hook())
	sensor = sensor.clear()
	f.wantRails(sensor.hook(), noVendor)

	_, err := f.openTask("harvest").Finish()
	f.must(err)
	f.wantRails(harvest.hook())
	f.wantRails(sensor.hook(), noVendor)
	if w := f.open(); len(w.Tasks()) != 1 || len(w.Gone()) != 0 {
		t.Errorf("the tasks are %+v, and gone are %q", w.Tasks(), w.Gone())
	}
}

func TestASessionBesideAnotherDoesNotOverwriteItsTask(t *testing.T) {
	f := newFixture(t)
	harvest, sensor := f.start(), f.start()
	sensor.say(sensorRequest, noVendor)
	harvest.say(harvestRequest, noPush).handOff()
	moved := sensor.say("Go on.").handOff().Moved
	if moved == nil {
		t.Fatal("the other session's task was not moved aside")
	}
	f.wantIn(moved.File, "harvest report")
	f.wantNotInHandoff("harvest report")
	f.wantRails(harvest.hook(), noPush)
	f.wantRails(sensor.hook(), noVendor)
}

func TestALaterSessionContinuesTheTask(t *testing.T) {
	f := newFixture(t)
	f.start().say(harvestRequest, noPush).handOff()
	if moved := f.start().say(sensorRequest).handOff().Moved; moved != nil {
		t.Errorf("moved %+v", moved)
	}
	f.wantIn("HANDOFF.md", noPush)
}

func TestNotesRetireOnlyWhatAModelWrote(t *testing.T) {
	const fact = "The scales report grams."
	f := newFixture(t)
	c := f.start().say(harvestRequest, noPush, "Go on with the totals.")
	c.handOffIn(f.open(), f.notes("## Facts\n- "+fact+"\n"))
	report := c.handOffIn(f.open(), f.notes("## No longer true\n- "+fact+"\n- "+noPush+"\n- Plums are blue.\n"))
	if len(report.Retired) != 1 || len(report.NotRetired) != 2 {
		t.Errorf("retired %+v, and not %+v", report.Retired, report.NotRetired)
	}
	f.wantNotInHandoff(fact)
	f.wantIn("HANDOFF.archive.md", fact)
	f.wantRails(c.hook(), noPush)
}

func TestAQuestionFromNotesOutlastsWorkWithoutNotes(t *testing.T) {
	const question = "Does the co-op count windfalls?"
	f := newFixture(t)
	c := f.start().say(harvestRequest)
	c.handOffIn(f.open(), f.notes("## Open questions\n- "+question+"\n"))
	c = c.clear()
	c.say("Sort the rows by orchard.").handOff()
	c.say("Add a total.").handOff()
	f.wantIn("HANDOFF.md", question)
	c.handOffIn(f.open(), f.notes("## Open questions\n- Which week opens the season?\n"))
	f.wantNotInHandoff(question)
}

func TestAHandoffOnAnotherBranchIsNotOfferedForUndo(t *testing.T) {
	f := newFixture(t)
	f.git("switch", "-qc", "harvest")
	f.start().say(harvestRequest).handOff()
	f.commit()
	f.git("switch", "-qc", "hotfix", "HEAD~")
	w := f.open()
	age, err := w.Age(true)
	f.must(err)
	for _, text := range []string{strings.Join(w.Gone(), " "), w.Missing("load").Error(), age.Line} {
		if !strings.Contains(text, "harvest") || strings.Contains(text, "undo") {
			t.Errorf("got %q", text)
		}
	}
	f.git("branch", "-qD", "harvest")
	if gone := strings.Join(f.open().Gone(), " "); !strings.Contains(gone, "undo") {
		t.Errorf("without the branch, got %q", gone)
	}
}
