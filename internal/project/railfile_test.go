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
		"## Rails\n\nSome prose.\n\n## Next\n", "## Rails\n## Next\n", "## Rails\n1. One.\n", "# Labels\r\rtext\r", "\xff\xfe#\x00 \x00A\x00\n\x00",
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
		if after, err := project.WithoutRails(with, set.Rails[at].Place); string(after) != before || err != nil {
			t.Errorf("%q became %q and then %q: %v", before, with, after, err)
		}
	}
}

func FuzzRailFile(f *testing.F) {
	f.Add("# Labels\n\nSee @a.md. Never push. Keep calm.\nNever push.\n\n## Rails\n* Never push.\n")
	f.Add("Never:\n- push\n\n| a | Never push. |\n|-|-|\n<<<<<<< a\n```\n=======\n>>>>>>> b")
	f.Fuzz(func(t *testing.T, text string) {
		with, err := project.WithRail([]byte(text), handoff.NewItem("Never push."))
		if err != nil {
			return
		}
		set, err := rails.Read("AGENTS.md", with, rails.Options{NoDerived: true})
		if err != nil {
			t.Fatal(err)
		}
		var places []rails.Place
		for _, rail := range set.Rails {
			places = append(places, rail.Place)
		}
		if left, err := project.WithoutRails(with, places...); err != nil || len(places) > 0 && len(left) >= len(with) {
			t.Errorf("%q without its rails is %q: %v", with, left, err)
		}
	})
}
