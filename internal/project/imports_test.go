package project

import (
	"fmt"
	"strings"
	"testing"
)

var importCases = []struct{ text, want string }{
	{"@a.md\n\nSee @docs/b.md and\n@~/c.md", "a.md:1 docs/b.md:3 ~/c.md:4"},
	{"- **@a.md**\n> @b.md#style", "a.md:1 b.md:2"},
	{"Read @a.md, then (@b.md).", "a.md:1? b.md:1?"},
	{`@my\ notes.md`, "my notes.md:1"},
	{"Write to dev@example.com, or @ me, or @<name>.", ""},
	{"`@a.md`\n\n```\n@b.md\n```\n\n<!-- @c.md -->", ""},
	{"\ufeff# Title\r\n\r\n@a.md\r\n", "a.md:3"},
	{"@a.md\tand more", "a.md:1"},
}

func TestFindImports(t *testing.T) {
	for _, tt := range importCases {
		imports, err := findImports([]byte(tt.text))
		var got []string
		for _, imp := range imports {
			found := fmt.Sprint(imp.Target, ":", imp.Line)
			if imp.punctuated {
				found += "?"
			}
			got = append(got, found)
		}
		if strings.Join(got, " ") != tt.want || err != nil {
			t.Errorf("%q: got %q, want %s: %v", tt.text, got, tt.want, err)
		}
	}
}

func FuzzFindImports(f *testing.F) {
	for _, tt := range importCases {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		imports, _ := findImports([]byte(text)) // what is no text has none
		lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
		for _, imp := range imports {
			if imp.Target == "" || strings.ContainsAny(imp.Target, "\n\t#") || imp.Line < 1 || imp.Line > lines {
				t.Errorf("%q imports %+v", text, imp)
			}
		}
	})
}
