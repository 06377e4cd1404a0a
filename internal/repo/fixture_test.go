package repo

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// fixture is a scratch worktree, built with the git binary whichever engine is under test.
type fixture struct {
	t       *testing.T
	dir     string
	program string
	env     []string
	clock   *int
	binary  bool
}

// bothEngines runs test with and without git on PATH, in a new repository on branch main.
func bothEngines(t *testing.T, test func(*testing.T, *fixture)) {
	t.Helper()
	t.Run("binary", func(t *testing.T) { test(t, newFixture(t)) })
	t.Run("embedded", func(t *testing.T) {
		f := newFixture(t)
		f.binary = false
		t.Setenv("PATH", "")
		test(t, f)
	})
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	program, err := exec.LookPath("git")
	if err != nil {
		t.Skip("the fixtures are built with git")
	}
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "GIT_") || name == "XDG_CONFIG_HOME" {
			t.Setenv(name, "")
			check(t, os.Unsetenv(name))
		}
	}
	t.Setenv("HOME", realPath(t.TempDir()))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	f := &fixture{t: t, dir: filepath.Join(realPath(t.TempDir()), "café shop"), program: program, env: os.Environ(), clock: new(1700000000), binary: true}
	check(t, os.Mkdir(f.dir, 0o755))
	f.git("init", "-q", "-b", "main", "--template=")
	return f
}

func (f *fixture) try(input string, args ...string) (string, error) {
	cmd := exec.Command(f.program, append([]string{"-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "protocol.file.allow=always", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir, cmd.Stdin = f.dir, strings.NewReader(input)
	cmd.Env = append([]string{fmt.Sprintf("GIT_COMMITTER_DATE=%d +0130", *f.clock), "GIT_AUTHOR_DATE=1600000000 -0500"}, f.env...)
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (f *fixture) git(args ...string) string {
	f.t.Helper()
	out, err := f.try("", args...)
	if err != nil {
		f.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return out
}

// write takes pairs of path and content.
func (f *fixture) write(pairs ...string) {
	f.t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		file := joinUnlessAbs(f.dir, pairs[0])
		check(f.t, os.MkdirAll(filepath.Dir(file), 0o755))
		check(f.t, os.WriteFile(file, []byte(pairs[1]), 0o644))
	}
}

func (f *fixture) commit(message string, pairs ...string) string {
	f.t.Helper()
	*f.clock += 60
	f.write(pairs...)
	f.git("add", "-A")
	f.git("commit", "-q", "--allow-empty", "-m", message)
	return f.git("rev-parse", "HEAD")
}

// derive runs a git command that makes a worktree at its last argument, which it adds.
func (f *fixture) derive(args ...string) *fixture {
	f.t.Helper()
	other := *f
	other.dir = filepath.Join(realPath(f.t.TempDir()), "other")
	f.git(append(args, other.dir)...)
	return &other
}

func (f *fixture) open() *Repo {
	f.t.Helper()
	r, ok := Open(f.dir)
	if !ok {
		f.t.Fatalf("no repository at %s", f.dir)
	}
	f.t.Cleanup(func() { check(f.t, r.Close()) })
	return r
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// content, change and subjects put answers in a form that is short to compare.
func content(blob Blob, ok bool, err error) string {
	if !must(ok, err) {
		return "none"
	}
	return string(blob.Data)
}

func change(c Change, ok bool, err error) string {
	if !must(ok, err) {
		return "none"
	}
	return fmt.Sprintf("%s+%d", c.Commit.Subject, c.Behind)
}

func subjects(commits []Commit, err error) string {
	var list []string
	for _, c := range must(commits, err) {
		list = append(list, c.Subject)
	}
	return strings.Join(list, " ")
}
