package workspace

import (
	"os"
	"path/filepath"
	"testing"

	"handoff/internal/project"
)

func TestOnlyFile(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"notes.md", "third/lib/notes.md", "third/lib/cut.go", "third/lib/shortcut.go"} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for suffix, want := range map[string]string{"notes.md": "", "lib/notes.md": "third/lib/notes.md", "cut.go": "third/lib/cut.go", "lib": "", "ut.go": ""} {
		if got := (disk{&project.Project{Root: root}}).OnlyFile(suffix); got != want {
			t.Errorf("%s: got %q, want %q", suffix, got, want)
		}
	}
}
