package lint_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"handoff/handoff"
)

func (s *scratch) git(args ...string) string {
	s.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), fmt.Sprintf("GIT_COMMITTER_DATE=%d +0000", start.Unix()))
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (s *scratch) commit(pairs ...string) {
	s.write(pairs...)
	s.git("add", "-A")
	s.git("commit", "-q", "-m", "Change files")
}

// advance adds empty commits, which differ from branch to branch.
func (s *scratch) advance(n int) {
	branch := s.git("branch", "--show-current")
	for range n {
		s.git("commit", "-q", "--allow-empty", "-m", "Work on "+branch)
	}
}

func (s *scratch) head() string { return s.git("rev-parse", "--short=12", "HEAD") }

// stamped returns a complete handoff that was written here and now.
func (s *scratch) stamped() string {
	return handoff.Stamp{At: start, Branch: s.git("branch", "--show-current"), Head: s.head()}.String() + "\n" + complete
}

// onSide commits a stamped handoff on a long branch, and returns to main, which has moved too.
func (s *scratch) onSide() {
	s.git("switch", "-q", "-c", "side")
	s.advance(11)
	s.commit("HANDOFF.md", s.stamped())
	s.git("switch", "-q", "main")
	s.advance(11)
}

var historyCases = map[string]func(*scratch){
	"stale past ten commits, and an error past seven days": func(s *scratch) {
		s.commit("HANDOFF.md", s.stamped())
		s.advance(10)
		s.now = start.AddDate(1, 0, 0)
		s.expect("")
		s.advance(1)
		s.expect("stale-state error 1")
		s.now = start.AddDate(0, 0, 7)
		s.expect("stale-state warning 1")
	},
	"an edit that leaves the stamp is no refresh": func(s *scratch) {
		text := s.stamped()
		s.commit("HANDOFF.md", text)
		s.advance(10)
		s.commit("HANDOFF.md", text+"- More.\n")
		s.expect("stale-state warning 1")
	},
	"uncommitted, it is counted from the stamp's head": func(s *scratch) {
		s.write("HANDOFF.md", s.stamped())
		s.advance(11)
		s.expect("stale-state warning 1")
	},
	"unstamped, from its last commit or a stated one": func(s *scratch) {
		first := s.head()
		s.commit("HANDOFF.md", complete)
		s.advance(11)
		s.expect("stale-state warning 9")
		s.commit("HANDOFF.md", complete+"- More.\n")
		s.expect("")
		s.commit("HANDOFF.md", complete+"- Commit: "+first+"\n")
		s.expect("stale-state warning 9")
	},
	"merge": func(s *scratch) {
		s.onSide()
		s.git("merge", "-q", "--no-edit", "side")
		s.expect("")
	},
	"squash": func(s *scratch) {
		s.onSide()
		s.git("merge", "-q", "--squash", "side")
		s.commit()
		s.git("branch", "-D", "side")
		s.expect("")
	},
	"rebase": func(s *scratch) {
		s.onSide()
		s.git("rebase", "-q", "main", "side")
		s.expect("")
	},
	"shallow clone": func(s *scratch) {
		s.commit("HANDOFF.md", complete+"- Commit: "+s.head()+"\n")
		s.advance(2)
		clone := s.TempDir()
		s.git("clone", "-q", "--depth=1", "file://"+filepath.ToSlash(s.dir), clone)
		s.dir = clone
		s.expect("")
	},
	"a branch and a commit of another history": func(s *scratch) {
		s.git("switch", "-q", "-c", "side")
		s.advance(1)
		stamped, fields := s.stamped(), complete+"- Branch: `side`\n- Commit: "+s.head()+"\n"
		s.git("switch", "-q", "main")
		s.write("HANDOFF.md", stamped)
		s.expect("wrong-branch warning 1")
		s.write("HANDOFF.md", fields)
		s.expect("wrong-branch warning 11, unknown-commit warning 12")
		s.git("merge", "-q", "side")
		s.expect("")
	},
	"only labelled fields": func(s *scratch) {
		s.write("HANDOFF.md", complete+"- The branch side holds build 9f8e7d6c5b.\n```\ncommit: 9f8e7d6c5b\n```\n")
		s.expect("")
		s.write("HANDOFF.md", complete+"- **Last commit:** `9f8e7d6c5b`\n")
		s.expect("unknown-commit warning 11")
	},
	"a new branch and a detached HEAD": func(s *scratch) {
		s.write("HANDOFF.md", s.stamped())
		s.git("switch", "-q", "-c", "next")
		s.expect("")
		s.git("switch", "-q", "--detach")
		s.expect("")
	},
	"a path that was there and is gone": func(s *scratch) {
		s.commit("HANDOFF.md", complete+"- See `src/feed.go`.\n- Write src/new.go and/or v1.2.\n## Dead ends\n- src/feed.go, because it was slow.\n")
		s.expect("")
		s.git("mv", "src/feed.go", "src/import.go")
		s.commit()
		s.expect("dead-path warning 11")
		s.commit("HANDOFF.md", complete+"- Removed `src/feed.go`.\n")
		s.expect("")
	},
}

func TestRulesOnHistory(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("the histories are built with git")
	}
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "GIT_") || name == "XDG_CONFIG_HOME" {
			t.Setenv(name, "")
			newScratch(t).check(os.Unsetenv(name))
		}
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for name, test := range historyCases {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t)
			s.git("init", "-q", "-b", "main", "--template=")
			s.commit("src/feed.go", "package feed\n")
			test(s)
		})
	}
}
