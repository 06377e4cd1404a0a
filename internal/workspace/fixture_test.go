package workspace_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"handoff/handoff"
	"handoff/internal/agents"
	"handoff/internal/gittest"
	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/internal/sessiontest"
	"handoff/internal/workspace"
)

const (
	noPush    = "Never push to main."
	noVendor  = "Never edit the vendor folder."
	noDeploys = "Never run the deploy script."
)

// fixture is a repository inside a new home, with a clock that each step moves on.
// Like a command or a hook, each step opens a workspace of its own.
type fixture struct {
	*testing.T
	home, root string
	now        time.Time
	chats      int
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("the fixtures are built with git")
	}
	home, err := filepath.EvalSymlinks(t.TempDir())
	f := &fixture{T: t, home: home, root: filepath.Join(home, "orchard"), now: time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)}
	f.must(err)
	f.write("main.go", "package main\n")
	f.git("init", "-q", "-b", "main", "--template=")
	f.commit()
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) git(args ...string) {
	f.Helper()
	gittest.Run(f.T, f.root, f.home, args...)
}

func (f *fixture) commit() {
	f.Helper()
	f.git("add", "-A")
	f.git("commit", "-q", "-m", "Save the work")
}

func (f *fixture) write(name, text string) {
	f.Helper()
	path := filepath.Join(f.root, name)
	f.must(os.MkdirAll(filepath.Dir(path), 0o755))
	f.must(os.WriteFile(path, []byte(text), 0o644))
}

func (f *fixture) read(name string) string {
	f.Helper()
	data, err := os.ReadFile(filepath.Join(f.root, name))
	f.must(err)
	return string(data)
}

// deleteLine is what the user does in an editor.
func (f *fixture) deleteLine(name, words string) {
	f.Helper()
	f.wantIn(name, words)
	lines := slices.Collect(strings.Lines(f.read(name)))
	f.write(name, strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, words) }), ""))
}

func (f *fixture) openWith(pick project.Pick) *workspace.Workspace {
	f.Helper()
	f.now = f.now.Add(time.Minute)
	w, err := workspace.Open(f.root, pick, agents.Env{Home: f.home, Getenv: func(string) string { return "" }}, f.now)
	f.must(err)
	f.Cleanup(w.Close)
	w.Warn = func(err error) { f.Errorf("warned: %v", err) }
	w.Store.By = "test"
	return w
}

// open is the start of a command on the default task.
func (f *fixture) open() *workspace.Workspace {
	f.Helper()
	w := f.openWith(project.Pick{})
	f.must(w.ReadSettings())
	return w
}

// openTask is the start of a command with --task.
func (f *fixture) openTask(name string) *workspace.Workspace {
	f.Helper()
	w := f.openWith(project.Pick{Task: &name, MayBeNew: true})
	f.must(w.ReadSettings())
	return w
}

// chat is a session of Claude Code with our hooks.
type chat struct {
	f          *fixture
	transcript *sessiontest.Claude
}

func (f *fixture) start() chat { f.Helper(); return f.begin(false) }

func (f *fixture) begin(cleared bool) chat {
	f.Helper()
	f.chats++
	c := chat{f, sessiontest.NewClaude(fmt.Sprintf("%08d-0000-4000-8000-000000000000", f.chats), f.root, f.now)}
	c.hook().Begin(cleared)
	return c
}

// clear is /clear: it returns the session that takes this one's place.
func (c chat) clear() chat {
	c.f.Helper()
	c.hook().End()
	return c.f.begin(true)
}

// hook returns the workspace that a hook of the session has.
func (c chat) hook() *workspace.Workspace {
	c.f.Helper()
	w := c.f.openWith(project.Pick{})
	w.Follow(session.Ref{Agent: agents.Claude.Name, ID: c.transcript.ID, Path: c.transcript.Path(c.f.home)})
	c.f.must(w.ReadSettings())
	return w
}

// say adds a turn for each message, in which the agent edits a file.
func (c chat) say(messages ...string) chat {
	c.f.Helper()
	c.transcript.Now = c.f.now.Add(time.Minute)
	for _, message := range messages {
		c.transcript.Typed(message).Edit(filepath.Join(c.f.root, "main.go")).Reply("Done.")
	}
	c.f.now = c.transcript.Now
	path := c.transcript.Path(c.f.home)
	c.f.must(c.transcript.Flush(path))
	c.f.must(os.Chtimes(path, c.f.now, c.f.now))
	return c
}

// handOff is `handoff new --session`.
func (c chat) handOff() workspace.Report {
	c.f.Helper()
	return c.handOffIn(c.f.open(), workspace.NewOptions{})
}

func (c chat) handOffIn(w *workspace.Workspace, opts workspace.NewOptions) workspace.Report {
	c.f.Helper()
	opts.Chosen = project.Choice{ID: c.transcript.ID}
	_, err := w.ChooseWork(opts.Chosen)
	c.f.must(err)
	report, err := w.Write(opts)
	c.f.must(err)
	return report
}

func (f *fixture) notes(text string) workspace.NewOptions {
	f.Helper()
	doc, err := handoff.Parse([]byte(text))
	f.must(err)
	return workspace.NewOptions{Notes: doc}
}

// wantRails fails unless exactly these rails bind, in any order.
func (f *fixture) wantRails(w *workspace.Workspace, want ...string) {
	f.Helper()
	var got []string
	for _, rail := range w.Binding().Rails {
		got = append(got, rail.Text)
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		f.Errorf("the rails are %q, want %q", got, want)
	}
}

func (f *fixture) wantIn(name, words string) {
	f.Helper()
	if text := f.read(name); !strings.Contains(text, words) {
		f.Errorf("%s lacks %q:\n%s", name, words, text)
	}
}

func (f *fixture) wantNotInHandoff(words string) {
	f.Helper()
	if text := f.read("HANDOFF.md"); strings.Contains(text, words) {
		f.Errorf("the handoff holds %q:\n%s", words, text)
	}
}

func (f *fixture) wantError(err error, words string) {
	f.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		f.Errorf("the error is %v, want one with %q", err, words)
	}
}
