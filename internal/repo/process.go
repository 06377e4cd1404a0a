package repo

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// childEnv ties git to r alone, and keeps it from writing, fetching or prompting.
func childEnv(r *Repo) []string {
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		switch name, _, _ := strings.Cut(setting, "="); name {
		case "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_NAMESPACE", "GIT_CONFIG",
			"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE",
			"GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS":
			return true
		}
		return false
	})
	if r.namedByEnv {
		// Otherwise git finds the repository itself, and so applies safe.directory.
		env = append(env, "GIT_DIR="+r.GitDir, "GIT_WORK_TREE="+r.Root)
	}
	return append(env, "GIT_INDEX_FILE="+r.indexFile(), "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS=1",
		"GIT_NO_REPLACE_OBJECTS=1", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0",
		"GIT_FLUSH=1", "LC_ALL=C")
}

// process is a git command whose output is read as it comes.
type process struct {
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
}

func (g *binary) start(args ...string) (*process, error) {
	p := &process{cmd: exec.Command(g.program, append([]string{"-c", "core.fsmonitor="}, args...)...)}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stderr = g.repo.Root, g.env, &p.stderr
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, p.failure(err)
	}
	if err := p.cmd.Start(); err != nil {
		return nil, p.failure(err)
	}
	p.in, p.out = in, bufio.NewReader(out)
	return p, nil
}

// run returns the whole output of a command that takes no input.
func (g *binary) run(args ...string) (string, error) {
	p, err := g.start(args...)
	if err != nil {
		return "", err
	}
	_ = p.in.Close() // wait reports what matters
	out, err := io.ReadAll(p.out)
	return string(out), errors.Join(err, p.wait())
}

// wait ends the input and reports how the command ended.
func (p *process) wait() error {
	_ = p.in.Close() // it may be closed already
	if err := p.cmd.Wait(); err != nil {
		return p.failure(err)
	}
	return nil
}

// abandon ends a command whose remaining output is not needed.
func (p *process) abandon() {
	if p.cmd.ProcessState == nil {
		_ = p.cmd.Process.Kill()
		_ = p.wait()
	}
}

func (p *process) failure(err error) error {
	if said := strings.Join(strings.Fields(p.stderr.String()), " "); said != "" {
		err = fmt.Errorf("%w: %s", err, said)
	}
	return fmt.Errorf("git failed (%w); check that `git status` and `git fsck` work in %s", err, p.cmd.Dir)
}

// answeredNo reports whether git ended with status 1, its answer "no" or "not set".
func answeredNo(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}
