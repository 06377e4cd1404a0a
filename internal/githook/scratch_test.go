//go:build unix

package githook

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"handoff/internal/safefile"
)

// scratch is a repository with a stand-in for handoff on its PATH. The stand-in
// and the fixtures' hooks write to $LOG and exit with $OURS and $THEIRS.
type scratch struct {
	*testing.T
	top, root string
}

func newScratch(t *testing.T) scratch {
	top := t.TempDir()
	s := scratch{t, top, filepath.Join(top, "a repo")}
	s.must(os.MkdirAll(s.root, 0o755))
	s.write("../bin/handoff", "#!/bin/sh\necho \"handoff $*\" >>\"$LOG\"\nexit $OURS\n", 0o755)
	s.write("../.gitconfig", "[user]\nname = dev\nemail = dev@example.com\n", 0o644)
	for _, tool := range []string{"git", "sh", "bash", "awk", "cat", "dirname", "basename"} {
		path, err := exec.LookPath(tool)
		if err != nil {
			t.Skip(err)
		}
		s.link("../bin/"+tool, path)
	}
	s.git("init", "-q", "--template=")
	return s
}

func (s scratch) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s scratch) path(name string) string {
	path := filepath.Join(s.root, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o755))
	return path
}

func (s scratch) write(name, content string, mode fs.FileMode) {
	s.must(os.WriteFile(s.path(name), []byte(content), mode))
}

func (s scratch) link(name, destination string) { s.must(os.Symlink(destination, s.path(name))) }

func (s scratch) command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = s.root
	cmd.Env = []string{"HOME=" + s.top, "PATH=" + s.top + "/bin", "LOG=" + s.top + "/log", "GIT_CONFIG_NOSYSTEM=1"}
	return cmd
}

func (s scratch) git(args ...string) string {
	out, err := s.command(args...).Output()
	s.must(err)
	return strings.TrimSpace(string(out))
}

func (s scratch) hooksDir() string {
	dir := s.git("rev-parse", "--git-path", "hooks")
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(s.root, dir)
}

func (s scratch) commit(ours, theirs int) (passed bool, log, output string) {
	s.must(os.RemoveAll(s.top + "/log"))
	cmd := s.command("commit", "-q", "--allow-empty", "-m", "Test")
	cmd.Env = append(cmd.Env, fmt.Sprint("OURS=", ours), fmt.Sprint("THEIRS=", theirs))
	out, err := cmd.CombinedOutput()
	return err == nil, string(peek(s.top + "/log")), string(out)
}

func (s scratch) apply(edits []safefile.Edit) {
	for _, edit := range edits {
		if edit.MoveTo != "" {
			s.must(os.Rename(edit.Path, edit.MoveTo))
			continue
		}
		content, err := edit.Change(peek(edit.Path))
		s.must(err)
		if content == nil {
			s.must(os.Remove(edit.Path))
			continue
		}
		s.must(os.MkdirAll(filepath.Dir(edit.Path), 0o755))
		s.must(os.WriteFile(edit.Path, content, 0o644))
		if edit.Executable {
			s.must(os.Chmod(edit.Path, 0o755))
		}
	}
}

func (s scratch) install() (edits []safefile.Edit, notes []string) {
	edits, notes, err := Install(s.root, s.hooksDir())
	s.must(err)
	s.apply(edits)
	return edits, notes
}

func (s scratch) remove() {
	edits, err := Remove(s.root, s.hooksDir())
	s.must(err)
	s.apply(edits)
}

// snapshot lists the files, modes and links outside git's own data.
func (s scratch) snapshot() (list string) {
	s.must(filepath.Walk(s.top, func(path string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() || strings.Contains(path, "/.git/") && !strings.Contains(path, "/hooks/") {
			return err
		}
		if destination, err := os.Readlink(path); err == nil {
			list += path + " -> " + destination + "\n"
		} else if info.Name() != "log" {
			list += fmt.Sprintf("%s %v %.400q\n", path, info.Mode(), peek(path))
		}
		return nil
	}))
	return list
}
