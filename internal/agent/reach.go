package agent

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"handoff/internal/project"
)

// Off says why the agent will not run a site's hooks in a project, and what to do about it. It is "" if no reason is known.
func (s Site) Off(at Place) string {
	a := s.Agent
	if a.switchedOff != nil {
		if setting, source := a.switchedOff(at, s.Hooks); setting != "" {
			return fmt.Sprintf("%s in %s switches them off; remove that setting", setting, source)
		}
	}
	switch {
	case !a.MainHooks || at.Main == "" || s.Scope == User:
		return ""
	case !s.Inherited:
		return "a linked worktree runs those of the main one; install them there too"
	case !exists(a.dir(at, Local)):
		return "it takes them from the main worktree only if this one has a " + a.Folder + " folder; install them again"
	}
	return ""
}

// goneProgram is like [Site.Off], for hooks that name the program by a path.
func goneProgram(hooks []byte) string {
	named := regexp.MustCompile(`\{ '([^'\\]+)' hook |const program = "(/[^"\\]+)"`).FindSubmatch(hooks)
	if named == nil {
		return ""
	}
	if path := string(named[1]) + string(named[2]); !exists(path) {
		return "they start " + path + ", which is gone; install them again"
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Needs says which of the local scope's files a linked worktree must hold itself, since git does not bring them.
func (a Agent) Needs(linked Place) (hooks, skills bool) {
	if a.inherits {
		// The main worktree's skills serve only while this one has no folder for its own.
		return false, exists(filepath.Join(a.dir(linked, Local), "skills"))
	}
	return !a.MainHooks, true
}

// Lacks reports whether a linked worktree goes without hooks or skills that the main one has.
func (a Agent) Lacks(linked Place) bool {
	main := Place{Root: linked.Main, Env: linked.Env}
	hasSkill := func(at Place) bool {
		return slices.ContainsFunc(a.sites(at), func(s Site) bool { return !s.Inherited && exists(s.Skills()[0].Path) })
	}
	// Of a setting that switches the hooks off, Off tells.
	hasHooks := func(at Place) bool { return slices.ContainsFunc(a.Installations(at), Installation.Complete) }
	hooks, skills := a.Needs(linked)
	if !hasHooks(main) {
		return false
	}
	return hooks && !hasHooks(linked) || skills && hasSkill(main) && !hasSkill(linked)
}

// LinkedTo returns the linked worktrees if the project is the main one.
func LinkedTo(p *project.Project) (linked []Place) {
	if p.Repo == nil || p.Repo.GitDir != p.Repo.CommonDir {
		return nil
	}
	for _, root := range p.Worktrees() {
		if root != p.Root && exists(filepath.Join(root, ".git")) {
			linked = append(linked, Place{Root: root, Main: p.Root, Env: p.Env})
		}
	}
	return linked
}
