package project

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/agents"
)

// reader is an agent's way of loading instruction files in this project.
type reader struct {
	agents.Loading
	name, home string
}

func (r reader) reading() reading {
	return reading{Reader: Reader{Agent: r.name}, importDepth: r.ImportDepth}
}

func (p *Project) readers() []reader {
	if p.loaders == nil {
		for _, a := range agents.Readers() {
			r := reader{Loading: a.Loading(p.Env, p.Root), name: a.Name}
			if p.Env.Home != "" && len(r.Global) > 0 {
				r.home = a.Home(p.Env)
			}
			p.loaders = append(p.loaders, r)
		}
	}
	return p.loaders
}

// signs returns the names by which a folder shows that it may have instruction files.
func (p *Project) signs() (names []string) {
	for _, r := range p.readers() {
		for _, name := range append(slices.Concat(r.Choices...), r.Rules) {
			if first, _, _ := strings.Cut(name, "/"); first != "" && !slices.Contains(names, first) {
				names = append(names, first)
			}
		}
	}
	return names
}

// Nested returns the folders, from the root, whose instruction files are read besides the root's.
func (p *Project) Nested() []string { return p.nested }

// Reach has the instruction files on disk at and above some paths read too. It reports whether there are any new ones.
func (p *Project) Reach(paths ...string) bool {
	const most = 400 // folders; each costs a few looks at the disk
	var found, signs []string
	seen := map[string]bool{p.Root: true}
	for _, dir := range paths {
		for ; !seen[dir] && len(seen) < most && p.Holds(dir); dir = filepath.Dir(dir) {
			if seen[dir] = true; !isDir(dir) {
				continue
			}
			if signs == nil {
				signs = p.signs()
			}
			// The main checkout may have a private file there.
			for _, root := range slices.Compact([]string{p.Root, p.MainRoot()}) {
				if slices.ContainsFunc(signs, func(name string) bool { return exists(filepath.Join(root, p.Name(dir), name)) }) {
					found = append(found, p.Name(dir))
				}
			}
		}
	}
	return p.addNested(found)
}

// ReachNamed is like [Project.Reach] for the instruction files among some that git names, which need not be on disk.
// It passes over other people's code.
func (p *Project) ReachNamed(files []string) bool {
	var found []string
	signs := p.signs()
	for _, file := range files {
		if !strings.Contains(file, ".md") && !strings.Contains(file, "/.") && !slices.Contains(signs, path.Base(file)) {
			continue
		}
		parts := strings.Split(file, "/")
		at := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(signs, part) })
		if at > 0 && !slices.Contains(parts, "node_modules") && !slices.Contains(parts, "vendor") {
			found = append(found, path.Join(parts[:at]...))
		}
	}
	return p.addNested(found)
}

// ReachAll has every tracked instruction file read. It asks git's index, and does not walk the tree.
func (p *Project) ReachAll() error {
	if p.Repo == nil {
		return nil
	}
	files, err := p.Repo.Files()
	p.ReachNamed(files)
	return err
}

func (p *Project) addNested(folders []string) bool {
	before := len(p.nested)
	p.nested = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.nested, folders))))
	return len(p.nested) > before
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
