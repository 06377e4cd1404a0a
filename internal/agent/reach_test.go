package agent

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestSettingsThatSwitchHooksOff(t *testing.T) {
	const off, on = `{"disableAllHooks":true}`, `{"disableAllHooks":false}`
	for _, test := range []struct {
		agent               Agent
		file, project, user string
		want                string
	}{
		{claude(), "settings.json", on, off, "disableAllHooks"},
		{claude(), "settings.local.json", on, off, ""},
		{gemini(), "settings.json", `{}`, `{"hooksConfig":{"enabled":false}}`, "hooksConfig.enabled"},
		{gemini(), "settings.json", `{"hooksConfig":{"enabled":true}}`, `{"hooksConfig":{"enabled":false,"disabled":["lint"]}}`, ""},
		{gemini(), "settings.json", `{"hooksConfig":{"disabled":[]}}`, `{"hooksConfig":{"disabled":["handoff"]}}`, "hooksConfig.disabled"},
		{codex(), "config.toml", "", "[features]\nhooks = false", "features.hooks"},
		{codex(), "config.toml", "features.codex_hooks = false", "", "features.codex_hooks"},
		{codex(), "config.toml", "features.hooks = true", "features.hooks = false", ""},
	} {
		at := claudePlace(t, nil, nil)
		writeFile(t, filepath.Join(test.agent.dir(at, Local), test.file), test.project)
		writeFile(t, filepath.Join(test.agent.dir(at, User), strings.Replace(test.file, ".local", "", 1)), test.user)
		site, _ := test.agent.Site(at, Local)
		if got, _, _ := strings.Cut(site.Off(at), " "); got != test.want {
			t.Errorf("%s with %s over %s: got %q, want %q", test.agent.Name, test.project, test.user, got, test.want)
		}
	}
}

func TestCodexSwitchesOneEntryOff(t *testing.T) {
	at := claudePlace(t, nil, nil)
	site, _ := codex().Site(at, Local)
	hooks, _ := codexHooks().add([]byte(`{"hooks":{"PreToolUse":[{"hooks":[{"command":"theirs"}]}]}}`), OnPath)
	writeFile(t, site.Hooks, string(hooks))
	for group, runs := range []bool{true, false} {
		key := fmt.Sprintf("%s:pre_tool_use:%d:0", site.Hooks, group)
		writeFile(t, filepath.Join(codex().dir(at, User), "config.toml"), fmt.Sprintf("[hooks.state.%q]\nenabled = false", key))
		if got := codex().Installations(at)[0]; got.Runs() != runs {
			t.Errorf("without group %d: got %q", group, got.Off)
		}
	}
}
