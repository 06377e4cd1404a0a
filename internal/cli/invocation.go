package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/templates"
)

// invocation is one run of one command.
type invocation struct {
	Process
	*cli.Context
	out, log *printer // results, and messages
	project  *project.Project
}

func (in *invocation) operand() string { return in.Context.Args().First() }

func (in *invocation) operands() []string { return in.Context.Args().Slice() }

func (in *invocation) wantsJSON() bool { return in.String("format") == "json" }

// dir follows each -C in turn, as git does.
func (in *invocation) dir() string {
	dir := "."
	for _, next := range in.StringSlice("C") {
		if filepath.IsAbs(next) {
			dir = ""
		}
		dir = filepath.Join(dir, next)
	}
	return dir
}

func (in *invocation) open() (_ *project.Project, err error) {
	in.project, err = project.Open(in.dir(), in.String("file"), session.NewEnv(in.Getenv))
	return in.project, err
}

// read opens the project and reads its files.
func (in *invocation) read() (*project.Project, project.Contents, error) {
	p, err := in.open()
	if err != nil {
		return nil, project.Contents{}, err
	}
	contents, err := p.Worktree().Contents()
	return p, contents, err
}

func (in *invocation) close() {
	if in.project != nil {
		in.project.Close()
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

// session reads the session that the flags or the circumstances choose, and says which. It may be nil.
func (in *invocation) session(opts session.Options) (*session.Session, error) {
	s, err := in.project.Session(in.choice(), opts, in.Now)
	if s == nil || err != nil {
		return nil, err
	}
	if in.choice() == (project.Choice{}) {
		_, end := s.Span()
		in.log.note("Reading the %s session %s, last active %s.", s.Agent, s.ID, cmp.Or(end, s.Modified).In(in.Now.Location()).Format("2006-01-02 15:04"))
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
		if file, err = os.Open(in.project.Abs(name)); err == nil {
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

// editHandoff changes the handoff under its lock, starting from the template if there is none.
func (in *invocation) editHandoff(change func(*handoff.Document) error) (changed bool, err error) {
	p := in.project
	return p.Store.Update(p.Handoff, func(old []byte) ([]byte, error) {
		if len(old) == 0 {
			old = []byte(templates.Handoff())
		}
		doc, err := project.File{Name: p.Name(p.Handoff), Data: old}.Document()
		if err != nil {
			return nil, err
		}
		err = change(doc)
		return doc.Bytes(), err
	})
}
