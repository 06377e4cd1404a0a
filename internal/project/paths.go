package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/safefile"
)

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
	if rel, err := filepath.Rel(safefile.RealPath(p.Env.Home), path); err == nil && filepath.IsLocal(rel) && p.Env.Home != "" {
		return "~/" + filepath.ToSlash(rel)
	}
	return path
}

// Path undoes [Project.Name].
func (p *Project) Path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(safefile.RealPath(p.Env.Home), rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Root, name)
}

// Writable returns the path of a file of the project, with links resolved, if they stay inside it.
func (p *Project) Writable(path string) (string, error) {
	if target := safefile.RealPath(path); p.Holds(target) || target == p.Handoff {
		return target, nil
	}
	return "", fmt.Errorf("%s is outside the project, or a link that leads there; edit that file by hand", p.Name(path))
}

// findFold returns the path of the entry of dir that has a name in any letter case, or "".
func findFold(dir, name string) string {
	if found := pickFold(namesIn(dir), name); found != "" {
		return filepath.Join(dir, found)
	}
	return ""
}

// pickFold prefers the name as it is spelled, and then the first in sorted order.
func pickFold(names []string, name string) (found string) {
	for _, candidate := range names {
		if candidate == name {
			return name
		}
		if strings.EqualFold(candidate, name) && (found == "" || candidate < found) {
			found = candidate
		}
	}
	return found
}

func namesIn(dir string) []string {
	if !safefile.IsDir(dir) {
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
