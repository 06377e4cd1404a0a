package rails_test

import (
	"fmt"
	"testing"

	"handoff/rails"
)

func railsOf(t *testing.T, text string) []rails.Rail {
	t.Helper()
	set, err := rails.Read("AGENTS.md", []byte(text), rails.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set.Rails
}

func TestDiff(t *testing.T) {
	for _, test := range []struct{ before, after, want string }{
		{"Never log postcodes.", "# Other\n\n* Never log postcodes.", ""},
		{"Never log postcodes.", "Do not ever log a postcode.", ""},
		{"Do not touch the fonts folder.", "Never modify the fonts directory.", ""},
		{"Never log postcodes.", "Never log postcodes or names.", ""},
		{"Never log postcodes. [ask `tail`]", "Never log postcodes. [deny `tail`]", ""},
		{"Never log postcodes.", "", "gone"},
		{"Never log postcodes. Never log names.", "Never log names.", "gone"},
		{"Never log postcodes or names.", "Never log postcodes.", "weaker"},
		{"Never log postcodes.", "Avoid logging postcodes where possible.", "weaker"},
		{"Never log postcodes.", "Never log postcodes unless it helps.", "weaker"},
		{"No tailing. [deny `tail`]", "No tailing. [ask `tail`]", "weaker"},
		{"No tailing. [deny `tail`]", "No tailing. [guard off]", "weaker"},
		{"Never log postcodes.", "---\npaths: [docs/**]\n---\n- Never log postcodes.", "weaker"},
	} {
		got := ""
		for _, loss := range rails.Diff(railsOf(t, test.before), railsOf(t, test.after)) {
			if got = "weaker"; loss.New == nil {
				got = "gone"
			}
		}
		if got != test.want {
			t.Errorf("%q to %q: got %q, want %q", test.before, test.after, got, test.want)
		}
	}
}

func TestDiffReportsEveryLossAmongThousands(t *testing.T) {
	var before, after []rails.Rail
	for i := range 3000 {
		before = append(before, rails.New(fmt.Sprintf("Never close depot %d.", i), rails.Options{NoDerived: true}))
		after = append(after, rails.New(fmt.Sprintf("Never print label %d.", i), rails.Options{NoDerived: true}))
	}
	if losses := rails.Diff(before, append(after, before[2999])); len(losses) != 2999 || losses[2998].Old.ID != before[2998].ID {
		t.Errorf("got %d losses, want all but the last rail", len(losses))
	}
}
