package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func (p *Project) isLinkedWorktree() bool { return p.Repo != nil && p.Repo.GitDir != p.Repo.CommonDir }

// MainRoot returns the root of the main worktree, which may be this one.
func (p *Project) MainRoot() string {
	if p.isLinkedWorktree() && filepath.Base(p.Repo.CommonDir) == ".git" {
		return filepath.Dir(p.Repo.CommonDir)
	}
	return p.Root
}

// Worktrees returns the roots that the repository knows, the longest first. Some may be gone.
func (p *Project) Worktrees() []string {
	if p.worktrees == nil {
		p.worktrees = []string{p.Root, p.MainRoot()}
		listed := filepath.Join(p.Repo.CommonDir, "worktrees")
		for _, name := range namesIn(listed) {
			// One whose record cannot be read is no longer a worktree.
			if link, err := os.ReadFile(filepath.Join(listed, name, "gitdir")); err == nil {
				root := filepath.Dir(strings.TrimSpace(string(link)))
				if !filepath.IsAbs(root) {
					root = filepath.Join(listed, name, root)
				}
				p.worktrees = append(p.worktrees, root)
			}
		}
		// One may lie inside another.
		slices.SortFunc(p.worktrees, func(a, b string) int { return len(b) - len(a) })
	}
	return p.worktrees
}

// SamePlace returns the path in this worktree for one in another worktree of the repository, or "".
func (p *Project) SamePlace(file string) string {
	if p.Repo == nil {
		return ""
	}
	for _, root := range p.Worktrees() {
		if rest, ok := strings.CutPrefix(file, root+string(filepath.Separator)); ok {
			if root == p.Root {
				break
			}
			return filepath.Join(p.Root, rest)
		}
	}
	return ""
}
