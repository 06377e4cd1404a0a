package agent

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"handoff/internal/safefile"
)

// Scope is whom an installation serves.
type Scope string

// The scopes.
const (
	Local   Scope = "local"   // this user in this project
	Project Scope = "project" // everyone who checks the project out
	User    Scope = "user"    // this user in every project
)

// Scopes returns the scopes, the one whose settings win first.
func Scopes() []Scope { return []Scope{Local, Project, User} }

// OnPath is the program of an installation that finds handoff on the PATH.
const OnPath = "handoff"

// installer edits the content of the file that holds an agent's hooks. Nil is a missing file.
type installer interface {
	// add makes the hooks run program, which is [OnPath] or an absolute path.
	add(old []byte, program string) ([]byte, error)
	remove(old []byte) ([]byte, error)
	// inspect returns the events that call us, and those that should and do not.
	inspect(content []byte) (present, missing []string, err error)
	// setAuto follows add, and turns the hook at the end of a turn on or off.
	setAuto(content []byte, program string, on bool) ([]byte, error)
	isAuto(content []byte) bool
}

// dir returns the agent's folder for a scope, or "" for a user without a home.
func (a Agent) dir(at Place, scope Scope) string {
	if scope != User {
		return filepath.Join(at.Root, a.Folder)
	}
	if home := a.Home(at.Env); filepath.IsAbs(home) {
		return home
	}
	return ""
}

// Site is where one agent's files for one scope go.
type Site struct {
	Agent     Agent
	Scope     Scope
	Hooks     string // its path
	Inherited bool   // from the main worktree
	// SetAuto makes [Site.AddHooks] turn the automatic notes on or off. If it is nil, they stay as they are.
	SetAuto *bool

	skills string // their folder
}

// Site returns the agent's files in a scope. It fails for a user without a home.
func (a Agent) Site(at Place, scope Scope) (Site, error) {
	dir := a.dir(at, scope)
	if dir == "" {
		return Site{}, fmt.Errorf("the folder of %s's user settings is not known; set HOME to an absolute path, or use --scope local", a.Title)
	}
	file := a.Hooks
	if scope == Local {
		file = a.LocalHooks
	}
	return Site{Agent: a, Scope: scope, Hooks: filepath.Join(dir, file), skills: filepath.Join(dir, "skills")}, nil
}

func (a Agent) sites(at Place) (sites []Site) {
	for _, scope := range Scopes() {
		if site, err := a.Site(at, scope); err == nil {
			sites = append(sites, site)
		}
		if scope == Local && (a.inherits || a.MainHooks) && at.Main != "" {
			site, _ := a.Site(Place{Root: at.Main}, Local) // only the user scope can fail
			site.Inherited = true
			sites = append(sites, site)
		}
	}
	return sites
}

// AddHooks plans the hooks, which run program: [OnPath] or an absolute path.
func (s Site) AddHooks(program string) safefile.Edit {
	with := s.Agent.installer
	if p, ok := with.(plugin); ok {
		p.folders = missingFolders(s.Hooks)
		with = p
	}
	return s.editHooks("add the hooks for ", func(old []byte) ([]byte, error) {
		auto := with.isAuto(old)
		if s.SetAuto != nil {
			auto = *s.SetAuto && s.Agent.CanAuto()
		}
		content, err := with.add(old, program)
		if err != nil {
			return nil, err
		}
		return with.setAuto(content, program, auto)
	})
}

// RemoveHooks plans the edit that undoes [Site.AddHooks]. The folders are as in [Skill.Remove].
func (s Site) RemoveHooks() (edit safefile.Edit, folders []string) {
	folders = madeFolders(s.Hooks)
	if _, isJSON := s.Agent.installer.(commandHooks); isJSON && filepath.Dir(s.Agent.Hooks) != "." {
		folders = []string{filepath.Dir(s.Hooks)} // JSON has no seal to tell
	}
	return s.editHooks("remove the hooks for ", s.Agent.installer.remove), folders
}

// PluginIsTheirs reports whether the hooks are a plugin that the user wrote or changed.
func (s Site) PluginIsTheirs() bool {
	_, ok := s.Agent.installer.(plugin)
	return ok && isTheirs(s.Hooks)
}

// SharesFile reports whether this is a local scope in the project scope's file, as the agent has no other.
func (s Site) SharesFile() bool {
	return s.Scope == Local && s.Agent.LocalHooks == s.Agent.Hooks
}

func (s Site) editHooks(what string, change func([]byte) ([]byte, error)) safefile.Edit {
	return safefile.Edit{Path: s.Hooks, What: what + s.Agent.Title, Change: func(old []byte) ([]byte, error) {
		content, err := change(old)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Hooks, err)
		}
		return content, nil
	}}
}

// Advice returns the steps after an installation that only the user can take.
func (s Site) Advice() []string {
	if s.Agent.advice == nil {
		return nil
	}
	return s.Agent.advice(s.Scope)
}

// Installation is a file that holds our hooks, or one that is broken and may be meant to.
type Installation struct {
	Site
	Missing []string // the agent's events that do not call us
	Err     error    // why the agent cannot use the file
	Auto    bool     // the agent is asked for notes at the end of a turn
	Off     string   // why it will not run the hooks, and the remedy
}

// Complete reports whether every hook is in place.
func (i Installation) Complete() bool { return i.Err == nil && len(i.Missing) == 0 }

// Runs reports whether every hook is in place, and nothing is known to keep the agent from running them.
func (i Installation) Runs() bool { return i.Complete() && i.Off == "" }

// Installations returns where the agent's hooks are installed, each file once.
func (a Agent) Installations(at Place) []Installation {
	var found []Installation
	for _, site := range a.sites(at) {
		if slices.ContainsFunc(found, func(i Installation) bool { return i.Hooks == site.Hooks }) {
			continue
		}
		content, err := readSmall(site.Hooks)
		if err == nil && !bytes.Contains(content, []byte(OnPath)) {
			continue
		}
		var present, missing []string
		if err == nil {
			present, missing, err = a.installer.inspect(content)
		}
		if err != nil || len(present) > 0 {
			found = append(found, Installation{Site: site, Missing: missing, Err: err, Auto: a.installer.isAuto(content), Off: cmp.Or(site.Off(at), goneProgram(content))})
		}
	}
	return found
}

// readSmall returns nil for a missing file. It opens no pipe or device, which could block a hook.
func readSmall(path string) ([]byte, error) {
	const limit = 4 << 20
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("%w; check its permissions", err)
	case err != nil:
		return nil, nil
	case !info.Mode().IsRegular() || info.Size() > limit:
		return nil, fmt.Errorf("it is not a regular file of at most %d MiB; move it away", limit>>20)
	}
	return os.ReadFile(path)
}

// settingsFiles are an agent's JSON settings, the ones that win first.
type settingsFiles []settingsFile

type settingsFile struct {
	path string
	json gjson.Result
}

// readSettings reads the files that also hold the agent's hooks.
func (a Agent) readSettings(at Place) settingsFiles {
	var paths []string
	for _, site := range a.sites(at) {
		paths = append(paths, site.Hooks)
	}
	hooks, _ := a.installer.(commandHooks)
	return readJSON(paths, hooks.comments)
}

// readJSON leaves out the files that are broken, as the agents do.
func readJSON(paths []string, comments bool) (files settingsFiles) {
	for _, path := range paths {
		if content, err := readSmall(path); err == nil && content != nil {
			if plain, err := standardJSON(content, comments); err == nil {
				files = append(files, settingsFile{path, gjson.ParseBytes(plain)})
			}
		}
	}
	return files
}

func (files settingsFiles) get(key string) (value gjson.Result, path string) {
	for _, f := range files {
		if value := f.json.Get(key); value.Exists() {
			return value, f.path
		}
	}
	return gjson.Result{}, ""
}
