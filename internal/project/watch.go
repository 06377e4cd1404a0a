package project

import (
	"path/filepath"
	"slices"
)

// Watched returns the files and folders that must change, or appear, for the contents to differ.
func (p *Project) Watched(c Contents, sessionID string) []string {
	paths := []string{p.statePath(), p.forerunnersPath(sessionID), p.Handoff, filepath.Join(p.Root, ConfigName), filepath.Join(p.Root, ".handoff.yml")}
	for _, folder := range handoffFolders {
		paths = append(paths, filepath.Join(p.Root, folder))
	}
	for _, f := range c.Instructions {
		paths = append(paths, f.Path)
	}
	paths = append(paths, c.searched...)
	slices.Sort(paths)
	return slices.Compact(paths)
}
