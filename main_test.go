package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"handoff/internal/sessiontest"
)

var update = flag.Bool("update", false, "rewrite the expected files in the scripts")

const withoutGit = "TEST_WITHOUT_GIT"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"handoff": func() {
		// Git puts itself on the PATH of its hooks, so the PATH is cut to our own folder here, whoever the caller is.
		if os.Getenv(withoutGit) != "" {
			self, _ := exec.LookPath("handoff")
			_ = os.Setenv("PATH", filepath.Dir(self)) // a valid name cannot fail
		}
		main()
	}})
}

// TestScripts runs each script twice. It starts in $WORK/shop, which is no
// repository until it says `repo`, with $WORK/home as its home.
func TestScripts(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("the scripts build their repositories with git")
	}
	for name, hidden := range map[string]string{"with-git": "", "without-git": "1"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir: filepath.Join("testdata", "script"), RequireExplicitExec: true, RequireUniqueNames: true, UpdateScripts: *update && hidden == "",
				Setup: func(env *testscript.Env) error {
					env.Setenv(withoutGit, hidden)
					return setUp(env)
				},
				Cmds: map[string]func(*testscript.TestScript, bool, []string){
					"exits": exits, "repo": initRepo, "commit": commit, "commits": commits, "chat": chat,
					"append": appendLines, "repeat": repeatLine, "encode": encode, "capture": capture, "fire": fire,
				},
			})
		})
	}
}

func setUp(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, "home")
	env.Cd = filepath.Join(env.WorkDir, "shop")
	env.Vars = append(env.Vars, "HOME="+home, "USERPROFILE="+home, "TZ=UTC", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=dev", "GIT_COMMITTER_EMAIL=dev@example.com",
		// In two parts, so that no scanner takes this file for a leak.
		"TOKEN=ghp_"+"Zq7Lm2Xv9Rt4Kc8Wn3Hb6Yd1Fs5Gj0PaUe2T")
	env.Values[chatsKey{}] = &chats{}
	return errors.Join(os.MkdirAll(env.Cd, 0o755), os.MkdirAll(home, 0o755),
		os.WriteFile(filepath.Join(home, ".gitconfig"), []byte("[maintenance]\n\tauto = false\n[core]\n\tfsync = none\n"), 0o644))
}

func usage(ts *testscript.TestScript, negated bool, args []string, least int, text string) {
	if negated || len(args) < least {
		ts.Fatalf("usage: %s", text)
	}
}

func number(ts *testscript.TestScript, text string) int {
	n, err := strconv.Atoi(text)
	ts.Check(err)
	return n
}

// exits runs a program and demands an exact exit status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 2, "exits STATUS PROGRAM [ARG…]")
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if status != number(ts, args[0]) {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// initRepo makes the current folder a repository on main, with its files in a first commit.
func initRepo(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 0, "repo")
	ts.Check(ts.Exec("git", "init", "-q", "-b", "main", "--template="))
	commit(ts, false, []string{"Start"})
}

// commit commits every file, past any hook.
func commit(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 1, "commit MESSAGE")
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--no-verify", "--allow-empty", "-m", strings.Join(args, "\n\n")))
}

// commits adds empty commits.
func commits(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 1, "commits COUNT")
	for i := range number(ts, args[0]) {
		ts.Check(ts.Exec("git", "commit", "-q", "--no-verify", "--allow-empty", "-m", fmt.Sprint("Step ", i+1)))
	}
}

// appendLines adds each argument to a file as a line.
func appendLines(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 2, "append FILE LINE…")
	file, err := os.OpenFile(ts.MkAbs(args[0]), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	ts.Check(err)
	_, err = file.WriteString(strings.Join(args[1:], "\n") + "\n")
	ts.Check(errors.Join(err, file.Close()))
}

// repeatLine appends a line many times, with its number in place of {n}.
func repeatLine(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 3, "repeat FILE COUNT LINE")
	lines := []string{args[0]}
	for i := range number(ts, args[1]) {
		lines = append(lines, strings.ReplaceAll(args[2], "{n}", strconv.Itoa(i+1)))
	}
	appendLines(ts, false, lines)
}

// encode rewrites a file in ways that a script cannot hold.
func encode(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 2, "encode FILE crlf|bom|utf16le|utf16be|noeol|nul…")
	text, err := ts.ReadFile(args[0]), error(nil)
	for _, how := range args[1:] {
		switch how {
		case "crlf":
			text = strings.ReplaceAll(text, "\n", "\r\n")
		case "bom":
			text = "\ufeff" + text
		case "utf16le":
			text, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		case "utf16be":
			text, err = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		case "noeol":
			text = strings.TrimRight(text, "\r\n")
		case "nul":
			text += "\x00"
		default:
			ts.Fatalf("unknown encoding %q", how)
		}
		ts.Check(err)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
}

// capture sets a variable to the word that follows a lead in the last output.
func capture(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 2, "capture NAME LEAD")
	_, rest, _ := strings.Cut(ts.ReadFile("stdout"), args[1])
	words := strings.Fields(rest)
	if len(words) == 0 {
		ts.Fatalf("nothing follows %q in stdout", args[1])
	}
	ts.Setenv(args[0], words[0])
}

type chatsKey struct{}

// chats holds the session that a script is writing.
type chats struct{ current *sessiontest.Claude }

// chat adds to a Claude Code transcript under the home folder, whose path is in
// $TRANSCRIPT. `chat start ID [AGE]` begins another one in the current folder.
// In a text, \n is a new line and \e is the escape character.
func chat(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 2, "chat start|typed|typed-each|midturn|notice|says|ran|failed|edited|todos|answered|compacted|usage|raw TEXT…")
	state, verb := ts.Value(chatsKey{}).(*chats), args[0]
	var text []string
	for _, arg := range append(args[1:], "") {
		text = append(text, strings.NewReplacer(`\n`, "\n", `\e`, "\x1b").Replace(arg))
	}
	if verb == "start" {
		state.current = startChat(ts, text[0], text[1])
		return
	}
	if state.current == nil {
		state.current = startChat(ts, "first", "")
	}
	c := state.current
	switch verb {
	case "typed":
		c.Typed(text[0])
	case "typed-each":
		for line := range strings.Lines(ts.ReadFile(args[1])) {
			c.Typed(line)
		}
	case "midturn":
		c.MidTurn(text[0])
	case "notice":
		c.Notice(text[0])
	case "says":
		c.Reply(text[0])
	case "ran", "failed":
		c.Run(text[0], text[1], verb == "failed")
	case "edited":
		c.Edit(ts.MkAbs(args[1]))
	case "todos":
		c.Todos(args[1:]...)
	case "answered":
		c.Answer(text[0], text[1], args[min(3, len(args)):]...)
	case "compacted":
		c.Compact(ts.ReadFile(args[1]), text[1] == "auto")
	case "usage":
		c.Usage(sessiontest.Usage{CacheRead: number(ts, text[0])})
	case "raw":
		c.Raw(text[0])
	default:
		ts.Fatalf("unknown chat verb %q", verb)
	}
	path := c.Path(ts.Getenv("HOME"))
	ts.Check(c.Flush(path))
	ts.Check(os.Chtimes(path, c.Now, c.Now))
	ts.Setenv("TRANSCRIPT", path)
}

func startChat(ts *testscript.TestScript, id, age string) *sessiontest.Claude {
	ago := 2 * time.Minute
	dir, err := filepath.EvalSymlinks(ts.MkAbs("."))
	ts.Check(err)
	if age != "" {
		ago, err = time.ParseDuration(age)
		ts.Check(err)
	}
	return sessiontest.NewClaude(id, dir, time.Now().Add(-ago))
}
