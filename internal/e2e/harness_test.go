package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"handoff/internal/agent"
	"handoff/internal/agents"
	"handoff/internal/session"
)

const prefixVariable = "HANDOFF_E2E_CLIENTS"

// client is how one real agent is driven.
type client struct {
	name string // for --agent, and of its program in the prefix
	pkg  string // on npm
	api  api
	// configure points the client at the model, with files in the home and with variables.
	configure func(*world)
	// turn returns the arguments that send one prompt, to the last session if resume is set.
	turn func(prompt string, resume bool) []string
	// compact makes the client replace the conversation with a summary.
	compact func(*world) exchange
	// skill starts a session with the handoff skill.
	skill func(w *world, script ...reply) exchange
	// shell returns the tool call that runs a command line.
	shell func(command string) reply
	// shellIn does so in another folder. It is nil if the client's hooks cannot see one.
	shellIn func(dir, command string) reply
	// replace returns the tool calls that change one line of a file.
	replace func(path, old, with string) []reply

	pipes      bool // the prompt goes to its standard input
	instructs  bool // a hook can speak to its summariser
	keepsFirst int  // how many of the first prompts outlive every compaction
}

func clients() []client { return []client{claude(), codex(), gemini(), openCode(), copilot()} }

// eachClient runs a test in a fresh world for each client.
func eachClient(t *testing.T, test func(*testing.T, *world)) {
	t.Parallel()
	for _, c := range clients() {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			test(t, newWorld(t, c))
		})
	}
}

var binDir string // holds the handoff under test

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "handoff-e2e"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binDir) }()
	m.Run()
}

var build = sync.OnceValue(func() error {
	if out, err := exec.Command("go", "build", "-tags", "urfave_cli_no_docs", "-o", filepath.Join(binDir, "handoff"), "handoff").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
})

// world is a repository, a home and a model that only one test uses.
type world struct {
	t *testing.T
	client
	*model
	program   string
	home, dir string
	env       []string // all of the environment
	started   bool     // there is a session to resume
	output    string   // of the last turn
}

func newWorld(t *testing.T, c client) *world {
	installed(t, c)
	top, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, build())
	w := &world{t: t, home: filepath.Join(top, "home"), dir: filepath.Join(top, "billing")}

	// Of the PATH that the tests were given, only these come along.
	tools := filepath.Join(top, "tools")
	must(t, os.Mkdir(tools, 0o755))
	for _, name := range []string{"git", "node"} {
		path, err := exec.LookPath(name)
		must(t, err)
		must(t, os.Symlink(path, filepath.Join(tools, name)))
	}
	w.env = []string{"HOME=" + w.home, "TMPDIR=" + top, "PATH=" + binDir + ":" + tools + ":/usr/bin:/bin", "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1"}
	w.write(filepath.Join(w.home, ".gitconfig"), "[user]\n\tname = dev\n\temail = dev@example.com\n")
	w.write("invoice.txt", "total: 0\n")
	w.run("git", "init", "-q", "-b", "main")
	w.run("git", "add", ".")
	w.run("git", "commit", "-q", "-m", "Start")
	w.switchTo(c)
	return w
}

// switchTo carries on with another client, which gets a model of its own.
func (w *world) switchTo(c client) {
	w.client, w.program, w.model, w.started = c, installed(w.t, c), startModel(w.t, c.api), false
	// Whatever else a client tries to fetch ends at the mock.
	w.env = append(w.env, "HTTPS_PROXY="+w.url, "HTTP_PROXY="+w.url, "NO_PROXY=127.0.0.1")
	c.configure(w)
}

// hideHandoff takes the program off the PATH.
func (w *world) hideHandoff() {
	for i, variable := range w.env {
		w.env[i] = strings.Replace(variable, binDir+":", "", 1)
	}
}

// installed returns the path of a client's program, after a check of its version.
func installed(t *testing.T, c client) string {
	prefix := os.Getenv(prefixVariable)
	if prefix == "" {
		t.Skipf("needs the real client: run `npm install --prefix DIR $(cat internal/e2e/clients.txt)` and set %s=DIR, as .ci/run does", prefixVariable)
	}
	modules, err := filepath.Abs(filepath.Join(prefix, "node_modules"))
	must(t, err)
	manifest, err := os.ReadFile(filepath.Join(modules, c.pkg, "package.json"))
	must(t, err)
	pins, err := os.ReadFile("clients.txt")
	must(t, err)
	if have := c.pkg + "@" + gjson.GetBytes(manifest, "version").Str; !strings.Contains(string(pins), have+"\n") {
		t.Fatalf("%s holds %s, which clients.txt does not pin", prefix, have)
	}
	return filepath.Join(modules, ".bin", c.name)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write writes a file; a relative path starts at the repository.
func (w *world) write(path, content string) {
	w.t.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(w.dir, path)
	}
	must(w.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(w.t, os.WriteFile(path, []byte(content), 0o644))
}

// run runs a program in the repository and returns its output. It must succeed.
func (w *world) run(program string, args ...string) string {
	w.t.Helper()
	return w.pipe("", program, args...)
}

func (w *world) pipe(input, program string, args ...string) string {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.dir, w.env, 5*time.Second
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatalf("%s %.200q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func (w *world) handoff(args ...string) string {
	w.t.Helper()
	return w.run(filepath.Join(binDir, "handoff"), args...)
}

func (w *world) install(flags ...string) {
	w.t.Helper()
	w.handoff(append([]string{"init", "--agent", w.name}, flags...)...)
}

// say types a prompt, to which the model replies by the script.
func (w *world) say(prompt string, script ...reply) exchange {
	w.t.Helper()
	args, input := w.turn(prompt, w.started), ""
	if w.started = true; w.pipes {
		input = prompt
	}
	return w.during(script, func() { w.output = w.pipe(input, w.program, args...) })
}

// open makes sure that the next prompt is not one that the client keeps for good.
func (w *world) open() {
	for range w.keepsFirst {
		w.say("Hello.")
	}
}

// overflow makes a client compact in the middle of a turn, by reporting a full context.
func (w *world) overflow(prompt string, tokens int) exchange {
	w.t.Helper()
	full := w.shell("true")
	full.tokens = tokens
	turn := w.say(prompt, full)
	turn.last(w.t, summary)
	return turn
}

// checkThreshold checks that the client compacts just over the size that we work out from its settings, and not just under it.
func (w *world) checkThreshold() {
	w.t.Helper()
	a, _ := agent.Named(w.name)
	at := agent.Place{Root: w.dir, Env: agents.Env{Home: w.home, Getenv: func(string) string { return "" }}}
	for ref := range session.List(at.Env, session.Scope{}) {
		at.Transcript = ref.Path
	}
	threshold := a.Compaction(at).Tokens
	for _, offset := range []int{-2000, 2000} {
		step := w.shell("true")
		step.tokens = threshold + offset
		compacted := slices.ContainsFunc(w.say("Go on.", step), func(r request) bool { return r.purpose == summary })
		if compacted != (offset > 0) {
			w.t.Errorf("at %d tokens, compacted is %t", step.tokens, compacted)
		}
	}
}

func pastedLog(size int) string {
	var log strings.Builder
	for i := 0; log.Len() < size; i++ {
		fmt.Fprintf(&log, "invoice=%d total=%d status=sent\n", i, i*7)
	}
	return "Here is the log:\n```\n" + log.String() + "```"
}

// sees types a prompt and returns all that the model has before it at the end of that turn.
func (w *world) sees(prompt string, script ...reply) string {
	w.t.Helper()
	return w.say(prompt, script...).last(w.t, working)
}

// addRemote makes a bare repository the origin, and returns a check of whether main has reached it.
func (w *world) addRemote() (pushed func() bool) {
	w.run("git", "init", "-q", "--bare", w.remote())
	w.run("git", "remote", "add", "origin", w.remote())
	return func() bool { return w.run("git", "ls-remote", "origin", "main") != "" }
}

func (w *world) remote() string { return filepath.Join(w.home, "origin.git") }

func wantText(t *testing.T, when, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%s: the model does not get %q", when, part)
	}
}

func wantNoText(t *testing.T, when, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Errorf("%s: the model gets %q", when, part)
	}
}
