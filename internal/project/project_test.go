package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"handoff/handoff"
	"handoff/internal/agents"
	"handoff/internal/project"
	"handoff/internal/state"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open writes pairs of name and content into a project inside a new home, and opens it from a subfolder.
func open(t *testing.T, pairs ...string) *project.Project {
	t.Helper()
	home := t.TempDir()
	for pairs = append(pairs, project.ConfigName, "", "src/feed.go", ""); len(pairs) > 0; pairs = pairs[2:] {
		path := filepath.Join(home, "shop", pairs[0])
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(pairs[1]), 0o644))
	}
	p, err := project.Open(filepath.Join(home, "shop", "src"), project.Pick{}, agents.Env{Home: home, Getenv: func(string) string { return "" }})
	check(t, err)
	t.Cleanup(p.Close)
	return p
}

func TestTheHandoffIsFoundInOrder(t *testing.T) {
	places := []string{"handoff.md", "docs/Handoff.md", ".claude/HANDOFF.md", ".agents/HANDOFF.MD", ".ai/HANDOFF.md"}
	for i, want := range append(places, "HANDOFF.md") {
		files := []string{"other/HANDOFF.md", ""}
		for _, name := range places[i:] {
			files = append(files, name, "")
		}
		if p := open(t, files...); p.Name(p.Handoff) != want {
			t.Errorf("found %s, want %s", p.Name(p.Handoff), want)
		}
	}
}

func TestInstructions(t *testing.T) {
	chain := []string{"CLAUDE.md", "@1.md"}
	for i := 1; i < 8; i++ {
		chain = append(chain, fmt.Sprint(i, ".md"), fmt.Sprint("@", i+1, ".md"))
	}
	for _, tt := range []struct {
		name  string
		files []string
		want  string
	}{
		{"every place", []string{
			"CLAUDE.md", "", ".claude/CLAUDE.md", "", "AGENTS.md", "", "GEMINI.md", "", ".claude/rules/db/a.md", "", "CLAUDE.local.md", "", "../.claude/CLAUDE.md", "", "README.md", "",
		}, "CLAUDE.md .claude/CLAUDE.md AGENTS.md .claude/rules/db/a.md GEMINI.md (CLAUDE.local.md) (~/.claude/CLAUDE.md)"},
		{"deeper than any agent", chain, "CLAUDE.md 1.md 2.md 3.md 4.md 5.md 6.md 7.md"},
		{"a circle", []string{"CLAUDE.md", "@AGENTS.md", "AGENTS.md", "@CLAUDE.md"}, "CLAUDE.md AGENTS.md"},
		{"out of the project", []string{"CLAUDE.md", "@../a.md @~/a.md @.git/a.md @src", "../a.md", "", ".git/a.md", ""}, "CLAUDE.md"},
		{"shared and imported in private", []string{"CLAUDE.local.md", "@GEMINI.md", "GEMINI.md", ""}, "GEMINI.md (CLAUDE.local.md)"},
		{"names from settings", []string{
			".codex/config.toml", `project_doc_fallback_filenames = ["TEAM.md", "../x.md"]`, "TEAM.md", "", "../x.md", "",
			".gemini/settings.json", `{"context": {"fileName": "NOTES.md"}, /* mine */}`, "NOTES.md", "",
			"opencode.json", `{"instructions": ["rules/*.md", "https://example.com/a.md"]}`, "rules/a.md", "",
		}, "TEAM.md NOTES.md rules/a.md"},
		{"editors' rules", []string{".cursor/rules/a/b.mdc", "", ".cursorrules", "", ".github/instructions/go.instructions.md", "", ".github/instructions/README.md", ""},
			".github/instructions/go.instructions.md .cursorrules .cursor/rules/a/b.mdc"},
		{"a private file's import", []string{"CLAUDE.local.md", "@a.md", "a.md", ""}, "(CLAUDE.local.md) (a.md)"},
	} {
		contents, err := open(t, tt.files...).Worktree().Contents()
		check(t, err)
		var names []string
		for _, f := range contents.Instructions {
			if f.Private {
				f.Name = "(" + f.Name + ")"
			}
			names = append(names, f.Name)
		}
		if got := strings.Join(names, " "); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestStatedFields(t *testing.T) {
	for _, tt := range []struct{ text, branch, commit string }{
		{"Branch: fix/feed\nCommit: 3f9c2ab\n", "fix/feed", "3f9c2ab"},
		{"- **Current branch:** `fix/feed` | **HEAD:** `3f9c2ab`\n", "fix/feed", "3f9c2ab"},
		{"分支：main\n", "main", ""},
		{"Branch: not yet created\nCommit: pending\n", "", ""},
		{"The target branch: main. It was fixed in 3f9c2ab.\n", "", ""},
		{"<!-- handoff v1 at=2026-01-05T12:00:00Z -->\nBranch: old\n", "", ""},
	} {
		doc, err := handoff.Parse([]byte(tt.text))
		check(t, err)
		if branch, commit := project.StatedFields(doc); branch.Value != tt.branch || commit.Value != tt.commit {
			t.Errorf("%q: branch %q, commit %q", tt.text, branch.Value, commit.Value)
		}
	}
}

func TestLocalStateIsKeptOutsideTheProject(t *testing.T) {
	p := open(t)
	for _, id := range []string{"a", "b"} {
		check(t, p.Local().Update(func(s *state.State) { s.CameTicked = append(s.CameTicked, id) }))
	}
	local, err := p.Local().Read()
	check(t, err)
	if strings.Join(local.CameTicked, "") != "ab" || p.Holds(p.Store.Dir) {
		t.Errorf("%q in %s", local.CameTicked, p.Store.Dir)
	}
}
