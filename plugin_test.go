package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"handoff/internal/agent"
)

func TestPluginIsUpToDate(t *testing.T) {
	for name, want := range agent.PluginFiles() {
		path := filepath.Join("plugin", name)
		if *update {
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if strings.ReplaceAll(readPage(t, path), "\r\n", "\n") != string(want) {
			t.Errorf("%s is out of date; run `go test . -run TestPlugin -update`", path)
		}
	}
}

func TestPluginHasWhatInitWrites(t *testing.T) {
	needShell(t)
	repo := newExample(t)
	repo.run("handoff init --agent claude --scope project")
	written := func(name string) string { return readPage(t, filepath.Join(repo.dir, ".claude", name)) }

	hooks := strings.ReplaceAll(readPage(t, "plugin/hooks/hooks.json"), "export HANDOFF_PLUGIN=1; ", "")
	got := gjson.Get(hooks, "hooks").Map()
	want := gjson.Get(strings.ReplaceAll(written("settings.json"), " # added by handoff init", ""), "hooks").Map()
	if len(got) != len(want) {
		t.Errorf("the plugin has %d events, and init writes %d", len(got), len(want))
	}
	for event, groups := range want {
		if got, want := got[event].Get("0|@ugly").Raw, groups.Get("0|@ugly").Raw; got != want {
			t.Errorf("%s: the plugin has %s, and init writes %s", event, got, want)
		}
	}

	skills := repo.run("ls .claude/skills")
	if entries, err := os.ReadDir("plugin/skills"); err != nil || len(entries) != len(strings.Fields(skills)) {
		t.Errorf("the plugin has the skills %v (%v), and init writes %q", entries, err, skills)
	}
	for skill := range strings.FieldsSeq(skills) {
		name := filepath.Join("skills", skill, "SKILL.md")
		if body, _, _ := strings.Cut(written(name), "<!-- added by"); body != readPage(t, filepath.Join("plugin", name)) {
			t.Errorf("the plugin's %s differs from the one that init writes", name)
		}
	}
}
