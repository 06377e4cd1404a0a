package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestBashCompletes(t *testing.T) {
	needShell(t)
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	script, err := filepath.Abs("internal/manual/completions/handoff.bash")
	if err != nil {
		t.Fatal(err)
	}
	repo := newExample(t)
	// The words are split as bash splits them; after a final space comes an empty one.
	for line, want := range map[string]string{
		"l":                         "lint load",
		"-C . r":                    "rails recall",
		"help ra":                   "rails",
		"--v":                       "--version",
		"rails ":                    "list add guard allow keep drop scan check replay",
		"rails --format json l":     "list",
		"rails add text --d":        "--deny",
		"rails add --on ":           "run edit read tool",
		"rails add d":               "",
		"add d":                     "dead-end decision",
		"add fact d":                "",
		"lint --format ":            "text json github",
		"status --format = l":       "line",
		"lint --format = json --st": "--staged --strict",
		"init --agent c":            "claude codex copilot",
		"init --scope ":             "local project user",
		"hook g":                    "gemini",
		"new --goal ":               "",
		"new --goal lint --dr":      "--dry-run",
		"new --notes ":              "-o default",
		"lint ":                     "-o default",
		"load -C ":                  "-o dirnames",
		"nonsense ":                 "",
		"new -- ":                   "",
		"new -- --":                 "",
		"init -- ":                  "",
		"add fact text -- ":         "",
	} {
		words := `"` + strings.ReplaceAll(line, " ", `" "`) + `"`
		got := repo.run(`bash -c 'compopt() { echo "$@"; }; . "$0"; COMP_WORDS=(handoff "$@"); COMP_CWORD=$#; _handoff handoff; echo "${COMPREPLY[@]}"' '` + script + `' ` + words)
		if got = strings.TrimSpace(got); got != want {
			t.Errorf("%q completes to %q, want %q", line, got, want)
		}
	}
	if left := repo.run("git status --porcelain --ignored; ls .git/handoff .git/hooks/pre-commit 2>/dev/null"); left != "" {
		t.Errorf("completing ran a command, which left:\n%s", left)
	}
}
