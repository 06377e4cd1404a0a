package lint

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/markdown"
	"handoff/internal/repo"
	"handoff/internal/safefile"
)

// gonePath is a path in an instruction file that git once tracked.
type gonePath struct {
	place
	was, now string        // from the root; now is "" unless it was renamed
	edit     markdown.Edit // without text if the line needs a person
}

// pathIndex lists files, and their folders with a slash at the end, by base name.
type pathIndex map[string][]string

func indexPaths(files []string) pathIndex {
	index, seen := pathIndex{}, map[string]bool{}
	for _, name := range files {
		for ; name != "" && !seen[name]; name, _ = path.Split(strings.TrimSuffix(name, "/")) {
			seen[name] = true
			index[path.Base(name)] = append(index[path.Base(name)], name)
		}
	}
	return index
}

// ending returns the paths that end with name. A leading slash ties it to the root, and a trailing one asks for a folder.
func (x pathIndex) ending(name string) (found []string) {
	for _, full := range x[path.Base(name)] {
		whole := "//" + full
		if strings.HasSuffix(whole, "/"+name) || strings.HasSuffix(whole, "/"+name+"/") {
			found = append(found, full)
		}
	}
	return found
}

// pathFinder looks up the paths that one instruction file names.
type pathFinder struct {
	*subject
	folder           string // of the file
	tracked, removed pathIndex
	past             *repo.Past
}

// deadPaths returns the paths in instruction files that are gone.
func (s *subject) deadPaths() (dead []gonePath, err error) {
	f := pathFinder{subject: s}
	for _, file := range s.instructionFiles("dead-path") {
		f.folder = path.Dir(file.Name)
		goneFolder := "" // of a tree: one finding speaks for all that is in it
		for _, m := range mentions(file.text) {
			inTree := path.Join(m.parents...) + "/"
			if goneFolder != "" && strings.HasPrefix(inTree, goneFolder) {
				continue
			}
			was, err := f.find(m)
			if err != nil {
				return nil, err
			}
			if len(was) == 0 {
				continue
			}
			d := gonePath{place: place{file: file.Name, line: m.in.line}, was: was[0]}
			if len(was) == 1 {
				d.now = f.renamed(d.was)
			}
			if d.now != "" {
				d.edit = markdown.Edit{Span: m.Span, Text: f.respell(m, d.was, d.now)}
			}
			if dead = append(dead, d); strings.Contains(file.text.LineText(m.in.line), "─") || len(m.parents) > 0 {
				goneFolder = path.Join(inTree, m.text) + "/"
			}
		}
	}
	return dead, nil
}

// find returns the removed paths that a mention may mean, or none if it means one that is there.
func (f *pathFinder) find(m mention) ([]string, error) {
	if f.tracked == nil {
		files, err := f.project.Repo.Files()
		if err != nil {
			return nil, err
		}
		f.tracked = indexPaths(files)
	}
	// The top of a tree is often the project's name, so the outer folders are dropped one by one.
	for skip := range len(m.parents) + 1 {
		if skip == len(m.parents) && !m.isLink && !looksLikePath(m.text) {
			break
		}
		name := strings.Join(append(slices.Clone(m.parents[skip:]), m.text), "/")
		readings := f.readings(name)
		if slices.ContainsFunc(readings, f.isThere) {
			break
		}
		if f.past == nil {
			if m.isDisowned() {
				break // which may spare reading the history
			}
			var err error
			if f.past, err = f.project.Repo.Past(); err != nil {
				return nil, err
			}
			f.removed = indexPaths(f.past.Removed)
		}
		for _, reading := range readings {
			if was := f.removed.ending(reading); len(was) > 0 {
				if m.isDisowned() || f.isLocal(was[0]) || slices.ContainsFunc(readings, f.isIgnored) {
					return nil, nil
				}
				return was, nil
			}
		}
	}
	return nil, nil
}

// readings lists what a name may mean, likeliest first: from the file's folder, from the root, or the end of any path.
func (f *pathFinder) readings(name string) []string {
	slash := name[len(strings.TrimRight(name, "/")):]
	near, clean := path.Join(f.folder, name), path.Clean(name)
	switch {
	case strings.HasPrefix(name, "//"), !filepath.IsLocal(near), clean == ".", clean == "/", near == ".":
		return nil
	case path.IsAbs(name):
		return []string{clean + slash}
	case strings.HasPrefix(clean, "../"):
		return []string{"/" + near + slash}
	}
	return []string{"/" + near + slash, "/" + clean + slash, clean + slash}
}

func (f *pathFinder) isThere(name string) bool {
	return len(f.tracked.ending(name)) > 0 || f.isOnDisk(name)
}

func (f *pathFinder) isOnDisk(name string) bool {
	return safefile.Exists(filepath.Join(f.project.Root, name))
}

// isLocal reports whether a path has only left git, as build output and secrets do.
func (f *pathFinder) isLocal(name string) bool { return f.isOnDisk(name) || f.isIgnored(name) }

func (f *pathFinder) isIgnored(name string) bool {
	if strings.HasSuffix(name, "/") {
		name += "any" // git cannot know that a missing path is a folder
	}
	// Git refuses to answer for a path behind a link or in a submodule, where we cannot see either.
	ignored, err := f.project.Repo.Ignored(strings.TrimPrefix(name, "/"))
	return ignored || err != nil
}

// renamed follows a path through its renames to one that is tracked, or returns "".
func (f *pathFinder) renamed(name string) string {
	const mostRenames = 10
	for range mostRenames {
		if name = f.past.RenamedTo(strings.TrimSuffix(name, "/")); name == "" {
			break
		}
		if now := f.tracked.ending("/" + name); len(now) > 0 {
			return now[0]
		}
	}
	return ""
}

// respell returns the new path in the manner of the mention, or "" if it cannot stand in its place.
func (f *pathFinder) respell(m mention, was, now string) string {
	was, now = strings.TrimSuffix(was, "/"), strings.TrimSuffix(now, "/")
	slash := m.text[len(strings.TrimRight(m.text, "/")):]
	written := path.Clean(m.text)
	if pathWord().FindString(now) != now || strings.ContainsAny(now, "$*{}<>%\\~") {
		return "" // it would need quoting
	}
	rest, staysInside := strings.CutPrefix(now, strings.TrimSuffix(was, written))
	switch {
	case path.IsAbs(written):
		now = "/" + now
	case len(m.parents) > 0:
		if now = rest; !staysInside {
			return ""
		}
	case was == path.Join(f.folder, written):
		relative, _ := filepath.Rel(f.folder, now) // both start from the root
		now = filepath.ToSlash(relative)
	case staysInside:
		now = rest
	}
	if strings.HasPrefix(m.text, "./") && !strings.HasPrefix(now, "../") {
		now = "./" + now
	}
	return now + slash
}
