package project

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/agents"
	"handoff/internal/safefile"
	"handoff/internal/shell"
)

// maxFiles bounds the work on a rules folder or a glob that takes in a whole tree.
const maxFiles = 2000

// Reader is an agent that looks for a file.
type Reader struct {
	Agent string
	// Misses says why the agent sees no more than the first Sees bytes; it is "" if it sees all.
	Misses   string
	Sees     int
	IsHidden bool // by another file
}

// Shows reports whether an agent that comes upon the file sees it up to an offset.
func (f File) Shows(agent string, end int) bool {
	return slices.ContainsFunc(f.Readers, func(r Reader) bool { return r.Agent == agent && (r.Misses == "" || end <= r.Sees) })
}

// LeftOut is a file that an agent may load, and that is not read here.
type LeftOut struct{ Name, Why string }

const linksOut = "it is a link that leaves the project"

// collector finds the instruction files as each agent in turn would.
type collector struct {
	View
	files    []File
	leftOut  []LeftOut
	errs     []error
	searched []string
	depths   map[visit]int // the fewest imports by which each was reached
}

type visit struct {
	path, folder string
	Reader
}

// reading is how an agent comes to a file. Without an agent, only its rails are wanted.
type reading struct {
	Reader
	depth, importDepth int
}

// collect returns the instruction files of the project and the user, with what they import.
// A file that cannot be read is left out and reported, so that the others still count.
func (v View) collect() collector {
	c := collector{View: v, depths: map[visit]int{}}
	for _, a := range v.p.agentLoaders() {
		c.searched = append(c.searched, a.Settings...)
		hidden := map[string]hider{}
		if a.name == agents.Claude.Name {
			hidden[""] = c.addAbove(a)
		}
		for _, folder := range append([]string{""}, v.p.nested...) {
			var above hider
			if a.HidesBelow {
				above = hiderAbove(hidden, folder)
			}
			hidden[folder] = c.addFolder(a, folder, above)
		}
		c.addListed(a)
		c.addGlobal(a)
	}
	slices.SortStableFunc(c.files, func(a, b File) int { return cmp.Or(a.rank()-b.rank(), strings.Compare(a.Folder, b.Folder)) })
	c.leftOut = slices.DeleteFunc(c.leftOut, func(l LeftOut) bool {
		return slices.ContainsFunc(c.files, func(f File) bool { return f.Name == l.Name })
	})
	return c
}

// rank puts the project's shared files first, and those that hold everywhere last.
func (f File) rank() int {
	switch {
	case f.Global:
		return 3
	case f.Folder != "":
		return 2
	case f.Private:
		return 1
	}
	return 0
}

// Instruction returns a file that the user named, read as an instruction file, with what it imports.
func (v View) Instruction(file File) ([]File, error) {
	c := collector{View: v, depths: map[visit]int{}}
	c.keep(file, reading{})
	return c.files, errors.Join(c.errs...)
}

// hider is the file for which an agent passes over its choices after the one with an index.
type hider struct {
	name   string
	choice int
}

// hiderAbove returns the first choice among the files in the folders above one.
func hiderAbove(known map[string]hider, folder string) (found hider) {
	for above, h := range known {
		if h.name == "" || !shell.Within(folder, above) {
			continue
		}
		if found.name == "" || cmp.Or(h.choice-found.choice, strings.Compare(h.name, found.name)) < 0 {
			found = h
		}
	}
	return found
}

func (c *collector) addFolder(a loader, folder string, hides hider) hider {
	dir := filepath.Join(c.p.Root, folder)
	for choice, names := range a.Choices {
		for _, name := range names {
			path, by := c.find(dir, name, folder == ""), a.reading()
			if path == "" {
				continue
			}
			if hides.name != "" && hides.choice < choice {
				by.Misses, by.IsHidden = "it loads "+hides.name+" instead", true
			} else {
				hides, by.Reader = hider{c.p.Name(path), choice}, c.capped(a, folder, path)
			}
			isPrivate := strings.Contains(name, ".local.") || strings.Contains(name, ".override.")
			c.add(path, File{Folder: folder, Private: isPrivate}, by)
		}
	}
	if a.Rules != "" {
		c.addRules(a, filepath.Join(dir, a.Rules), File{Folder: folder}, map[string]bool{})
	}
	return hides
}

// find returns the path of a file below dir, or "". Below the root, docs/agents.md is just a page.
func (c *collector) find(dir, name string, anyCase bool) string {
	dir, name = filepath.Split(filepath.Join(dir, name))
	dir = filepath.Clean(dir)
	c.searched = append(c.searched, dir)
	if found := pickFold(c.list(dir), name); found == name || found != "" && anyCase {
		return filepath.Join(dir, found)
	}
	return ""
}

// capped returns how much of a file is left to an agent with a limit, after the files in the folders above.
func (c *collector) capped(a loader, folder, path string) Reader {
	if a.MaxBytes == 0 {
		return Reader{Agent: a.name}
	}
	room := a.MaxBytes
	for _, f := range c.files {
		if !f.Global && f.Shows(a.name, 1) && shell.Within(folder, f.Folder) {
			room -= len(f.Data)
		}
	}
	if file, _, _ := c.read(path); len(file.Data) <= room { // add reports a fault
		return Reader{Agent: a.name}
	}
	return Reader{Agent: a.name, Misses: fmt.Sprintf("it reads only the first %d bytes of a project's instructions", a.MaxBytes), Sees: max(room, 0)}
}

// addAbove adds the files in the folders above the project, and returns the last.
func (c *collector) addAbove(a loader) (last hider) {
	for dir := c.p.Root; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		for _, name := range a.Choices[0] {
			path := filepath.Join(dir, name)
			if strings.Contains(name, "/") {
				continue
			}
			c.searched = append(c.searched, path)
			if !safefile.Exists(path) {
				continue
			}
			last.name = c.p.Name(path)
			// Those of a main checkout that holds this worktree bind by a rule of their own.
			if dir != c.p.MainRoot() {
				c.add(path, File{Private: true, Global: true}, a.reading())
			}
		}
	}
	return last
}

func (c *collector) addListed(a loader) {
	for _, glob := range a.Listed {
		paths, _ := filepath.Glob(filepath.Join(c.p.Root, glob)) // a bad glob lists nothing
		c.searched = append(c.searched, filepath.Dir(filepath.Join(c.p.Root, glob)))
		for _, path := range paths {
			c.add(path, File{}, a.reading())
		}
	}
}

func (c *collector) addGlobal(a loader) {
	if a.home == "" {
		return
	}
	like, by := File{Private: true, Global: true}, a.reading()
	for _, name := range a.Global {
		if c.add(filepath.Join(a.home, name), like, by) {
			by.Misses = "it loads " + name + " instead"
		}
	}
	if a.name == agents.Claude.Name {
		c.addRules(a, filepath.Join(a.home, filepath.Base(a.Rules)), like, map[string]bool{})
	}
}

func (c *collector) addRules(a loader, dir string, like File, entered map[string]bool) {
	const mostFolders = 200
	c.searched = append(c.searched, dir)
	names := c.list(dir)
	if len(names) == 0 || entered[safefile.RealPath(dir)] || len(entered) > mostFolders { // links may lead round in a circle
		return
	}
	entered[safefile.RealPath(dir)] = true
	for _, name := range names {
		switch path := filepath.Join(dir, name); {
		case strings.HasSuffix(strings.ToLower(name), a.RuleEnding):
			c.add(path, like, a.reading())
		case like.Global || c.p.Holds(safefile.RealPath(path)):
			c.addRules(a, path, like, entered)
		case safefile.IsDir(path):
			c.leaveOut(path, linksOut)
		}
	}
}

// add reads the file at path, which takes its privacy and its folder from like, and reports whether it exists.
func (c *collector) add(path string, like File, by reading) bool {
	if len(c.files) >= maxFiles {
		c.leaveOut(path, fmt.Sprintf("there are over %d instruction files", maxFiles))
		return true
	}
	c.searched = append(c.searched, path)
	read := c.read
	if like.Global {
		read = c.readDisk
	}
	file, ok, err := read(path)
	switch {
	case err != nil:
		c.fail(err)
	case !ok && !like.Global && !c.p.Holds(safefile.RealPath(path)):
		c.leaveOut(path, linksOut)
	case ok && file.Path != c.p.Handoff:
		file.Private, file.Global, file.Folder = like.Private, like.Global, like.Folder
		c.keep(file, by)
	}
	return ok || err != nil
}

func (c *collector) keep(file File, by reading) {
	key := visit{file.Path, file.Folder, by.Reader}
	if depth, seen := c.depths[key]; seen && depth <= by.depth {
		return
	}
	c.depths[key] = by.depth
	// One that two packages import is there once for each.
	at := slices.IndexFunc(c.files, func(f File) bool { return f.Path == file.Path && shell.Within(file.Folder, f.Folder) })
	if at < 0 {
		var err error
		if file.Imports, err = findImports(file.Data); err != nil {
			c.fail(fmt.Errorf("%s: %w", file.Name, err))
			return
		}
		at, c.files = len(c.files), append(c.files, file)
	}
	// What one agent has through a private file, another may have as the project's own.
	known := &c.files[at]
	known.Private = known.Private && file.Private
	known.Global = known.Global && file.Global
	if by.Agent != "" {
		known.Readers = append(known.Readers, by.Reader)
	}
	c.followImports(at, by)
}

// fail reports each fault once, however many agents come upon it.
func (c *collector) fail(err error) {
	if !slices.ContainsFunc(c.errs, func(known error) bool { return known.Error() == err.Error() }) {
		c.errs = append(c.errs, err)
	}
}

func (c *collector) leaveOut(path, why string) {
	if left := (LeftOut{c.p.Name(path), why}); safefile.Exists(path) && !slices.Contains(c.leftOut, left) {
		c.leftOut = append(c.leftOut, left)
	}
}
