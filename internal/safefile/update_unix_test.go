//go:build unix

package safefile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestLinksAreWrittenThroughAndTheModeKept(t *testing.T) {
	s, path := setUp(t)
	link := filepath.Join(filepath.Dir(path), "link")
	must(t, os.Symlink("new/real", link))
	must(t, os.Symlink("link", path))
	update(t, s, path, appending("a"))
	must(t, os.Chmod(path, 0o773))
	update(t, s, path, appending("b"))
	target := filepath.Join(filepath.Dir(path), "new", "real")
	info, err := os.Lstat(target)
	must(t, err)
	if get(t, target) != "ab" || info.Mode() != 0o773 {
		t.Errorf("content %q, mode %v", get(t, target), info.Mode())
	}
}

func TestLinkLoopsAreRefused(t *testing.T) {
	for _, destination := range []string{"notes.md", "missing/../notes.md"} {
		s, path := setUp(t)
		must(t, os.Symlink(destination, path))
		if _, err := s.Update(path, appending("a")); err == nil {
			t.Errorf("wrote through a link to %s", destination)
		}
	}
}

func TestPlanningDoesNotOpenAPipe(t *testing.T) {
	_, path := setUp(t)
	must(t, syscall.Mkfifo(path, 0o600))
	if _, err := Needed([]Edit{{Path: path, Change: appending("a")}}); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("got %v", err)
	}
}

func TestAFullDiskLeavesTheFileWhole(t *testing.T) {
	s, path := setUp(t)
	content := strings.Repeat("a", 2<<20)
	put(t, path, content)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	_, draftErr := s.Update(path, appending("b"))
	_, backupErr := s.Update(path, func([]byte) ([]byte, error) { return []byte("b"), nil })
	saveErr := Save(path, []byte(content+"b"))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if draftErr == nil || saveErr == nil || backupErr == nil || get(t, path) != content || backups(t, s.Dir) != nil {
		t.Errorf("errors %v, %v and %v; the file or a backup is torn", draftErr, backupErr, saveErr)
	}
	wantOnly(t, path)
}

// One of the writers cannot reach the store, as in a sandbox.
func TestProcessesLoseNoUpdate(t *testing.T) {
	s, path := setUp(t)
	runWriters(t, path, s.Dir, "", s.Dir, "")
}
