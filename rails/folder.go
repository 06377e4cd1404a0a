package rails

import (
	"path"
	"path/filepath"
	"slices"

	"handoff/internal/shell"
)

// matcherIn is [Call.matcher] for the guard of a rail that is bound to a folder.
// Its path patterns start from that folder or, as people also write them, from the root.
func (c Call) matcherIn(folder string, on Action, pattern string, whole bool) func(part) bool {
	fromRoot := c.matcher(on, pattern, whole)
	if folder == "" {
		return fromRoot
	}
	isMadeThere := shell.Within(filepath.ToSlash(c.Dir), path.Join(filepath.ToSlash(c.Root), folder))
	c.Root = filepath.Join(c.Root, folder)
	isThere := func(name string) bool { return shell.Within(name, filepath.ToSlash(c.Root)) }
	leadsThere := func(name string) bool {
		return isThere(name) || c.Leads != nil && isThere(filepath.ToSlash(c.Leads(filepath.FromSlash(name))))
	}
	fromFolder := c.matcher(on, pattern, whole)
	return func(p part) bool {
		switch {
		case p.on == OnRun && p.command.Dir != "":
			return fromRoot(p) && slices.ContainsFunc(p.command.Places(), leadsThere)
		case p.on == OnRun || p.on == OnTool:
			return fromRoot(p) && isMadeThere
		case isThere(p.access.Path):
			return fromFolder(p) || fromRoot(p)
		}
		return isMadeThere && fromFolder(p)
	}
}
