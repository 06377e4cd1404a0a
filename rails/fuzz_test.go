package rails_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"handoff/internal/markdown"
	"handoff/rails"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"- Check first. [ask `git push` on `main` unless `git push -n` containing `x` without `make test`]\n",
		"Run make. Never use sudo ([ask `sudo *`]). Do not edit `dist/`. Then rest.\n",
		"## Rails\n- Tabs ([deny edit `a/**` unless `a/b`]). No spaces ([guard off]).\n- A [ask `a` when `b`]\n",
		"Never:\n- push to main\n- run `make drop` without `make backup`\n\nNever run:\n```\nrm -rf db\n```\n",
		"## Permissions\n- Push. [allow `git push`] [allow edit `db/`] [until 2031-05-06]\n",
		"---\npaths: [\"db/**\"]\n---\n# No `git rebase` [deny tool `mcp__*`]\n| a | b |\n|-|-|\n| Never commit | c |\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := markdown.Parse([]byte(text))
		if err != nil {
			return
		}
		set := read(t, text, rails.Options{})
		checkPlace := func(at rails.Place) {
			if at.Start < 0 || at.End <= at.Start || at.End > len(file.Text) || at.Line != file.Line(at.Start) {
				t.Fatalf("%+v is no place in the file", at)
			}
		}
		for _, fault := range set.Faults {
			checkPlace(fault.Place)
		}
		for _, permission := range set.Permissions {
			checkPlace(permission.Place)
			if permission.Confirmed {
				t.Errorf("a file confirmed %+v", permission)
			}
		}
		for _, rail := range set.Rails {
			checkPlace(rail.Place)
			for _, guard := range rail.Guards {
				checkGuard(t, guard)
			}
		}
		differsOnlyInDerived := func(with, without rails.Rail) bool {
			tagged := slices.DeleteFunc(with.Guards, func(g rails.Guard) bool { return g.Derived })
			return with.Place == without.Place && with.ID == without.ID && slices.Equal(tagged, without.Guards)
		}
		if bare := read(t, text, rails.Options{NoDerived: true}); !slices.EqualFunc(set.Rails, bare.Rails, differsOnlyInDerived) {
			t.Errorf("without derived guards, the rails are %+v", bare.Rails)
		}
	})
}

// checkGuard requires that a guard can work, and that it can be written as a tag.
func checkGuard(t *testing.T, guard rails.Guard) {
	if err := guard.Validate(); err != nil {
		t.Fatalf("%+v: %v", guard, err)
	}
	if guard.Derived && guard.Decision != rails.Ask {
		t.Fatalf("%+v is a guess, and may only ask", guard)
	}
	guard.Derived = false
	if again := read(t, "- A rule. "+guard.Tag().String(), rails.Options{}); !hasOnly(again, guard) {
		t.Fatalf("%s reads back as %+v", guard.Tag(), again)
	}
}

// FuzzGuardTag writes a tag in each place where one may stand. It must guard as written, or be reported.
func FuzzGuardTag(f *testing.F) {
	f.Add(false, "git push", "main", "git push -n", "WIP", "make test")
	f.Add(false, "echo `id` [a]", "", "", "Done. Next", "")
	f.Add(true, "db/[", "", "db/seeds/", "", "")
	f.Fuzz(func(t *testing.T, isPath bool, pattern, branch, unless, containing, without string) {
		const longest = 150 // keeps the tag within what a code span may hold
		all := strings.Join([]string{pattern, branch, unless, containing, without}, " ")
		if len(all) > longest || !utf8.ValidString(all) || strings.Contains(all, "\x00") || markdown.Fold(pattern) == "" {
			return
		}
		guard := rails.Guard{
			Decision: rails.Deny, On: rails.OnRun, Pattern: markdown.Fold(pattern), Branch: markdown.Fold(branch),
			Unless: markdown.Fold(unless), Containing: markdown.Fold(containing), Without: markdown.Fold(without),
		}
		if isPath {
			guard.On = rails.OnEdit
		}
		for _, frame := range []string{"- A rule. TAG", "A rule TAG.", "## A rule TAG", "Run make. A rule (TAG). Then rest.", "## Rails\n- A rule (TAG). Then rest."} {
			text := strings.Replace(frame, "TAG", guard.Tag().String(), 1)
			set := read(t, text, rails.Options{NoDerived: true})
			if err := guard.Validate(); err == nil && !hasOnly(set, guard) || err != nil && len(set.Faults) == 0 {
				t.Errorf("%q reads as %+v; the guard's fault is %v", text, set, err)
			}
		}
	})
}

func hasOnly(set rails.Set, guard rails.Guard) bool {
	return len(set.Faults) == 0 && len(set.Rails) == 1 && slices.Equal(set.Rails[0].Guards, []rails.Guard{guard})
}

func read(t *testing.T, text string, opts rails.Options) rails.Set {
	t.Helper()
	set, err := rails.Read("AGENTS.md", []byte(text), opts)
	if err != nil {
		t.Fatal(err)
	}
	return set
}
