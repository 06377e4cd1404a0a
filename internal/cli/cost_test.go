package cli

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/lipgloss"

	"handoff/internal/agent"
	"handoff/internal/agents"
	"handoff/internal/display"
	"handoff/internal/sessiontest"
)

var updateScreens = flag.Bool("update-screens", false, "rewrite the screens in docs/cost.md")

func TestAmount(t *testing.T) {
	for tokens, want := range map[int]string{0: "0", 999: "999", 1000: "1k", 1249: "1.2k", 61_400: "61k", 999_600: "1M", 38_440_000: "38.4M", 2_500_000_000: "2.5B"} {
		if got := display.Tokens(tokens); got != want {
			t.Errorf("display.Tokens(%d) = %s, want %s", tokens, got, want)
		}
	}
}

func TestThresholdFlag(t *testing.T) {
	if got, err := parseThresholds([]string{"1.5M", "200k", "200_000", "120000"}); err != nil || fmt.Sprint(got) != "[120000 200000 1500000]" {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []string{"", "k", "0", "200", "-200k", "NaN", "Inf", "1e30", "100k,200k", "1000.5"} {
		if _, err := parseThresholds([]string{bad}); err == nil {
			t.Errorf("--at %q was accepted", bad)
		}
	}
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

func TestSuggestedSettingGivesItsThreshold(t *testing.T) {
	for _, a := range agent.All() {
		for _, at := range []int{60_000, 200_000} {
			s, ok := a.CompactAt(at)
			if !ok {
				continue
			}
			root, text := t.TempDir(), "{"+s.Text+"}"
			switch a.Name {
			case "codex":
				text = s.Text
			case "opencode":
				text = `{"model": "p/m", "provider": {"p": {"models": {"m": ` + text + "}}}}"
			}
			save(t, filepath.Join(root, s.File), text)
			got := a.Compaction(agent.Place{Root: root, Env: agents.NewEnv(func(string) string { return "" })}).Tokens
			if got < s.Tokens-600 || got > s.Tokens+600 {
				t.Errorf("%s compacts at %d with %s, want %d", a.Name, got, text, s.Tokens)
			}
		}
	}
}

func TestSilentPipeGivesNoPayload(t *testing.T) {
	pipe, writer := io.Pipe()
	defer func() { _ = writer.Close() }()
	if got := readStatusPayload(pipe); got != (statusPayload{}) {
		t.Errorf("got %+v", got)
	}
	if got := readStatusPayload(io.MultiReader(strings.NewReader(`{"session_id":"a"}`), pipe)); got.Session != "a" {
		t.Errorf("a payload in a pipe that stays open gave %+v", got)
	}
}

// longChat grows by uneven steps, and is compacted whenever it passes limit.
func longChat(id, dir string, start time.Time, calls, limit int) *sessiontest.Claude {
	c := sessiontest.NewClaude(id, dir, start).Typed("Move the feed reader to the new parser. Don't rename the tables.")
	cached, fresh := 0, 24_000
	for i := range calls {
		c.Usage(sessiontest.Usage{Input: 5, CacheRead: cached, CacheWrite: fresh, Output: 400})
		cached, fresh = cached+fresh, 500+i*i%7*450
		if i%90 == 0 {
			c.Tool("Read", sessiontest.Fields{"file_path": filepath.Join(dir, []string{"feed.go", "parser.go"}[i/90%2])}, "", nil)
		}
		if cached > limit {
			c.Compact(strings.Repeat("The parser is half done. ", 500), true)
			cached, fresh = 0, 64_000
		}
	}
	return c
}

// TestScreensInDocs makes the screens of docs/cost.md from a generated project.
func TestScreensInDocs(t *testing.T) {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Skip("the project is built with git")
	}
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir, now := filepath.Join(home, "feed"), time.Date(2026, 3, 4, 9, 0, 0, 0, time.UTC)
	// No agent of this machine is found, and handoff is.
	save(t, filepath.Join(home, "bin", "handoff"), "")
	t.Setenv("PATH", filepath.Join(home, "bin"))
	inGit := func(args ...string) {
		cmd := exec.CommandContext(t.Context(), git, append([]string{"-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "maintenance.auto=false"}, args...)...)
		date := now.Format(time.RFC3339)
		cmd.Dir, cmd.Env = dir, []string{"HOME=" + home, "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_DATE=" + date, "GIT_COMMITTER_DATE=" + date}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v: %s", args, err, out)
		}
	}
	run := func(stdin []byte, args ...string) string {
		var stdout, stderr bytes.Buffer
		getenv := func(name string) string { return map[string]string{"HOME": home, "USERPROFILE": home}[name] }
		if args[0] != "hook" {
			args = append(args, "-C", dir)
		}
		if Run(Process{Args: args, Stdin: bytes.NewReader(stdin), Stdout: &stdout, Stderr: &stderr, Getenv: getenv, Now: now}) != statusFine {
			t.Fatalf("handoff %v: %s", args, &stderr)
		}
		return stdout.String()
	}
	save(t, filepath.Join(dir, "CLAUDE.md"), "# Feed\n\n## Rails\n- Never push to main.\n- Keep the public API as it is.\n\n## Layout\n"+strings.Repeat("The reader is in feed.go. ", 150))
	save(t, filepath.Join(dir, ".claude", "settings.json"), `{"autoCompactWindow": 450000}`)
	inGit("init", "-q", "-b", "main")
	inGit("add", "-A")
	inGit("commit", "-qm", "Read the feed")
	run(nil, "init", "--agent", "claude")
	if err := os.Chtimes(filepath.Join(dir, ".claude", "settings.local.json"), now, now); err != nil {
		t.Fatal(err)
	}
	run(nil, "new", "--goal", "Move the feed reader to the new parser.")
	now = now.Add(4 * time.Hour)
	for range 12 {
		inGit("commit", "-q", "--no-verify", "--allow-empty", "-m", "Parse one more field")
	}
	older, live := longChat("41c07be2", dir, now.Add(-26*time.Hour), 700, 417_000), longChat("9d3f52a8", dir, now, 105, 417_000)
	for _, c := range []*sessiontest.Claude{older, live} {
		save(t, c.Path(home), string(c.Bytes()))
		if err := os.Chtimes(c.Path(home), c.Now, c.Now); err != nil {
			t.Fatal(err)
		}
	}
	for _, event := range []string{"SessionStart", "UserPromptSubmit", "PreToolUse"} {
		payload, _ := json.Marshal(sessiontest.Fields{
			"hook_event_name": event, "session_id": live.ID, "transcript_path": live.Path(home), "cwd": dir, "source": "startup",
			"tool_name": "Bash", "tool_input": sessiontest.Fields{"command": "git push origin main"},
		})
		run(payload, "hook", "claude")
		now = now.Add(time.Minute)
	}

	const path = "../../docs/cost.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	screens := regexp.MustCompile("(?ms)^\\$ handoff ([^\n]*)\n.*?^```")
	if n := len(screens.FindAll(page, -1)); n != 3 {
		t.Fatalf("the page has %d screens, want 3", n)
	}
	played := screens.ReplaceAllStringFunc(string(page), func(block string) string {
		args := screens.FindStringSubmatch(block)[1]
		screen := run(nil, strings.Fields(args)...)
		if lipgloss.Width(screen) > 80 {
			t.Errorf("handoff %s is wider than 80 columns:\n%s", args, screen)
		}
		return "$ handoff " + args + "\n" + screen + "```"
	})
	if *updateScreens {
		err = os.WriteFile(path, []byte(played), 0o644)
	} else if played != string(page) {
		t.Errorf("run `go test ./internal/cli -run Screens -update-screens`; the page now reads:\n%s", played)
	}
	if err != nil {
		t.Fatal(err)
	}
}
