// Package project finds a project's handoff and instruction files, and
// reads them as they are on disk, in the index or in HEAD.
package project

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"handoff/internal/agents"
	"handoff/internal/config"
	"handoff/internal/markdown"
	"handoff/internal/repo"
	"handoff/internal/safefile"
	"handoff/internal/state"
	"handoff/rails"
)

// The names of the project's own files.
const (
	handoffName = "HANDOFF.md"
	ConfigName  = ".handoff.yaml"
)

var handoffFolders = [...]string{"", "docs", ".claude", ".agents", ".ai"}

// Project is the worktree, or the plain folder, that a command works in.
type Project struct {
	Env     agents.Env
	Dir     string     // where the command runs
	Root    string     // with links resolved, like every path here
	Repo    *repo.Repo // nil outside a repository
	Config  config.Config
	Handoff string // the path of the current task's handoff, which may not exist yet
	Task    string // its name; "" for the default task
	Default string // the path of that one
	Store   safefile.Store
	// IsNoTask is set if the user named a file that is none of the project's tasks. It stands in for the default one.
	IsNoTask bool
	// Agent is the one whose session is read, if any. With guards.own_files, only its files bind.
	Agent string
	// KeepsRails lets the rails of long files be cached, for a caller that reads them again and again.
	KeepsRails bool

	nested    []string
	loaders   []loader
	worktrees []string
	railsRead map[fileVersion]rails.Set
}

// Open finds the project that holds dir.
func Open(dir string, pick Pick, env agents.Env) (*Project, error) {
	p, err := Locate(dir, env)
	if err != nil {
		return nil, err
	}
	if err := p.Configure(pick, env.Caller()); err != nil {
		return nil, err
	}
	return p, nil
}

// Locate is the half of [Open] that depends on none of the project's files.
func Locate(dir string, env agents.Env) (*Project, error) {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil || !safefile.IsDir(resolved) {
		return nil, fmt.Errorf("%s is not a folder that can be opened; check the path", dir)
	}
	p := &Project{Env: env, Dir: resolved, Config: config.Default(), railsRead: map[fileVersion]rails.Set{}}
	if r, ok := repo.Open(p.Dir); ok {
		p.Repo, p.Root, p.Store.Dir = r, r.Root, filepath.Join(r.CommonDir, "handoff")
	} else {
		p.Root = p.plainRoot()
		p.Store.Dir = p.userStateDir()
	}
	p.Reach(p.Dir)
	return p, nil
}

// Configure reads .handoff.yaml and finds the handoff: the one that was picked, else that of a session's task.
// After an error the project still works, with the default settings and without a linked handoff.
func (p *Project) Configure(pick Pick, session string) error {
	configErr := p.readConfig()
	err := p.findDefault()
	if pick.File != "" {
		err = p.pickFile(pick.File) // whatever is wrong with the default one
	}
	switch {
	case err != nil:
	case pick.Task != nil:
		err = p.pickTask(*pick.Task, pick.MayBeNew)
	case pick.File == "":
		p.SetTask(p.TaskOf(session))
	}
	if err != nil {
		p.Default, p.Handoff = "", ""
	}
	return errors.Join(configErr, err)
}

// findDefault sets the path of the default task's handoff.
func (p *Project) findDefault() error {
	if p.Config.File != "" {
		p.Default = safefile.RealPath(filepath.Join(p.Root, p.Config.File))
		if !p.Holds(p.Default) || filepath.IsAbs(p.Config.File) {
			return fmt.Errorf("%s: file %q is outside the project; name a path below its root, or use --file", ConfigName, p.Config.File)
		}
		return nil
	}
	found := cmp.Or(findHandoff(p.Root), filepath.Join(p.Root, handoffName))
	if p.Default = safefile.RealPath(found); !p.Holds(p.Default) {
		return leadsOutside(p.Name(found))
	}
	return nil
}

// pickFile takes a file anywhere, but no link by which a checkout leads out of the project.
func (p *Project) pickFile(name string) error {
	path := p.Abs(name)
	*p = *p.AtFile(safefile.RealPath(path))
	if p.Holds(path) && !p.Holds(p.Handoff) {
		return leadsOutside(name)
	}
	return nil
}

func leadsOutside(name string) error {
	return fmt.Errorf("%s is a link to a file outside the project; replace the link with the file, or name its target with --file", name)
}

// ConfigPaths returns where the settings may be. The first that exists counts.
func (p *Project) ConfigPaths() []string {
	return []string{filepath.Join(p.Root, ConfigName), filepath.Join(p.Root, ".handoff.yml")}
}

func (p *Project) readConfig() error {
	for _, path := range p.ConfigPaths() {
		name := filepath.Base(path)
		file, ok, err := p.Worktree().read(path)
		if err != nil {
			return err
		}
		if !ok {
			continue
		}
		text, _, err := markdown.Decode(file.Data)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		parsed, err := config.Parse([]byte(text))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		p.Config = parsed
		break
	}
	return nil
}

// Close ends what the project has started.
func (p *Project) Close() {
	if p.Repo != nil {
		_ = p.Repo.Close() // git was only read
	}
}

// plainRoot returns the nearest folder with a handoff or settings, without entering the home or a shared folder from below.
func (p *Project) plainRoot() string {
	for dir := p.Dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if dir != p.Dir && p.isHomeOrShared(dir) {
			break
		}
		// A handoff in docs/ is that of the folder above.
		hasHandoff := findHandoff(dir) != "" && !slices.Contains(handoffFolders[1:], filepath.Base(dir))
		if hasHandoff || safefile.Exists(filepath.Join(dir, ConfigName)) {
			return dir
		}
	}
	return p.Dir
}

func (p *Project) isHomeOrShared(dir string) bool {
	info, err := os.Stat(dir)
	return err != nil || info.Mode()&fs.ModeSticky != 0 || dir == safefile.RealPath(p.Env.Home)
}

func (p *Project) userStateDir() string {
	base := cmp.Or(p.Env.Getenv("XDG_STATE_HOME"), p.Env.Getenv("LOCALAPPDATA"))
	if base == "" && p.Env.Home == "" {
		return filepath.Join(p.Root, safefile.BesideName)
	}
	sum := sha256.Sum256([]byte(p.Root))
	return filepath.Join(cmp.Or(base, filepath.Join(p.Env.Home, ".local", "state")), "handoff", fmt.Sprintf("%s-%x", filepath.Base(p.Root), sum[:6]))
}

func findHandoff(root string) string {
	for _, folder := range handoffFolders {
		if path := findFold(filepath.Join(root, folder), handoffName); path != "" {
			return path
		}
	}
	return ""
}

// Local returns where the state of this worktree's handoff is kept.
func (p *Project) Local() state.Store {
	key := p.Name(p.Handoff)
	if p.isLinkedWorktree() {
		key = filepath.Base(p.Repo.GitDir) + ":" + key
	}
	return state.Store{Dir: p.Store.Dir, Handoff: key}
}
