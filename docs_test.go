package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"handoff/internal/sessiontest"
)

// shownDate stands for today in the pages.
const shownDate = "2026-03-04"

// TestDocs runs the console blocks of the pages and compares their output;
// -update rewrites it. Each "## " section gets a new repository with one commit,
// but the README and the guide each tell one story, in one repository.
// A block whose fence ends in file=NAME is written there first, and one above
// the first section is written into every repository. A plain `handoff new` finds a short session.
func TestDocs(t *testing.T) {
	needShell(t)
	for _, page := range []string{"README.md", "docs/lint.md", "docs/configuration.md", "docs/rails.md", "docs/guards.md", "docs/audit.md", "docs/hooks.md", "docs/tasks.md", "docs/guide.md"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			sections := strings.Split(readPage(t, page), "\n## ")
			if page == "README.md" || page == "docs/guide.md" {
				sections = []string{sections[0], strings.Join(sections[1:], "\n## ")}
			}
			for i, section := range sections[1:] {
				if !strings.Contains(section, "```console\n") {
					continue
				}
				repo := newExample(t)
				repo.play(sections[0])
				if sections[i+1] = repo.play(section); sections[i+1] != section && !*update {
					t.Errorf("run `go test . -run TestDocs -update`; the section now reads:\n## %s", sections[i+1])
				}
			}
			if *update {
				if err := os.WriteFile(page, []byte(strings.Join(sections, "\n## ")), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func TestEveryRuleHasAnExample(t *testing.T) {
	needShell(t)
	// The answer to an unknown rule lists them all.
	answer := newExample(t).run("echo 'rules: {zzzzzzzzzzzz: off}' > .handoff.yaml; handoff lint")
	list := regexp.MustCompile(`use one of \[(.+)\]`).FindStringSubmatch(answer)
	if list == nil {
		t.Fatalf("no list of rules in %q", answer)
	}
	page := readPage(t, "docs/lint.md")
	for id := range strings.FieldsSeq(list[1]) {
		if !strings.Contains(page, " ["+id+"]\n") {
			t.Errorf("no example in docs/lint.md shows %s; add a section with a console block and run `go test . -run TestDocs -update`", id)
		}
	}
}

func needShell(t *testing.T) {
	t.Helper()
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("the examples need %s", program)
		}
	}
}

func readPage(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// example is the repository in which one section's commands run.
type example struct {
	t         *testing.T
	dir, home string
}

func newExample(t *testing.T) example {
	t.Helper()
	e := example{t, t.TempDir(), t.TempDir()}
	// The date is fixed so that the hash is.
	if out := e.run(`git config --global maintenance.auto false; git init -q -b main; echo 'package feed' > feed.go; git add feed.go
		GIT_AUTHOR_DATE='1772600000 +0000' GIT_COMMITTER_DATE='1772600000 +0000' git commit -qm 'Read the feed'`); out != "" {
		t.Fatal(out)
	}
	return e
}

// holdSession leaves the transcript and the edit of the session that the README and the guide show.
func (e example) holdSession() {
	dir, err := filepath.EvalSymlinks(e.dir)
	if err != nil {
		e.t.Fatal(err)
	}
	// Its lines carry today's date, at any hour.
	start := time.Now().UTC().Truncate(24 * time.Hour)
	chat := sessiontest.NewClaude("feed", dir, start).
		Typed("Import the supplier's price feed into the shop. Never push without asking me.\nremember: the supplier sends a new file at 06:00").
		Edit(filepath.Join(dir, "feed.go")).
		Run("go test ./...", "ok  \tshop\t0.2s", false).
		Todos("Skip discontinued items", "Run the import every morning").
		Reply("The feed is parsed, and its 1,204 prices are stored in cents, because floats lost a cent on 37 of them. " +
			"Discontinued items still come through, since the feed marks them only with an empty price.")
	if err := chat.Flush(chat.Path(e.home)); err != nil {
		e.t.Fatal(err)
	}
	e.run("echo '// Prices are in cents.' >> feed.go")
}

// play writes the files of a text, runs its commands, and returns it with their output.
func (e example) play(text string) string {
	return regexp.MustCompile("(?ms)^```.*?^```$").ReplaceAllStringFunc(text, func(block string) string {
		fence, body, _ := strings.Cut(strings.TrimSuffix(block, "```"), "\n")
		if _, name, ok := strings.Cut(fence, " file="); ok {
			if err := os.WriteFile(filepath.Join(e.dir, name), []byte(body), 0o644); err != nil {
				e.t.Fatal(err)
			}
		}
		if fence != "```console" {
			return block
		}
		var played strings.Builder
		for line := range strings.Lines(body) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				if command == "handoff new\n" {
					e.holdSession()
				}
				played.WriteString(line + e.run(command))
			}
		}
		return fence + "\n" + played.String() + "```"
	})
}

func (e example) run(command string) string {
	cmd := exec.CommandContext(e.t.Context(), "sh", "-c", command)
	cmd.Dir = e.dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + e.home, "TZ=UTC", "GIT_CONFIG_NOSYSTEM=1", "GOCOVERDIR=" + e.home,
		"GIT_AUTHOR_NAME=dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=dev", "GIT_COMMITTER_EMAIL=dev@example.com",
		"TOKEN=ghp_" + "Zq7Lm2Xv9Rt4Kc8Wn3Hb6Yd1Fs5Gj0PaUe2T",
	}
	out, err := cmd.CombinedOutput()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		e.t.Fatal(err)
	}
	dated := strings.ReplaceAll(string(out), time.Now().UTC().Format(time.DateOnly), shownDate)
	return regexp.MustCompile(shownDate+`T[\d:]+`).ReplaceAllString(dated, shownDate+"T09:30:00")
}
