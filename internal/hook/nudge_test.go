package hook

import (
	"testing"
	"time"

	"handoff/handoff"
)

var (
	prompt  = Event{Moment: Prompt}
	turnEnd = Event{Moment: TurnEnd, NotesRequest: "Pipe them in."}
)

func newFullFixture(t *testing.T) *fixture {
	f := newFixture(t)
	f.chat.Typed("Sort the apples by size.")
	f.fillContext(210_000)
	return f
}

// writeHandoff leaves the stamp that `new` would.
func (f *fixture) writeHandoff(at time.Time) {
	f.write("HANDOFF.md", "# Handoff\n"+handoff.Stamp{At: at}.String()+"\n")
}

func TestNudgeComesOnceASessionAndOnlyToTheUser(t *testing.T) {
	f := newFixture(t)
	f.chat.Typed("Sort the apples by size.")
	f.fillContext(199_999)
	f.wantSilence(prompt)
	f.fillContext(200_000)
	got := f.fire(prompt)
	if wantText(t, got.Notice, "200k tokens", "handoff new", "init --auto"); got.Context != "" {
		t.Errorf("the model was told %q", got.Context)
	}
	f.wantSilence(prompt)
	f.chat.Compact("The apples are being sorted by size.", true)
	f.fillContext(220_000)
	f.wantSilence(prompt)

	f.nextSession("second")
	f.fillContext(230_000)
	wantText(t, f.fire(prompt).Notice, "230k tokens")
}

func TestNudgeComesBeforeTheAgentCompacts(t *testing.T) {
	f := newFixture(t)
	f.fillContext(90_000)
	f.wantSilence(prompt)
	wantText(t, f.fire(Event{Moment: Prompt, Threshold: 100_000}).Notice, "90k tokens")
}

func TestNudgeGoesByTheWindowThatAToolCallTold(t *testing.T) {
	f := newFixture(t)
	f.fillContext(90_000)
	e := command("ls")
	e.Window = 100_000
	f.wantSilence(e)
	wantText(t, f.fire(prompt).Notice, "90k tokens")
}

func TestNudgeOfZeroIsNever(t *testing.T) {
	f := newFullFixture(t)
	f.write(".handoff.yaml", "nudge: 0\n")
	f.wantSilence(prompt)
	f.wantSilence(turnEnd)
}

func TestSubagentUsesUpNoNudge(t *testing.T) {
	f := newFullFixture(t)
	f.wantSilence(Event{Moment: Prompt, Subagent: "a1"})
	wantText(t, f.fire(prompt).Notice, "210k tokens")
}

func TestNotesAreRequestedOnceBetweenCompactions(t *testing.T) {
	f := newFullFixture(t)
	wantText(t, f.fire(turnEnd).Request, "<hook_request>", "210k tokens", turnEnd.NotesRequest)
	if got := f.fire(turnEnd); got.Request != "" {
		t.Errorf("the agent was asked again: %s", got.Request)
	}
	f.wantSilence(turnEnd)
	f.wantSilence(prompt) // the request stands for the nudge

	f.chat.Compact("The apples are being sorted by size.", true)
	f.wantSilence(turnEnd)
	f.fillContext(220_000)
	wantText(t, f.fire(turnEnd).Request, "220k tokens")
}

func TestRequestForNotesWaitsForAFittingTurn(t *testing.T) {
	f := newFullFixture(t)
	f.wantSilence(Event{Moment: TurnEnd, Subagent: "a1"})
	f.wantSilence(Event{Moment: TurnEnd, Mute: true})
	f.wantSilence(Event{Moment: TurnEnd, Continued: true})
	f.chat.Typed("$handoff")
	f.wantSilence(turnEnd)
	f.chat.Typed("Now the pears.")
	wantText(t, f.fire(turnEnd).Request, "<hook_request>")
}

func TestOutcomeOfARequestGoesByTheStamp(t *testing.T) {
	const written, notWritten = "written HANDOFF.md, so /clear is safe", "was not written"
	for name, test := range map[string]struct {
		work func(*fixture)
		next Event
		want string
	}{
		"written":      {func(f *fixture) { f.writeHandoff(time.Now()) }, turnEnd, written},
		"only claimed": {func(f *fixture) { f.chat.Reply("I have saved my notes.") }, turnEnd, notWritten},
		"by hand":      {func(f *fixture) { f.write("HANDOFF.md", "# Handoff\n\n## Goal\nApples.\n") }, turnEnd, notWritten},
		"interrupted":  {func(*fixture) {}, Event{Moment: Prompt, Typed: "wait"}, notWritten},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFullFixture(t)
			f.writeHandoff(time.Now().Add(-time.Hour))
			wantText(t, f.fire(turnEnd).Request, "<hook_request>")
			test.work(f)
			wantText(t, f.fire(test.next).Notice, test.want)
			f.wantSilence(test.next)
		})
	}
}
