package hook

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"handoff/internal/audit"
	"handoff/rails"
)

const (
	typedRail    = "Never rename the harvest tables."
	typedRemark  = "The scale in the barn reads in pounds."
	cleanSummary = "The apples are being sorted. The user said: " + typedRail
)

func newTalkFixture(t *testing.T) *fixture {
	f := newFixture(t)
	f.chat.Typed(typedRail).Reply("Understood.").Typed(typedRemark).Reply("I will convert them.")
	return f
}

func TestEmptyProjectIsToldNothing(t *testing.T) {
	f := newFixture(t)
	for _, moment := range []Moment{Start, Prompt, Tool, Step, Compacted, Subagent, TurnEnd, End} {
		f.wantSilence(Event{Moment: moment})
	}
}

func TestStartDeliversTheBriefAndSaysSo(t *testing.T) {
	f := newFixture(t)
	f.write("HANDOFF.md", "# Handoff\n\n## Goal\nSort the apples.\n\n## Rails\n- Never run `make prune`.\n- Keep the answers short.\n")
	got := f.fire(Event{Moment: Start})
	wantText(t, got.Context, "Sort the apples.", "make prune")
	wantText(t, got.Notice, "loaded HANDOFF.md; 2 rails in force, 1 with a guard.")

	f.write(".handoff.yaml", "notices: false\n")
	if got := f.fire(Event{Moment: Start}); got.Notice != "" || got.Context == "" {
		t.Errorf("without notices: got %+v", got)
	}
}

func TestStartWarnsBothOfAFileThatCannotBeRead(t *testing.T) {
	f := newFixture(t)
	f.write(".handoff.yaml", "notices: false\n")
	f.write("HANDOFF.md", "\x00\x01\x02")
	got := f.fire(Event{Moment: Start})
	wantText(t, got.Context, "its rails are not guarded", "HANDOFF.md")
	wantText(t, got.Notice, "its rails are not guarded", "HANDOFF.md")
}

func TestTypedRailOutlastsAClearWithoutAHandoff(t *testing.T) {
	f := newFixture(t)
	f.chat.Typed("Sort the apples. Never run `make prune`.").Reply("Understood.")
	f.wantSilence(Event{Moment: End, Cleared: true})
	f.nextSession("second")
	wantText(t, f.fire(Event{Moment: Start, Cleared: true}).Context, "make prune")
	f.wantDecision(command("make prune"), rails.Ask)
}

func TestSummariserIsGivenTheRails(t *testing.T) {
	wantText(t, newTalkFixture(t).fire(Event{Moment: Compacting}).Context, summariserHead, typedRail)
}

func TestWhoGetsTheRecordOfWhatWasTyped(t *testing.T) {
	f := newTalkFixture(t)
	f.chat.Compact(cleanSummary, true)
	wantText(t, f.fire(Event{Moment: Compacted}).Context, compactedHead, typedRail, typedRemark)

	forSubagent := f.fire(Event{Moment: Subagent, Subagent: "a1"}).Context
	wantText(t, forSubagent, subagentHead, typedRail)
	wantNoText(t, forSubagent, typedRemark)

	f.client.KeepsTyped = true
	forKeeper := f.fire(Event{Moment: Compacted}).Context
	wantText(t, forKeeper, typedRail)
	wantNoText(t, forKeeper, typedRemark)
}

func TestAgentThatAnnouncesNothingGetsEachDeliveryOnce(t *testing.T) {
	f := newTalkFixture(t)
	f.client.Announces = false
	f.write("HANDOFF.md", "# Handoff\n\n## Goal\nSort the apples.\n")
	wantText(t, f.fire(prompt).Context, "Sort the apples.")
	f.wantSilence(prompt)
	f.wantSilence(Event{Moment: Step})

	f.chat.Compact(cleanSummary, true)
	f.wantSilence(Event{Moment: Tool, Mute: true})
	f.wantSilence(Event{Moment: Step, Subagent: "a1"})
	wantText(t, f.fire(Event{Moment: Step}).Context, compactedHead, typedRail)
	f.wantSilence(Event{Moment: Step})
	f.wantSilence(prompt)
}

func TestRailsGoAheadOfAnUnannouncedCompaction(t *testing.T) {
	f := newTalkFixture(t)
	f.client.Announces = false
	f.fire(prompt)
	f.fillContext(100_000)
	full := Event{Moment: Prompt, Threshold: 100_000}
	wantText(t, f.fire(full).Context, typedRail)
	f.wantSilence(full)
}

func TestSummaryIsCorrectedOnce(t *testing.T) {
	f := newTalkFixture(t)
	f.chat.Compact("The apples are being sorted.", true)
	f.wantSilence(Event{Moment: Prompt, Subagent: "a1"})
	wantText(t, f.fire(prompt).Context, correctionHead, typedRail)
	f.wantSilence(prompt)
}

func TestDroppedRailThatWasDeliveredNeedsNoCorrection(t *testing.T) {
	f := newTalkFixture(t)
	wantText(t, f.fire(Event{Moment: Compacted}).Context, typedRail)
	f.chat.Compact("The apples are being sorted.", true)
	f.wantSilence(prompt)
}

func TestCorrectionsKeepToTheirRoom(t *testing.T) {
	long := strings.Repeat("pêche ", 200)
	var findings []audit.Finding
	for range 20 {
		findings = append(findings, audit.Finding{Summary: long, Said: long, Why: long})
		text := correctionText(findings)
		shown := strings.Count(text, "\n- ")
		if size := utf8.RuneCountInString(text); size > correctionRoom || shown == 0 {
			t.Fatalf("%d findings: %d are shown, in %d characters", len(findings), shown, size)
		}
		if left := len(findings) - shown; left > 0 {
			wantText(t, text, fmt.Sprintf("(%d more", left))
		}
	}
}

func TestDeliveryAndCorrectionsShareTheCap(t *testing.T) {
	f := newFixture(t)
	f.client.SummaryFirst, f.client.Cap, f.client.Measure = true, 1500, func(text string) int { return len(text) }
	for i := range 60 {
		f.chat.Typed(fmt.Sprintf("Never rename the table harvest_%d.", i)).Reply("Understood.")
	}
	f.chat.Compact("The apples are being sorted.", true)
	got := f.fire(Event{Moment: Compacted}).Context
	if wantText(t, got, compactedHead, correctionHead); len(got) > f.client.Cap {
		t.Errorf("%d bytes are over the cap of %d", len(got), f.client.Cap)
	}
}

func TestUserIsToldWhatAPromptKeptOrEnded(t *testing.T) {
	f := newTalkFixture(t)
	for typed, want := range map[string]string{
		"Never run `make prune`.":             "kept the rail \"Never run `make prune`.\" (its guard stops `make prune`)",
		"rail: sort by weight, not by colour": "no guard",
		"unrail: harvest":                     `ended the rail "` + typedRail,
	} {
		wantText(t, f.fire(Event{Moment: Prompt, Typed: typed}).Notice, want)
		f.wantSilence(Event{Moment: Prompt, Typed: typed, Subagent: "a1"})
	}
	f.wantSilence(Event{Moment: Prompt, Typed: "Now the pears."})
}
