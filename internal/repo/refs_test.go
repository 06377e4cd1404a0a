package repo

import (
	"strings"
	"testing"
	"time"
)

func TestResolve(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		first := f.commit("one", "a", "")
		f.git("tag", "-a", "-m", "release", "v1")
		f.git("branch", "fix/é")
		head := f.commit("Wrapped\nsubject\n\nBody.\n\nMore.")
		r := f.open()
		for rev, want := range map[string]string{
			"HEAD": head, "main": head, head: head, head[:7]: head, strings.ToUpper(first[:8]): first, "v1": first, "fix/é": first,
			"": "", "fix": "", "main/x": "", "HEAD~1": "", "--all": "", ":/one": "", "main\nHEAD": "", "../config": "", "config": "",
			"main@{1}": "", "@": "", "-": "", "a\u200cb": "", strings.Repeat("x", 300): "", strings.Repeat("1", 40): "", head[:3]: "", f.git("rev-parse", "HEAD:a"): "",
		} {
			c, ok, err := r.Resolve(rev)
			if err != nil || c.Hash != want || ok != (want != "") {
				t.Errorf("Resolve(%q) = %q, %v, %v, want %q", rev, c.Hash, ok, err, want)
			}
		}
		c, _, _ := r.Resolve("HEAD")
		equal(t, "fields", []string{c.Subject, c.Body, c.Time.Format(time.RFC3339)},
			[]string{"Wrapped subject", "Body.\n\nMore.", "2023-11-14T23:45:20+01:30"})
	})
}

func TestBranches(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		base := func(f *fixture) string { name, _ := f.open().Base(); return name }
		f.commit("one")
		equal(t, "base on main", base(f), "")
		f.git("checkout", "-q", "-b", "stable")
		equal(t, "base", base(f), "main")

		clone := f.derive("clone", "-q", f.dir)
		equal(t, "base on origin's default", base(clone), "")
		clone.git("checkout", "-q", "-b", "work")
		equal(t, "base from origin/HEAD", base(clone), "stable")
		f.commit("two")
		clone.git("pull", "-q", "--ff-only", "origin", "stable")
		equal(t, "base when the local copy is stale", base(clone), "origin/stable")
		clone.git("checkout", "-q", "--detach")
		equal(t, "detached", clone.open().Branch(), "")
	})
}

func TestConflictedRebase(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		f.commit("one", "a", "1")
		f.git("branch", "work")
		f.commit("two", "a", "2")
		f.git("checkout", "-q", "work")
		f.commit("three", "a", "3")
		if _, err := f.try("", "rebase", "main"); err == nil {
			t.Fatal("the rebase met no conflict")
		}
		r := f.open()
		equal(t, "branch", r.Branch(), "work")
		equal(t, "staged", content(r.ReadStaged("a", 9)), "none")
		equal(t, "staged changes", must(r.StagedChanges()), []string{"a"})
		equal(t, "dirty", must(r.Dirty()), []string{"a"})
	})
}
