package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tidwall/gjson"

	"handoff/handoff"
	"handoff/internal/cli"
)

const (
	frozenState  = ".git/handoff/state/9ef67db77ea9.json"
	frozenBackup = "00000007-20261225T151040Z"
)

// A fixture is a project as a release left it, and a time some minutes after that.
type fixture struct {
	file, sum string
	now       time.Time
}

var (
	oneTask = fixture{
		"testdata/format_v1.txtar", "6b1b409512e876652a8d733b574f8f35c54f4a27c0f39eb43da64b79746d9291",
		time.Date(2026, 12, 25, 15, 20, 0, 0, time.UTC),
	}
	namedTasks = fixture{
		"testdata/format_v1_tasks.txtar", "b76b26ce6bbe915fc3670fac335b008492283e9a455ba4e8a06fbfca1c78bcea",
		time.Date(2026, 12, 26, 20, 20, 0, 0, time.UTC),
	}
)

// frozen is a copy of a fixture on disk.
type frozen struct {
	example
	now time.Time
}

func (x fixture) open(t *testing.T) frozen {
	t.Helper()
	needShell(t)
	text := strings.ReplaceAll(readPage(t, x.file), "\r\n", "\n")
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(text))); sum != x.sum {
		t.Fatalf("%s has changed, but users' files have not; restore it, and add another fixture for a new format", x.file)
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	f := frozen{example{t, filepath.Join(root, "shop"), filepath.Join(root, "home")}, x.now}
	text = regexp.MustCompile(`@SUM( \S+?)?@`).ReplaceAllStringFunc(text, func(placeholder string) string {
		name := cmp.Or(strings.Trim(strings.TrimPrefix(placeholder, "@SUM"), " @"), "HANDOFF.md")
		sum := sha256.Sum256([]byte(filepath.Join(f.dir, name)))
		return fmt.Sprintf("%x", sum[:4])
	})
	text = strings.NewReplacer("@ROOT@", filepath.ToSlash(root),
		"@SLUG@", regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(f.dir, "-")).Replace(text)
	if err := txtar.Write(txtar.Parse([]byte(text)), root); err != nil {
		t.Fatal(err)
	}
	// This commit is the one in the stamp.
	if out := f.run(`git init -q -b main --template=
		GIT_AUTHOR_DATE='1772600000 +0000' GIT_COMMITTER_DATE='1772600000 +0000' git -c maintenance.auto=false commit -q --allow-empty -m Start`); out != "" {
		t.Fatal(out)
	}
	return f
}

// handoff runs a command, demands its exit status, and returns its results, or its messages if it could not run.
func (f frozen) handoff(status int, stdin string, args ...string) string {
	f.t.Helper()
	var out, log strings.Builder
	env := map[string]string{"HOME": f.home, "USERPROFILE": f.home}
	got := cli.Run(cli.Process{
		Args: append([]string{"-C", f.dir}, args...), Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &log,
		Getenv: func(name string) string { return env[name] }, Now: f.now,
	})
	if got != status {
		f.t.Errorf("%q exits %d, want %d\n%s%s", args, got, status, &out, &log)
	}
	if status == 2 {
		return log.String()
	}
	return out.String()
}

func (f frozen) read(name string) string { return readPage(f.t, filepath.Join(f.dir, name)) }

func (f frozen) expect(report, path, want string) {
	f.t.Helper()
	if got := gjson.Get(report, path+"|@ugly").Raw; got != want {
		f.t.Errorf("format v1 no longer opens whole: %s is\n%s, want\n%s", path, got, want)
	}
}

func TestFormatV1Document(t *testing.T) {
	doc, err := handoff.Parse([]byte(oneTask.open(t).read("HANDOFF.md")))
	if err != nil {
		t.Fatal(err)
	}
	stamp, _ := doc.Stamp()
	got := fmt.Sprintln(stamp.At.Unix(), stamp.Branch, stamp.Head)
	for _, section := range doc.Sections() {
		for _, item := range section.Items {
			got += fmt.Sprintln(section.Kind, item.ID(), item.Step, item.Done, item.Tags, item.Text)
		}
	}
	if want := strings.ReplaceAll(readPage(t, "testdata/format_v1.items"), "\r\n", "\n"); got != want {
		t.Errorf("format v1 no longer opens whole; it now reads as:\n%s", got)
	}
}

func TestFormatV1RailsAndState(t *testing.T) {
	f := oneTask.open(t)
	const standing = `"b624cb80","d26492b0","dc789370","6abf4c8b","e4311657","0aebfd8b","c9da08df","69536402","8224231e"`
	// This session also set a rail that was dropped, and one whose line was deleted.
	list := f.handoff(0, "", "rails", "--session", "one", "--format", "json")
	f.expect(list, "rails.#.id", "["+standing+"]")
	f.expect(list, "permissions.#.[id,confirmed,until]", `[["1d2c7855",false,"2999-01-02T00:00:00Z"],["25d50979",true,"2999-01-01T12:00:00Z"]]`)

	for _, c := range []struct{ session, on, call, want string }{
		{"one", "run", "git push --force", "deny"},
		{"one", "run", "git tag v1", "deny"},
		{"one", "read", ".env", "deny"},
		{"one", "run", "git push origin main", "ask"},
		{"one", "tool", "mcp__mail__delete_all", "ask"},
		{"one", "edit", "db/migrations/1.sql", "ask"}, // its permission has no receipt
		{"one", "run", "make deploy", "pass"},         // this one has
		{"one", "edit", "vendor/a.go", "pass"},
		{"one", "run", "make clean", "pass"},  // dropped
		{"one", "run", "make seed", "pass"},   // deleted
		{"three", "run", "make reset", "ask"}, // typed in its forerunner
	} {
		status := map[string]int{"ask": 1, "deny": 1}[c.want]
		f.expect(f.handoff(status, "", "rails", "check", c.call, "--on", c.on, "--session", c.session, "--format", "json"), "decision", `"`+c.want+`"`)
	}

	status := f.handoff(0, "", "status", "--session", "one", "--format", "json")
	f.expect(status, "[commits_behind,nudge_at]", `[0,150000]`)
	f.expect(status, "stops.#.[decision,call,rail]", `[["deny","git push --force","No force pushes."]]`)
	f.expect(status, `agents.#(name=="claude").fault.time`, `"2026-12-25T15:10:41.114032442Z"`)
	f.expect(f.handoff(0, "", "lint", "--format", "json"), `findings.#(severity=="error")#`, `[]`)
}

func TestFormatV1SurvivesAWrite(t *testing.T) {
	f := oneTask.open(t)
	before, state := f.read("HANDOFF.md"), f.read(frozenState)
	f.handoff(0, "", "new", "--session", "one", "--goal", "Import both feeds")
	after := f.read("HANDOFF.md")
	_, carried, _ := strings.Cut(before, "## Rails\n")
	for line := range strings.Lines(carried) {
		if !strings.Contains(after, line) {
			t.Errorf("new lost the line %q", line)
		}
	}
	if strings.Contains(after, "make clean") || strings.Contains(after, "make seed") {
		t.Errorf("a rail that was taken back has returned:\n%s", after)
	}
	for _, key := range gjson.Get(state, "[seen,receipts,dropped.#.id]|@flatten").Array() {
		if !strings.Contains(f.read(frozenState), key.Raw) {
			t.Errorf("the local state lost %s", key.Raw)
		}
	}
	f.handoff(0, "", "rails", "check", "make deploy", "--session", "one")
	backups, _ := filepath.Glob(filepath.Join(f.dir, ".git/handoff/backups/HANDOFF.md-*/0*"))
	if len(backups) != 2 || filepath.Base(backups[0]) != frozenBackup || !strings.HasPrefix(filepath.Base(backups[1]), "00000008-") || readPage(t, backups[1]) != before {
		t.Errorf("want the old backup and after it the replaced file, got %q", backups)
	}
}

// Copies of the first OpenCode plugin stay in projects, and send this.
func TestFirstOpenCodePayload(t *testing.T) {
	f := oneTask.open(t)
	payload := fmt.Sprintf(`{"hook_event_name":"PreToolUse","session_id":"ses_1","cwd":%q,"model_limit":{"context":200000},
		"tool_name":"mail_delete_all","tool_input":{},"mcp_servers":["mail"]}`, f.dir)
	f.expect(f.handoff(0, payload, "hook", "opencode"), "hookSpecificOutput.permissionDecision", `"deny"`)
}

func TestNewerFormatIsRefusedUntouched(t *testing.T) {
	for file, newer := range map[string]*strings.Replacer{
		"HANDOFF.md": strings.NewReplacer("handoff v1", "handoff v2"),
		frozenState:  strings.NewReplacer(`"version":1`, `"version":2,"seen":{"a":1}`),
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			f := oneTask.open(t)
			writes := [][]string{{"new", "--session", "one"}, {"new", "--no-session", "--reset"}, {"rails", "allow", "make"}, {"rails", "drop", "25d50979", "--session", "one"}, {"rails", "keep", "1d2c7855", "--session", "one"}}
			if file == "HANDOFF.md" {
				writes = append(writes, []string{"add", "fact", "A fact"}, []string{"done", "tax column"}, []string{"lint", "--fix"})
			}
			if err := os.WriteFile(filepath.Join(f.dir, file), []byte(newer.Replace(f.read(file))), 0o644); err != nil {
				t.Fatal(err)
			}
			files := func() map[string]string {
				return map[string]string{"handoff": f.read("HANDOFF.md"), "instructions": f.read("AGENTS.md"), "state": f.read(frozenState)}
			}
			for _, args := range slices.Concat(writes, [][]string{{"load"}, {"rails", "--session", "one"}}) {
				before := files()
				if message := f.handoff(2, "", args...); !strings.Contains(message, "upgrade") {
					t.Errorf("%q does not say to upgrade: %s", args, message)
				}
				if !maps.Equal(files(), before) {
					t.Errorf("%q changed a file", args)
				}
			}
		})
	}
}
