package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestImportOrder reads the sources itself, so that it also sees the files of other platforms.
func TestImportOrder(t *testing.T) {
	layers := strings.Fields(`templates internal/markdown internal/heading internal/redact internal/display internal/safefile
		internal/config internal/repo internal/githook internal/shell internal/concept internal/phrase internal/session
		handoff rails internal/project lint internal/hear internal/audit internal/compose internal/brief
		internal/cost internal/hook internal/agent internal/cli internal/manual .`)
	// Only tests may import these, and they may import anything.
	testHelpers := []string{"internal/proptest", "internal/sessiontest", "internal/e2e", "internal/bench"}

	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		name, dir := filepath.Base(path), filepath.ToSlash(filepath.Dir(path))
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (name[0] == '.' || name == "testdata" || name == "node_modules"):
			return filepath.SkipDir
		case filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || slices.Contains(testHelpers, dir):
			return nil
		}
		layer := slices.Index(layers, dir)
		if layer < 0 {
			t.Errorf("the package %s has no place in the import order; add it to this list and to docs/architecture.md", dir)
			return filepath.SkipDir
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
			if own, ok := strings.CutPrefix(imported, "handoff/"); ok && !slices.Contains(layers[:layer], own) {
				t.Errorf("%s imports %s, which does not come before %s; move the shared code to an earlier package", path, own, dir)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
