package repo

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestPast(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		long := strings.Repeat("a line that stays\n", 5)
		f.commit("root", "edited", long+"old\n", "lib/a", "a", "lib/sub/b", "b", "empty", "", "twin", "t", "kept", "first", "staged", "s")
		f.git("checkout", "-q", "-b", "side")
		f.commit("draft", "draft", "d")
		f.git("mv", "lib", "pkg")
		f.git("rm", "-q", "draft", "edited", "empty", "twin")
		f.commit("move", "revised", long+"new\n", "blank", "", "twin1", "t", "twin2", "t", "kept", "second", "empty/file", "e")
		f.git("checkout", "-q", "main")
		f.git("merge", "-q", "--no-ff", "-m", "merge", "side")
		f.git("mv", "staged", "moved")
		past := must(f.open().Past())
		equal(t, "removed", past.Removed, []string{"staged", "edited", "empty", "lib/a", "lib/sub/b", "twin"})
		for was, now := range map[string]string{"staged": "moved", "edited": "revised", "lib": "pkg", "lib/sub": "pkg/sub", "empty": "", "twin": "", "kept": ""} {
			equal(t, "new name of "+was, past.RenamedTo(was), now)
		}
		for text, want := range map[string]bool{"first": true, "second": false} {
			equal(t, "held "+text, past.Held("kept", func(old string) bool { return old == text }), want)
		}
		shallow := must(f.derive("clone", "-q", "--no-local", "--depth=1", f.dir).open().Past())
		equal(t, "removed in a shallow clone", len(shallow.Removed), 0)
	})
}

func TestPathHistory(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		f.commit("root", "n", "stamp", "kept", "k", "dir/a", "")
		f.commit("drop", "n", "nothing")
		f.git("checkout", "-q", "-b", "side")
		f.commit("side1", "n", "stamp")
		f.commit("side2", "dir/a", "1", "dir/b", "1")
		f.git("checkout", "-q", "main")
		f.commit("empty")
		f.git("merge", "-q", "--no-ff", "-m", "merge", "side")
		f.commit("edit", "n", "stamp and more")
		f.commit("last", "x", "")
		for _, setting := range []string{"log.follow=true", "log.showRoot=false", "log.diffMerges=combined", "color.ui=always", "log.decorate=full"} {
			key, value, _ := strings.Cut(setting, "=")
			f.git("config", key, value)
		}
		r := f.open()
		for path, want := range map[string]string{"n": "edit+1", "kept": "root+5", "dir": "merge+2", "x": "last+0", "*": "none", "../n": "none"} {
			equal(t, "last change of "+path, change(r.LastChange(path)), want)
		}
		for text, want := range map[string]string{"stamp": "merge+2", "more": "edit+1", "nothing": "none"} {
			equal(t, "introduced "+text, change(r.Introduced("n", []byte(text))), want)
		}
		equal(t, "introduced by the root", change(r.Introduced("kept", []byte("k"))), "root+5")

		shallow := f.derive("clone", "-q", "--no-local", "--depth=2", f.dir).open()
		equal(t, "shallow", []bool{r.Shallow(), shallow.Shallow()}, []bool{false, true})
		equal(t, "shallow commits", subjects(shallow.Commits("", 0)), "last edit")
		equal(t, "beyond the boundary", change(shallow.LastChange("kept")), "none")
		equal(t, "introduced at the boundary", change(shallow.Introduced("n", []byte("stamp"))), "edit+1")

		f.git("config", "uploadpack.allowFilter", "true")
		partial := f.derive("clone", "-q", "--no-local", "--filter=blob:none", f.dir).open()
		equal(t, "introduced without old blobs", change(partial.Introduced("n", []byte("stamp"))), "edit+1")
	})
}

func TestBinaryTakesOverFromGoGit(t *testing.T) {
	f := newFixture(t)
	f.commit("one")
	f.commit("two")
	// go-git does not see the packs that this task names "loose-*".
	f.git("maintenance", "run", "--task=loose-objects")
	f.git("prune-packed")
	equal(t, "packs", len(must(filepath.Glob(filepath.Join(f.dir, ".git/objects/pack/loose-*.pack")))), 1)
	equal(t, "commits", subjects(f.open().Commits("", 0)), "two one")
	if _, err := f.open().Commits("gone", 0); err == nil {
		t.Error("an unknown starting point gave no error")
	}
}

// Random merge graphs, with many equal dates, must give what git itself gives.
func TestWalksAgreeWithGit(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		const size = 40
		random := rand.New(rand.NewPCG(1, 2))
		var stream strings.Builder
		for i := 1; i <= size; i++ {
			fmt.Fprintf(&stream, "commit refs/heads/c%d\nmark :%d\ncommitter dev <dev@example.com> %d +0000\ndata 3\n%03d\n", i, i, 1700000000+i/8, i)
			if i > 1 {
				fmt.Fprintf(&stream, "from :%d\n", max(1, i-1-random.IntN(3)))
			}
			if i > 8 && random.IntN(3) == 0 {
				fmt.Fprintf(&stream, "merge :%d\n", i-4-random.IntN(4))
			}
		}
		must(f.try(stream.String(), "fast-import", "--quiet"))
		r := f.open()
		for range 30 {
			head, since := fmt.Sprint("c", size-random.IntN(10)), fmt.Sprint("c", 1+random.IntN(size))
			f.write(".git/HEAD", "ref: refs/heads/"+head+"\n")
			span := since + ".." + head
			equal(t, span, subjects(r.Commits(since, 12)), strings.ReplaceAll(f.git("log", "-12", "--format=%s", span), "\n", " "))
			n, ancestor, err := r.Behind(since)
			check(t, err)
			_, notAncestor := f.try("", "merge-base", "--is-ancestor", since, head)
			equal(t, "behind in "+span, strconv.Itoa(n), f.git("rev-list", "--count", "--first-parent", span))
			equal(t, "ancestor in "+span, ancestor, notAncestor == nil)
		}
	})
}
