package hear

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/internal/talktest"
	"handoff/rails"
)

var noon, talk = talktest.Noon, talktest.Events

func live(h Heard) (texts []string) {
	for _, line := range h.Live(phrase.Rail, phrase.Hold, phrase.Fact, phrase.Deferral, phrase.Permission) {
		texts = append(texts, line.Text)
	}
	return texts
}

func TestWhatEndsALine(t *testing.T) {
	const hold, rail = "Do not change any code yet.", "Never rename the queue tables."
	for _, test := range []struct {
		name       string
		talk, want []string
	}{
		{"a go-ahead ends a hold", []string{hold, "agent: Shall I?", "go ahead"}, nil},
		{"so does an order to do the work", []string{hold, "Implement the second option."}, nil},
		{"and an approved plan", []string{hold, "plan: # Split the queue"}, nil},
		{"a question does not", []string{hold, "Why is it slow?"}, []string{hold}},
		{"nor an order to look", []string{hold, "Read the driver."}, []string{hold}},
		{"nor a notification", []string{hold, "notice: go ahead"}, []string{hold}},
		{"a hold on one thing outlasts other work", []string{"Don't touch the schema yet.", "Go ahead and rename the helper."}, []string{"Don't touch the schema yet."}},
		{"and a yes to other work", []string{"Don't touch the schema yet.", "agent: Shall I rename the helper?", "yes"}, []string{"Don't touch the schema yet."}},
		{"and a plan", []string{"Don't touch the schema yet.", "plan: # Rename the helper"}, []string{"Don't touch the schema yet."}},
		{"but not a yes to work on it", []string{"Don't touch the schema yet.", "agent: Shall I change the schema now?", "yes"}, nil},
		{"nor work on that thing", []string{"Don't touch the schema yet.", "Now change the schema."}, nil},
		{"a permission is taken back", []string{"You can push without asking.", "I take that back."}, nil},
		{"a marked list", []string{"remember:\n- six\n- seven\nThanks."}, []string{"six", "seven"}},
		{"unrail spares a fact", []string{rail, "remember: the queue is full", "unrail: queue"}, []string{"the queue is full"}},
		{"a rail outlasts a go-ahead", []string{rail, "go ahead"}, []string{rail}},
		{"unrail by a word", []string{rail, "rail: bold addresses", "unrail: the queue rule"}, []string{"bold addresses"}},
		{"unrail by id", []string{rail, "unrail: " + rails.ID(rail)[:5]}, nil},
		{"unrail of the last", []string{rail, "rail: bold addresses", "unrail: that"}, []string{rail}},
		{"unrail of something like it", []string{rail, "unrail: never rename the label tables"}, []string{rail}},
		{"said again after unrail", []string{rail, "unrail: queue", rail}, []string{rail}},
		{"said twice", []string{rail, "remember: six", rail}, []string{"six", rail}},
		{"a deferral is taken up", []string{"Do the invoices later.", "Now do the invoices."}, nil},
		{"a model worded the option", []string{"picked: " + rail}, nil},
	} {
		if got := live(Events(talk(test.talk...), Past{})); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestADropCoversOnlyWhatWasSaidBeforeIt(t *testing.T) {
	events := talk("rail: bold addresses", "hello", "rail: bold addresses")
	past := Past{Removed: state.Removed{{ID: rails.ID("bold addresses"), At: events[1].Time}}}
	if got := live(Events(events[:2], past)); got != nil {
		t.Errorf("a dropped rail is live: %q", got)
	}
	if got := live(Events(events, past)); len(got) != 1 {
		t.Errorf("a rail that was said again is not live: %q", got)
	}
}

func TestWhatCarriesOverToTheNextSession(t *testing.T) {
	s := &session.Session{Events: talk("rail: bold addresses", "Do not change any code yet.", "You can push this branch without asking.")}
	for sameSitting, want := range map[bool][]string{false: {"bold addresses"}, true: {"bold addresses", "Do not change any code yet."}} {
		if got := live(Events(nil, Past{}.After(Events(s.Events, Past{}), sameSitting))); !slices.Equal(got, want) {
			t.Errorf("same sitting %v: got %q, want %q", sameSitting, got, want)
		}
	}
}

func TestTheEndOfAPermission(t *testing.T) {
	for text, want := range map[string]string{
		"You can push without asking today.":               "2026-03-05 00:00",
		"You can push without asking until Friday.":        "2026-03-07 00:00",
		"You can push without asking until 5pm.":           "2026-03-04 17:00",
		"You can push without asking for two hours.":       "2026-03-04 14:00",
		"You can push without asking for the next hour.":   "2026-03-04 13:00",
		"You can push without asking until 2026-04-01.":    "2026-04-02 00:00",
		"Puedes hacer push sin preguntar hasta el viernes": "2026-03-07 00:00",
		"You can push without asking.":                     "0001-01-01 00:00",
		"You can push the Friday fix without asking.":      "0001-01-01 00:00",
	} {
		if got := (Line{Text: text, Time: noon}).Permissions(time.UTC)[0].Until.Format("2006-01-02 15:04"); got != want {
			t.Errorf("%q ends %s, want %s", text, got, want)
		}
	}
}

func TestWhatIsHeardWasTyped(t *testing.T) {
	pieces := []string{
		"Never push to main", "don't  touch\tvendor/", "rail:", "remember:", "unrail:", "go ahead", "do it later", "you can commit without asking",
		"不要修改", "不要", "。", ". ", "! ", "?", ", ", " ", "\n", "\r\n", "\n- ", "```", "`", `"`, "(", ")", "e.g. ", "é", "e\u0301", "\u00a0", "\xff", "🚢",
	}
	heard := 0
	rapid.Check(t, func(t *rapid.T) {
		typed := strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(pieces), rapid.SampledFrom(pieces), rapid.StringN(0, 6, -1)), 1, 14).Draw(t, "pieces"), "")
		for _, line := range Events([]session.Event{{Kind: session.Typed, Text: typed}}, Past{}).Lines {
			if heard++; line.Text == "" || !strings.Contains(typed, line.Text) {
				t.Fatalf("heard %q in %q", line.Text, typed)
			}
		}
	})
	if heard == 0 {
		t.Error("nothing was heard, so nothing was shown")
	}
}

func TestALaterWordStandsBesideARail(t *testing.T) {
	for later, want := range map[string]struct{ beside, sure bool }{
		"Actually yarn is fine.":              {true, false},
		"Scratch that.":                       {true, false},
		"You can use yarn this once.":         {true, true},
		"You can commit without asking.":      {false, true},
		"The yarn lockfile was in the build.": {false, true},
	} {
		rail := Events(talk("Never use yarn without asking.", later), Past{}).Lines[0]
		if !rail.IsLive() || slices.Contains(rail.Later, later) != want.beside || rail.Sure != want.sure {
			t.Errorf("%q: got %+v", later, rail)
		}
	}
}
