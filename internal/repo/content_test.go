package repo

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"handoff/internal/safefile"
)

func TestRead(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		f.commit("one", "big", strings.Repeat("x", 1e5), "dir/a", "12345", "empty", "", "new", "dir/a")
		f.git("update-index", "--add", "--cacheinfo", "120000,"+f.git("rev-parse", "HEAD:new")+",link")
		f.git("commit", "-q", "-m", "link")
		r := f.open()
		for _, test := range []struct {
			path string
			want Blob
			ok   bool
		}{
			{"big", Blob{Size: 1e5}, true},
			{"./dir/a", Blob{Data: []byte("12345"), Size: 5}, true},
			{"empty", Blob{Data: []byte{}}, true},
			{"link", Blob{Data: []byte("dir/a"), Link: true, Size: 5}, true},
			{path: "dir"}, {path: "dir/a/b"}, {path: "missing"}, {path: "../big"}, {path: "big\nHEAD"},
		} {
			got, ok, err := r.ReadAt("HEAD", test.path, 5)
			check(t, err)
			equal(t, test.path, got, test.want)
			equal(t, test.path+" found", ok, test.ok)
		}
		equal(t, "exist", must(r.ExistAt("main", []string{"dir/", "dir/a", "di", "/dir"})),
			map[string]bool{"dir/": true, "dir/a": true, "di": false, "/dir": false})
		for path, want := range map[string]bool{"dir": true, "dir/a": true, "di": false, "d*": false, "../x": false} {
			equal(t, "tracked "+path, must(r.Tracked(path)), want)
		}
	})
}

func TestStagedChanges(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		f.commit("one", "old", "same", "unstaged", "1")
		r := f.open()
		equal(t, "at first", len(must(r.StagedChanges())), 0)
		f.write("unstaged", "2", "intended", "3")
		f.git("mv", "old", "new")
		f.git("add", "-N", "intended")
		equal(t, "changes", must(r.StagedChanges()), []string{"new", "old"})
		for path, want := range map[string]string{"old": "none", "new": "same", "unstaged": "1", "intended": "none"} {
			equal(t, path, content(r.ReadStaged(path, 9)), want)
		}
		equal(t, "dirty", must(r.Dirty()), []string{"intended", "new", "old", "unstaged"})
	})
}

func (f *fixture) touch(path string) {
	later := time.Now().Add(time.Hour)
	check(f.t, os.Chtimes(filepath.Join(f.dir, path), later, later))
}

func TestDirty(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		f.write(filepath.Join(os.Getenv("HOME"), ".config/git/ignore"), "*.swp\n", ".git/info/exclude", "private\n")
		f.commit("one", ".gitignore", "# note\n*.log\n!keep.log\n!/src/\n/top\nout/\ngen/**\n!gen/keep\n{a,b}\n[!x]y \n", ".gitattributes", "crlf text\n",
			"src/.gitignore", "/local\n", "src/edited", "1", "gone", "", "touched", "1", "crlf", "a\r\n", "mode", "")
		f.git("config", "core.fileMode", "false")
		f.git("config", "status.showUntrackedFiles", "no")
		check(t, os.Remove(filepath.Join(f.dir, "gone")))
		check(t, os.Chmod(filepath.Join(f.dir, "mode"), 0o755))
		f.write("src/edited", "2")
		f.touch("touched")
		f.touch("crlf")
		for name := range strings.FieldsSeq("a.swp private src/a.log src/keep.log top src/top out/a src/out src/local local logs/a.log new/deep/a new/b gen/keep gen/x a {a,b} zy xy") {
			f.write(name, "")
		}
		index := readText(filepath.Join(f.dir, ".git/index"))
		equal(t, "dirty", strings.Join(must(f.open().Dirty()), " "), "a gen/ gone local new/ src/edited src/keep.log src/out src/top xy")
		equal(t, "index untouched", readText(filepath.Join(f.dir, ".git/index")) == index, true)
	})
}

func TestDirtySubmodule(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		f.commit("one", "a", "")
		f.git("submodule", "add", "-q", f.dir, "inner")
		f.commit("two")
		f.write("inner/a", "edited")
		equal(t, "same commit", len(must(f.open().Dirty())), 0)
		f.git("-C", "inner", "commit", "-qam", "moved")
		equal(t, "moved", must(f.open().Dirty()), []string{"inner"})
	})
}

func TestConfiguredProgramsDoNotRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the configured program is a shell command")
	}
	f := newFixture(t)
	f.commit("one", "a", "1", ".gitattributes", "a filter=mark\n")
	f.git("config", "filter.mark.clean", "touch ran; cat")
	f.git("config", "filter.mark.required", "true")
	f.git("config", "core.fsmonitor", "touch ran")
	f.touch("a")
	r := f.open()
	equal(t, "dirty", len(must(r.Dirty())), 0)
	equal(t, "staged", len(must(r.StagedChanges())), 0)
	equal(t, "a program ran", safefile.Exists(filepath.Join(f.dir, "ran")), false)
}
