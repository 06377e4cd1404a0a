package project_test

import (
	"slices"
	"testing"

	"handoff/handoff"
	"handoff/internal/project"
	"handoff/rails"
)

func TestAddingAndDroppingARailRestoresTheFile(t *testing.T) {
	for _, before := range []string{
		"", "# Labels", "# Labels\n", "# Labels\n\n\n", "\ufeff# Labels\r\n\r\ntext\r\n", "## Rails\n+ One.\n  more\n\n## Next\n", "## Rails\n\n- One.",
		"## Rails\n\nSome prose.\n\n## Next\n", "## Rails\n## Next\n", "## Rails\n1. One.\n", "\xff\xfe#\x00 \x00A\x00\n\x00",
	} {
		with, err := project.WithRail([]byte(before), handoff.NewItem("Bold addresses."))
		if err != nil {
			t.Fatal(err)
		}
		set, err := rails.Read("AGENTS.md", with, rails.Options{})
		at := slices.IndexFunc(set.Rails, func(r rails.Rail) bool { return r.Text == "Bold addresses." })
		if err != nil || at < 0 {
			t.Fatalf("the rail is not read from %q: %v", with, err)
		}
		if after, err := project.WithoutRail(with, set.Rails[at].Place); string(after) != before || err != nil {
			t.Errorf("%q became %q and then %q: %v", before, with, after, err)
		}
	}
}
