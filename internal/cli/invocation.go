package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"handoff/internal/agents"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/internal/workspace"
)

// invocation is one run of one command.
type invocation struct {
	Process
	*cli.Context
	out, log  *printer // results, and messages
	workspace *workspace.Workspace
	// coversPackages is set by a command that needs the instruction files of every folder.
	coversPackages bool
}

func (in *invocation) operand() string { return in.Context.Args().First() }

func (in *invocation) operands() []string { return in.Context.Args().Slice() }

// operandText lets a text be given without quotes.
func (in *invocation) operandText() string { return strings.Join(in.operands(), " ") }

func (in *invocation) localTime(t time.Time) string {
	return t.In(in.Now.Location()).Format("2006-01-02 15:04")
}

func (in *invocation) wantsJSON() bool { return in.String("format") == "json" }

// dir follows each -C in turn, as git does.
func (in *invocation) dir() string {
	dir := "."
	for _, next := range in.StringSlice("C") {
		dir = followDir(dir, next)
	}
	return dir
}

func followDir(dir, next string) string {
	if filepath.IsAbs(next) {
		return filepath.Clean(next)
	}
	return filepath.Join(dir, next)
}

func (in *invocation) pick() project.Pick {
	pick := project.Pick{File: in.String("file"), MayBeNew: in.Command.Name == "new"}
	if in.IsSet("task") {
		pick.Task = new(in.String("task"))
	}
	return pick
}

// open opens the workspace and reads its settings.
func (in *invocation) open() (*workspace.Workspace, error) {
	if err := in.locate(in.dir()); err != nil {
		return nil, err
	}
	return in.workspace, in.workspace.ReadSettings()
}

func (in *invocation) locate(dir string) error {
	w, err := workspace.Open(dir, in.pick(), agents.NewEnv(in.Getenv), in.Now)
	if err == nil {
		w.Store.By = strings.TrimPrefix(in.Command.HelpName, in.App.Name+" ")
		in.workspace, w.Warn = w, func(err error) { in.log.warn("%v", err) }
	}
	return err
}

// read opens the workspace and reads its files.
func (in *invocation) read() (*workspace.Workspace, error) {
	w, err := in.open()
	if err != nil {
		return nil, err
	}
	if in.coversPackages {
		if err := w.ReachAll(); err != nil {
			in.log.warn("only the instruction files above this folder are read: %v", err)
		}
	}
	return w, w.ReadFiles()
}

// readAll reads the files, the local state and the session. Unless the session is needed, two live ones only earn a warning.
func (in *invocation) readAll(needsSession bool) (*workspace.Workspace, error) {
	w, err := in.read()
	if err != nil {
		return nil, err
	}
	switch s, err := in.announce(w.Choose(in.choice(), session.Options{})); {
	case err != nil && (needsSession || in.namesSession()):
		return nil, err
	case err != nil:
		in.log.warn("the rails typed most recently may be missing: %v", err)
	case s == nil && needsSession:
		return nil, errNoSession
	}
	return w, w.ReadState()
}

func (in *invocation) handoffName() styled {
	return in.out.bold(in.workspace.Name(in.workspace.Handoff))
}

// offerUndo ends the output of a command that removed lines.
func (in *invocation) offerUndo() {
	in.log.note("To take it back: %s", in.workspace.Command("undo"))
}

func (in *invocation) close() {
	if in.workspace != nil {
		in.workspace.Close()
	}
}

func sessionFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "transcript", Usage: "read the session in `FILE`, whichever agent wrote it", TakesFile: true},
		&cli.StringFlag{Name: "session", Usage: "read the session whose id starts with `ID`"},
	}
}

func (in *invocation) choice() project.Choice {
	return project.Choice{Transcript: in.String("transcript"), ID: in.String("session")}
}

func (in *invocation) namesSession() bool { return in.choice() != project.Choice{} }

// announce says which session was chosen, if the flags did not, and passes it on. It may be nil.
func (in *invocation) announce(s *session.Session, err error) (*session.Session, error) {
	if s == nil || err != nil {
		return nil, err
	}
	if !in.namesSession() {
		in.log.note("Reading the %s session %s, last active %s.", s.Agent, s.ID, in.localTime(cmp.Or(s.End(), s.Modified)))
	}
	for _, warning := range s.Warnings {
		in.log.warn("%s", warning)
	}
	return s, nil
}

// text returns the text of the file that a flag names, or of standard input for "-".
func (in *invocation) text(flag string) (string, error) {
	name, source := in.String(flag), in.Stdin
	if name == "" {
		return "", nil
	}
	var data []byte
	var err error
	if name != "-" {
		var file *os.File
		if file, err = os.Open(in.workspace.Abs(name)); err == nil {
			defer func() { _ = file.Close() }()
			source = file
		}
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(source, markdown.MaxSize+1))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return "", fmt.Errorf("--%s: cannot read %s: %w; check its path and permissions", flag, name, err)
	}
	text, _, err := markdown.Decode(data)
	if err != nil {
		return "", fmt.Errorf("--%s %s: %w", flag, name, err)
	}
	return text, nil
}
