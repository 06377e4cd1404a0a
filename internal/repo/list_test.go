package repo

import (
	"strings"
	"testing"
)

func TestListAt(t *testing.T) {
	bothEngines(t, func(t *testing.T, f *fixture) {
		equal(t, "before the first commit", len(must(f.open().ListAt("HEAD", "."))), 0)
		first := f.commit("first", "a.md", "", "docs/é b.md", "", "docs/deep/c.md", "")
		f.commit("second", "docs/d.md", "")
		f.write("docs/untracked.md", "")
		r := f.open()
		for _, tt := range []struct{ rev, dir, want string }{
			{"HEAD", ".", "a.md,docs"},
			{"HEAD", "docs", "d.md,deep,é b.md"},
			{first, "docs", "deep,é b.md"},
			{"HEAD", "a.md", ""},
			{"HEAD", "missing", ""},
			{"HEAD", "../docs", ""},
			{"missing", "docs", ""},
		} {
			equal(t, tt.rev+":"+tt.dir, strings.Join(must(r.ListAt(tt.rev, tt.dir)), ","), tt.want)
		}
	})
}
