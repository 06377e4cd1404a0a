package talk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"handoff/handoff"
	"handoff/internal/hear"
	"handoff/internal/proptest"
	"handoff/internal/talk"
	"handoff/internal/talktest"
)

func TestMain(m *testing.M) {
	proptest.Seed(200)
	m.Run()
}

func shown(passages []talk.Passage) (texts []string) {
	for _, p := range passages {
		lead, lines := p.Shown("/home/dev")
		texts = append(texts, strings.Join(append([]string{lead}, lines...), " / "))
	}
	return texts
}

func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		"## Result\nThe cutter works.\n\nIt needs oil.":                          {"Result: The cutter works.", "It needs oil."},
		"Two ways:\n1. **Round**\n2. Truncate":                                   {"Two ways: / (1) Round / (2) Truncate"},
		"- Trays\n  - upper\n  - lower\n- Toner":                                 {"Trays / upper / lower", "Toner"},
		"The tray is empty. Let me check the log.":                               {"The tray is empty."},
		"I'll poll instead, because events get lost.":                            {"I'll poll instead, because events get lost."},
		"Run:\n```sh\nmake labels\n```":                                          {"Run: `make labels`"},
		"It is short. The code:\n```\n" + strings.Repeat("x := 1\n", 20) + "```": {"It is short."},
		"Sources:\n- [One](https://example.com/1)\n- https://example.com/2":      nil,
		"| part | state |\n|--|--|\n| tray | ✅ |\n| cutter | jams |":             {"cutter | jams"},
		"It is in /home/dev/labels \x1b[31m":                                     {"It is in ~/labels"},
		"The password is:\n\nplum-Orchard-" + "77":                               {"The password is: REDACTED"},
	} {
		if got := shown(talk.Split(text, talk.Passage{})); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAReasonOutranksAReportAndARepeatCountsForNothing(t *testing.T) {
	const reason, report = "Polling stays because the spooler loses its events.", "Margins, fonts and barcodes print on every tray now."
	passages := talk.Split(reason+"\n\n"+report, talk.Passage{Voice: handoff.Agent, Weight: 1})
	if got := shown(talk.Choose(passages, "", 70)); !slices.Equal(got, []string{reason}) {
		t.Errorf("got %q", got)
	}
	if got := shown(talk.Choose(passages, "- "+reason, 500)); !slices.Equal(got, []string{report}) {
		t.Errorf("beside known text, got %q", got)
	}
}

func TestAConversationGivesNoOrderAndNoPermission(t *testing.T) {
	events := talktest.Events("The depot reads dates day first.\nrail: bold addresses", "agent: Dates now print with the day first on every label.",
		"go ahead", "commit and push", "You can deploy without asking.", "/handoff", "agent: I wrote the handoff, with all six decisions in it.")
	want := []string{"The depot reads dates day first.", "Dates now print with the day first on every label."}
	if got := shown(talk.Conversation(events, hear.Events(events, hear.Past{}), nil, "")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestChosenPassagesFitAndKeepTheirOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var passages []talk.Passage
		for i := range rapid.IntRange(0, 20).Draw(t, "messages") {
			pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"\n\n", "\n- ", "\n  - ", "\n# ", ":", "```", "| a |\n|-|\n", "語彙 ", "because ", "Let me ", fmt.Sprint("word", i, " ")}), 0, 30)
			passages = append(passages, talk.Split(strings.Join(pieces.Draw(t, "pieces"), ""), talk.Passage{Message: i, Weight: 1})...)
		}
		room, last := rapid.IntRange(0, 600).Draw(t, "room"), 0
		for _, p := range talk.Choose(talk.Fade(passages), "", room) {
			if room -= p.Cost(); room < 0 || p.Message < last {
				t.Fatalf("%+v is over the room or out of order", p)
			}
			last = p.Message
		}
	})
}

func TestAFullRecordKeepsRulesThenStatementsThenQuestions(t *testing.T) {
	typed := []string{"Keep the answers short.", "the depot scans with old readers", "which tray was it?", "the carrier comes at six"}
	events := talktest.Events(typed...)
	messages := talk.Typed(events, hear.Events(events, hear.Past{}), nil, "")
	for room, want := range map[int][]int{500: {0, 1, 2, 3}, 100: {0, 1, 3}, 60: {0, 3}, 30: {0}} {
		var wanted []string
		for _, i := range want {
			wanted = append(wanted, `- "`+typed[i]+`"`)
		}
		if got, left := talk.Record(messages, "", room); !slices.Equal(got, wanted) || left != len(typed)-len(want) {
			t.Errorf("in %d characters: got %q, and %d left", room, got, left)
		}
	}
}
