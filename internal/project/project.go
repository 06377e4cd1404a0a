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
	"strings"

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
	HandoffName = "HANDOFF.md"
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
	loaders   []reader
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
	if err != nil || !isDir(resolved) {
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
	var err error
	if p.Config.File != "" {
		if p.Default = resolve(filepath.Join(p.Root, p.Config.File)); !p.Holds(p.Default) || filepath.IsAbs(p.Config.File) {
			err = fmt.Errorf("%s: file %q is outside the project; name a path below its root, or use --file", ConfigName, p.Config.File)
		}
	} else {
		found := cmp.Or(findHandoff(p.Root), filepath.Join(p.Root, HandoffName))
		if p.Default = resolve(found); !p.Holds(p.Default) {
			err = leadsOutside(p.Name(found))
		}
	}
	if pick.File != "" {
		if *p, err = *p.AtFile(resolve(p.Abs(pick.File))), nil; p.Holds(p.Abs(pick.File)) && !p.Holds(p.Handoff) {
			err = leadsOutside(pick.File)
		}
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

// plainRoot returns the nearest folder with a handoff, without entering the home or a shared folder from below.
func (p *Project) plainRoot() string {
	for dir := p.Dir; ; dir = filepath.Dir(dir) {
		info, err := os.Stat(dir)
		if err != nil || dir == filepath.Dir(dir) || dir != p.Dir && (dir == resolve(p.Env.Home) || info.Mode()&fs.ModeSticky != 0) {
			return p.Dir
		}
		if found := findHandoff(dir); found != "" && !slices.Contains(handoffFolders[1:], filepath.Base(dir)) || exists(filepath.Join(dir, ConfigName)) {
			return dir
		}
	}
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
		if path := findFold(filepath.Join(root, folder), HandoffName); path != "" {
			return path
		}
	}
	return ""
}

// findFold returns the path of the entry of dir that has a name in any letter case, or "".
func findFold(dir, name string) string {
	if found := pickFold(namesIn(dir), name); found != "" {
		return filepath.Join(dir, found)
	}
	return ""
}

func pickFold(names []string, name string) (found string) {
	for _, candidate := range names {
		if candidate == name || strings.EqualFold(candidate, name) && found != name && (found == "" || candidate < found) {
			found = candidate
		}
	}
	return found
}

func namesIn(dir string) []string {
	if !isDir(dir) {
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer func() { _ = folder.Close() }()
	names, _ := folder.Readdirnames(0) // what cannot be listed is not found
	return names
}

// Abs returns a path that the user gave, taken from where the command runs.
func (p *Project) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.Dir, path)
}

// Holds reports whether a path is in the worktree, and not in git's own folder.
func (p *Project) Holds(path string) bool {
	rel, err := filepath.Rel(p.Root, path)
	return err == nil && filepath.IsLocal(rel) && !slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(rel)), "/"), ".git")
}

// Name returns a path as it is shown: from the root, or from the home folder.
func (p *Project) Name(path string) string {
	if rel, err := filepath.Rel(p.Root, path); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	if rel, err := filepath.Rel(resolve(p.Env.Home), path); err == nil && filepath.IsLocal(rel) && p.Env.Home != "" {
		return "~/" + filepath.ToSlash(rel)
	}
	return path
}

// Path undoes [Project.Name].
func (p *Project) Path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(resolve(p.Env.Home), rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Root, name)
}

// Writable returns the path of a file of the project, with links resolved, if they stay inside it.
func (p *Project) Writable(path string) (string, error) {
	if target := resolve(path); p.Holds(target) || target == p.Handoff {
		return target, nil
	}
	return "", fmt.Errorf("%s is outside the project, or a link that leads there; edit that file by hand", p.Name(path))
}

// resolve follows the links in a path whose end may not exist.
func resolve(path string) string {
	const maxLinks = 40
	for range maxLinks {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		dir := filepath.Dir(path)
		if dir == path {
			break
		}
		target, err := os.Readlink(path)
		if err != nil {
			return filepath.Join(resolve(dir), filepath.Base(path))
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Local returns where the state of this worktree's handoff is kept.
func (p *Project) Local() state.Store {
	key := p.Name(p.Handoff)
	if p.Repo != nil && p.Repo.GitDir != p.Repo.CommonDir {
		key = filepath.Base(p.Repo.GitDir) + ":" + key
	}
	return state.Store{Dir: p.Store.Dir, Handoff: key}
}

// MainRoot returns the root of the main worktree, which may be this one.
func (p *Project) MainRoot() string {
	if p.Repo != nil && filepath.Base(p.Repo.CommonDir) == ".git" && p.Repo.GitDir != p.Repo.CommonDir {
		return filepath.Dir(p.Repo.CommonDir)
	}
	return p.Root
}
