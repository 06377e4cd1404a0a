package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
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
	// shell returns the tool call that runs a command line.
	shell func(command string) reply
}

func clients() []client { return []client{claude()} }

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

// world is a repository, a home and a model that only one client uses.
type world struct {
	t *testing.T
	client
	*model
	program   string
	home, dir string
	env       []string // all of the environment
	started   bool     // there is a session to resume
}

func newWorld(t *testing.T, c client) *world {
	program := installed(t, c)
	top, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, build())
	w := &world{t: t, client: c, model: startModel(t, c.api), program: program, home: filepath.Join(top, "home"), dir: filepath.Join(top, "billing")}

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
	c.configure(w)
	return w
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
	ctx, cancel := context.WithTimeout(w.t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.dir, w.env, 5*time.Second
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func (w *world) handoff(args ...string) {
	w.t.Helper()
	w.run(filepath.Join(binDir, "handoff"), args...)
}

func (w *world) install(flags ...string) {
	w.t.Helper()
	w.handoff(append([]string{"init", "--agent", w.name}, flags...)...)
}

// say types a prompt, to which the model replies by the script.
func (w *world) say(prompt string, script ...reply) exchange {
	w.t.Helper()
	args := w.turn(prompt, w.started)
	w.started = true
	return w.during(script, func() { w.run(w.program, args...) })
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
