package project

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/agents"
	"handoff/internal/safefile"
)

// loader is an agent's way of loading instruction files in this project.
type loader struct {
	agents.Loading
	name, home string
}

func (r loader) reading() reading {
	return reading{Reader: Reader{Agent: r.name}, importDepth: r.ImportDepth}
}

func (p *Project) agentLoaders() []loader {
	if p.loaders == nil {
		for _, a := range agents.Readers() {
			r := loader{Loading: a.Loading(p.Env, p.Root), name: a.Name}
			if p.Env.Home != "" && len(r.Global) > 0 {
				r.home = a.Home(p.Env)
			}
			p.loaders = append(p.loaders, r)
		}
	}
	return p.loaders
}

// instructionNames returns the names by which a folder shows that it may have instruction files.
func (p *Project) instructionNames() (names []string) {
	for _, r := range p.agentLoaders() {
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
	var found, names []string
	seen := map[string]bool{p.Root: true}
	for _, dir := range paths {
		for ; !seen[dir] && len(seen) < most && p.Holds(dir); dir = filepath.Dir(dir) {
			if seen[dir] = true; !safefile.IsDir(dir) {
				continue
			}
			if names == nil {
				names = p.instructionNames()
			}
			// The main checkout may have a private file there.
			for _, root := range slices.Compact([]string{p.Root, p.MainRoot()}) {
				if slices.ContainsFunc(names, func(name string) bool { return safefile.Exists(filepath.Join(root, p.Name(dir), name)) }) {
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
	names := p.instructionNames()
	for _, file := range files {
		mayInstruct := strings.Contains(file, ".md") || strings.Contains(file, "/.") || slices.Contains(names, path.Base(file))
		if !mayInstruct {
			continue // which spares most paths the split
		}
		parts := strings.Split(file, "/")
		at := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(names, part) })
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
