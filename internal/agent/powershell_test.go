package agent

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestTheLinesForWindows(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for handoff needs /bin/sh")
	}
	powerShell := []string{"pwsh", "-NoProfile", "-NonInteractive", "-Command"}
	// Gemini CLI adds this to a line for PowerShell.
	withTail := func(program, agent string) string {
		return twoShellLine(program, agent) + "; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"
	}
	for name, test := range map[string]struct {
		shell []string
		line  func(program, agent string) string
	}{
		"its own in pwsh": {powerShell, powerShellLine},
		"shared in pwsh":  {powerShell, withTail},
		"shared in sh":    {[]string{"sh", "-c"}, twoShellLine},
		"shared in bash":  {[]string{"bash", "-c"}, twoShellLine},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath(test.shell[0]); err != nil {
				t.Skipf("needs %s on the PATH", test.shell[0])
			}
			t.Parallel()
			checkLine(t, test.shell, test.line)
		})
	}
}

func checkLine(t *testing.T, shell []string, line func(program, agent string) string) {
	// It is more than a pipe holds, and has no line end that a shell could restore.
	payload := strings.Repeat("größer 日本語 🙂\r\n", 10_000) + "end"
	const echo = `echo "$@"; cat`
	for _, test := range []struct{ name, program, script, want string }{
		{"on the PATH", OnPath, echo, "hook gemini\n" + payload},
		{"by an odd path", `Zoë's "new" ‘bin’ $HOME; #1`, echo, "hook gemini\n" + payload},
		{"missing", OnPath, "", ""},
		{"moved", "gone", "", ""},
		{"crashing", OnPath, "echo crash >&2; exit 2", ""},
	} {
		dir, program := t.TempDir(), test.program
		if test.script != "" {
			if err := os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\n"+test.script), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		if program != OnPath {
			program = filepath.Join(dir, program)
		}
		cmd := exec.Command(shell[0], append(shell[1:], line(program, "gemini"))...)
		cmd.Dir, cmd.Env = dir, []string{"PATH=" + dir + ":/usr/bin:/bin", "HOME=" + dir, "POWERSHELL_TELEMETRY_OPTOUT=1"}
		stdin := strings.NewReader(payload)
		cmd.Stdin = stdin
		if out, err := cmd.CombinedOutput(); err != nil || string(out) != test.want || stdin.Len() > 0 {
			t.Errorf("%s: got %.200q, %v, with %d bytes unread", test.name, out, err, stdin.Len())
		}
	}
}

func TestCodexKeepsItsTrustedLineAndGainsOneForWindows(t *testing.T) {
	released := codexHooks()
	released.windows = 0
	old, _ := released.add(nil, OnPath)
	for _, program := range []string{OnPath, "/opt/handoff"} {
		want, _ := codexHooks().add(nil, program)
		moved, _ := codexHooks().add(nil, "/a/longer/path/handoff")
		for _, before := range [][]byte{old, moved} {
			if got, err := codexHooks().add(before, program); err != nil || !bytes.Equal(got, want) {
				t.Errorf("got %s, %v; want %s", got, err, want)
			}
		}
		if line := gjson.GetBytes(want, "hooks.PreToolUse.0.hooks.0.command").Str; line != hookLine(program, "codex") {
			t.Errorf("the line for sh is now %s", line)
		}
	}
	theirs := bytes.ReplaceAll(old, []byte(`"timeout"`), []byte(`"commandWindows": "mine.cmd", "timeout"`))
	if got, err := codexHooks().add(theirs, OnPath); err != nil || !bytes.Equal(got, theirs) {
		t.Errorf("the user's own line for Windows became %s, %v", got, err)
	}
}
