package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestImports holds the packages to docs/architecture.md. It reads the sources
// itself, so that it also sees the files of other platforms.
func TestImports(t *testing.T) {
	const (
		cores   = "hear talk guard audit compose brief cost"
		fronts  = "cli hook agent health"
		helpers = "gittest proptest sessiontest talktest e2e bench"
	)
	rules := []struct{ importers, banned, why string }{
		{cores, "os project safefile workspace " + fronts, "a core takes values and returns values; read it in workspace"},
		{fronts, "compose", "only workspace puts a handoff together"},
		{"workspace project state session repo safefile agents", fronts, "the front ends call it, never the reverse"},
		{"project state session repo safefile agents", "workspace " + cores, "an edge reads and writes, and decides nothing"},
	}
	among := func(name, list string) bool { return slices.Contains(strings.Fields(list), name) }
	checked := 0
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		importer := filepath.Base(filepath.Dir(name))
		if err != nil || entry.IsDir() || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || among(importer, helpers) {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
			if imported = strings.TrimPrefix(imported, "handoff/internal/"); strings.HasPrefix(imported, "os/") {
				imported = path.Dir(imported)
			}
			if among(imported, helpers) {
				t.Errorf("%s imports %s, which is only for tests", name, imported)
			}
			for _, rule := range rules {
				if checked++; among(importer, rule.importers) && among(imported, rule.banned) {
					t.Errorf("%s imports %s, but %s", name, imported, rule.why)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("%d imports were checked: %v", checked, err)
	}
}
