package repo

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOpen(t *testing.T) {
	f := newFixture(t)
	f.commit("one", "a/b/c", "", "a/.git/stray", "")
	linked := f.derive("worktree", "add", "-q", "-b", "side")
	gitDir := filepath.Join(f.dir, ".git")
	for dir, want := range map[string][3]string{
		filepath.Join(f.dir, "a", "b"):       {f.dir, gitDir, gitDir},
		filepath.Join(f.dir, "not", "there"): {f.dir, gitDir, gitDir},
		filepath.Join(linked.dir, "a"):       {linked.dir, filepath.Join(gitDir, "worktrees", "other"), gitDir},
	} {
		r, ok := Open(dir)
		if !ok {
			t.Fatalf("no repository at %s", dir)
		}
		equal(t, dir, [3]string{r.Root, r.GitDir, r.CommonDir}, want)
	}
	t.Setenv("GIT_CEILING_DIRECTORIES", f.dir)
	_, ok := Open(filepath.Join(f.dir, "a"))
	equal(t, "found below a ceiling", ok, false)
}

func TestLayouts(t *testing.T) {
	clone := func(options ...string) func(*fixture) *fixture {
		return func(f *fixture) *fixture {
			return f.derive(append(append([]string{"clone", "-q"}, options...), f.dir)...)
		}
	}
	after := func(args ...string) func(*fixture) *fixture {
		return func(f *fixture) *fixture { f.git(args...); return f }
	}
	for name, layout := range map[string]func(*fixture) *fixture{
		"packed":       after("gc", "-q"),
		"detached":     after("checkout", "-q", "--detach"),
		"index v4":     after("update-index", "--index-version", "4"),
		"sparse":       after("sparse-checkout", "set", "my docs"),
		"sparse index": after("sparse-checkout", "set", "--sparse-index", "my docs"),
		"shared":       clone("--shared"),
		"shallow":      clone("--no-local", "--depth=3"),
		"linked":       func(f *fixture) *fixture { return f.derive("worktree", "add", "-q", "-b", "side") },
		"submodule": func(f *fixture) *fixture {
			outer := f.derive("init", "-q")
			outer.git("submodule", "add", "-q", f.dir, "inner")
			outer.dir = filepath.Join(outer.dir, "inner")
			return outer
		},
	} {
		t.Run(name, func(t *testing.T) {
			bothEngines(t, func(t *testing.T, f *fixture) {
				fillLayout(f)
				checkLayout(t, layout(f))
			})
		})
	}
}

const notes = "my docs/é[1].md"

func fillLayout(f *fixture) {
	f.commit("zero")
	f.commit("one", "src/a", "a")
	f.commit("two", notes, "old")
	f.commit("three", "src/a", "b")
}

func checkLayout(t *testing.T, f *fixture) {
	t.Helper()
	f.write(notes, "new", "loose", "")
	f.git("add", "my docs")
	r := f.open()
	equal(t, "commits", subjects(r.Commits(f.git("rev-parse", "--short", "HEAD~2"), 0)), "three two")
	equal(t, "last change", change(r.LastChange(notes)), "two+1")
	equal(t, "introduced", change(r.Introduced(notes, []byte("old"))), "two+1")
	equal(t, "committed", content(r.ReadAt("HEAD", notes, 9)), "old")
	equal(t, "staged", content(r.ReadStaged(notes, 9)), "new")
	equal(t, "staged, unchanged", content(r.ReadStaged("src/a", 9)), "b")
	equal(t, "staged changes", must(r.StagedChanges()), []string{notes})
	equal(t, "dirty", must(r.Dirty()), []string{"loose", notes})
	equal(t, "tracked", must(r.Tracked("src/a")), true)
}

func TestFormatsThatNeedTheBinary(t *testing.T) {
	for name, setUp := range map[string][]string{
		"SHA-256":  {"init", "-q", "--object-format=sha256"},
		"reftable": {"init", "-q", "--ref-format=reftable"},
		"split":    {"config", "core.splitIndex", "true"},
	} {
		t.Run(name, func(t *testing.T) {
			bothEngines(t, func(t *testing.T, f *fixture) {
				check(t, os.RemoveAll(filepath.Join(f.dir, ".git")))
				if setUp[0] != "init" {
					f.git("init", "-q")
				}
				if out, err := f.try("", setUp...); err != nil {
					t.Skip("this git is too old: ", strings.SplitN(out, "\n", 2)[0])
				}
				f.git("checkout", "-q", "-b", "work")
				fillLayout(f)
				if f.binary {
					equal(t, "branch", f.open().Branch(), "work")
					checkLayout(t, f)
				} else if _, err := f.open().Dirty(); err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), "install git") {
					t.Errorf("error = %v, want the cause and a remedy", err)
				}
			})
		})
	}
}

func TestUnborn(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		r := f.open()
		equal(t, "dirty without an index", len(must(r.Dirty())), 0)
		equal(t, "staged without an index", len(must(r.StagedChanges())), 0)
		f.write("a", "text")
		f.git("add", "a")
		equal(t, "branch", r.Branch(), "main")
		equal(t, "commits", subjects(r.Commits("", 0)), "")
		equal(t, "last change", change(r.LastChange("a")), "none")
		equal(t, "committed", content(r.ReadAt("HEAD", "a", 9)), "none")
		equal(t, "staged", content(r.ReadStaged("a", 9)), "text")
		equal(t, "exist", must(r.ExistAt("HEAD", []string{"a"}))["a"], false)
	})
}

func TestHooksDir(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		f.commit("one")
		home, linked := os.Getenv("HOME"), f.derive("worktree", "add", "-q")
		hooks := func() string { return must(linked.open().HooksDir()) }
		equal(t, "default", hooks(), filepath.Join(f.dir, ".git", "hooks"))
		f.git("config", "--global", "core.hooksPath", "~/hooks")
		equal(t, "global", hooks(), filepath.Join(home, "hooks"))
		f.write(filepath.Join(home, "extra"), "[core]\nhooksPath = ~/included\n")
		f.git("config", "--global", "includeIf.gitdir:elsewhere/.path", "extra")
		equal(t, "not included", hooks(), filepath.Join(home, "hooks"))
		f.git("config", "--global", "includeIf.gitdir:café shop/.path", "extra")
		equal(t, "included", hooks(), filepath.Join(home, "included"))
		f.git("config", "core.hooksPath", ".husky/_")
		equal(t, "relative", hooks(), filepath.Join(linked.dir, ".husky", "_"))
	})
}

func TestInheritedEnvironment(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		f.commit("one", "a", "committed")
		other := f.derive("clone", "-q", f.dir)
		other.commit("two", "a", "other")
		t.Chdir(f.dir)
		outside := filepath.Join(t.TempDir(), "index")
		for _, index := range []string{".git/next-index", outside} {
			f.env = append(f.env, "GIT_INDEX_FILE="+index)
			f.write("a", index)
			f.git("add", "a")
			t.Setenv("GIT_INDEX_FILE", index)
			equal(t, "own index", content(f.open().ReadStaged("a", 999)), index)
			equal(t, "other index", content(other.open().ReadStaged("a", 999)), "other")
			t.Setenv("GIT_DIR", filepath.Join(f.dir, ".git"))
			t.Setenv("GIT_WORK_TREE", ".")
		}
	})
}

func TestWorktreeNamedByEnvironment(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		f.commit("one", "a", "")
		f.write("a", "edited")
		moved := filepath.Join(t.TempDir(), "store")
		check(t, os.Rename(filepath.Join(f.dir, ".git"), moved))
		t.Setenv("GIT_DIR", moved)
		t.Setenv("GIT_WORK_TREE", f.dir)
		equal(t, "dirty", must(f.open().Dirty()), []string{"a"})
	})
}
