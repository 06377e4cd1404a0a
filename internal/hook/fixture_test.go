package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"handoff/internal/agents"
	"handoff/internal/guard"
	"handoff/internal/sessiontest"
	"handoff/internal/state"
	"handoff/rails"
)

// fixture is a repository and a home of its own, with one session in Claude Code's format.
// A test changes the client to see what an agent with other abilities gets.
type fixture struct {
	t          *testing.T
	root, home string
	client     Client
	chat       *sessiontest.Claude
}

func newFixture(t *testing.T) *fixture {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	f := &fixture{
		t: t, root: filepath.Join(dir, "orchard"), home: filepath.Join(dir, "home"),
		client: Client{Agent: agents.Claude, CanAsk: true, Announces: true},
	}
	f.write(".git/HEAD", "ref: refs/heads/main\n")
	for _, folder := range []string{"objects", "refs"} {
		check(t, os.Mkdir(filepath.Join(f.root, ".git", folder), 0o755))
	}
	f.chat = sessiontest.NewClaude("first", f.root, time.Now().Add(-5*time.Minute))
	return f
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) write(name, content string) {
	f.t.Helper()
	path := filepath.Join(f.root, name)
	check(f.t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(f.t, os.WriteFile(path, []byte(content), 0o644))
}

// nextSession leaves the transcript so far on disk, and starts another.
func (f *fixture) nextSession(id string) {
	check(f.t, f.chat.Flush(f.chat.Path(f.home)))
	f.chat = sessiontest.NewClaude(id, f.root, f.chat.Now)
}

func (f *fixture) fillContext(tokens int) { f.chat.Usage(sessiontest.Usage{Input: tokens}) }

func (f *fixture) host() Host {
	return Host{Env: agents.Env{Home: f.home, Getenv: func(string) string { return "" }}, Now: time.Now()}
}

// inSession writes the transcript out, and makes an event part of it.
func (f *fixture) inSession(e Event) Event {
	e.Session, e.Transcript, e.Dir = f.chat.ID, f.chat.Path(f.home), cmp.Or(e.Dir, f.root)
	if len(f.chat.Bytes()) > 0 {
		check(f.t, f.chat.Flush(e.Transcript))
	}
	return e
}

func (f *fixture) fire(e Event) Answer {
	e = f.inSession(e)
	return Handle(f.host(), f.client, e)
}

func (f *fixture) handler(e Event) *handler {
	e = f.inSession(e)
	h, err := newHandler(f.host(), f.client, e)
	check(f.t, err)
	f.t.Cleanup(h.w.Close)
	return h
}

func (f *fixture) log() []state.Record { return f.handler(Event{}).w.Local().ReadLog() }

func command(line string) Event {
	return Event{Moment: Tool, Call: guard.Call{Tool: "Bash", Command: line}}
}

func (f *fixture) wantSilence(e Event) {
	f.t.Helper()
	if got := f.fire(e); got != (Answer{}) {
		f.t.Errorf("at %s %s: got %+v, want silence", e.Moment, e.Call.Command, got)
	}
}

func (f *fixture) wantDecision(e Event, want rails.Decision) Answer {
	f.t.Helper()
	got := f.fire(e)
	if got.Decision != want {
		f.t.Errorf("%s: got %+v, want %s", e.Call.Command, got, want)
	}
	return got
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantNoText(t *testing.T, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Errorf("%q is in:\n%s", part, text)
	}
}
