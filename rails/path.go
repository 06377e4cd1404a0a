package rails

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

func matchName(pattern, name string) bool {
	ok, _ := doublestar.Match(pattern, name) // a bad pattern matches nothing
	return ok || pattern == name
}

// matchPath finds a root for the pattern if the call has none.
func (c Call) matchPath(pattern string, p part, whole bool) bool {
	root, used := filepath.ToSlash(c.Root), p.access.Path
	switch {
	case root != ".":
	case !path.IsAbs(used) && !filepath.IsAbs(used):
		root = "/\x00/\x00" // no real folder, and deep enough for "../"
		p.access.Path = path.Join(root, used)
	case !whole:
		for i, r := range used {
			if r == '/' && c.matchUnder(used[:i], pattern, p, false) {
				return true
			}
		}
	}
	return c.matchUnder(root, pattern, p, whole)
}

// matchUnder reads a pattern as .gitignore does: one without an inner slash
// holds at any depth, and one that names a folder holds for all below it.
func (c Call) matchUnder(root, pattern string, p part, whole bool) bool {
	pattern, used := strings.TrimSuffix(pattern, "/"), p.access.Path
	below, inProject := strings.CutPrefix(used+"/", strings.TrimSuffix(root, "/")+"/")
	// Searching a tree is too common to ask about, where removing one is not.
	reaches := !whole && p.access.Tree && p.on == OnEdit
	switch rest, fromHome := strings.CutPrefix(pattern, "~/"); {
	case fromHome:
		pattern = filepath.ToSlash(c.Home) + "/" + rest
	case strings.HasPrefix(pattern, "../"):
		pattern = path.Join(root, pattern)
	case strings.HasPrefix(pattern, root+"/"), path.IsAbs(pattern) && !inProject:
	case !inProject && strings.HasPrefix(pattern, ".") && !strings.Contains(pattern, "/"):
		pattern = "/**/" + pattern // a dot file is guarded for what it holds, wherever it is
	case !inProject:
		return reaches && strings.HasPrefix(root+"/", strings.TrimSuffix(used, "/")+"/")
	case !strings.Contains(pattern, "/"):
		pattern, used = "**/"+pattern, below
	default:
		pattern, used = strings.TrimPrefix(path.Clean(pattern), "/"), below
	}

	return overlap(segments(pattern), segments(used), reaches, whole)
}

func segments(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
}

// overlap compares a pattern with a path that may hold globs too. With reaches
// set, the path stands for its whole tree. With whole set, a glob in it must lie inside the pattern.
func overlap(pattern, used []string, reaches, whole bool) bool {
	switch {
	case len(pattern) == 0, len(pattern) == 1 && pattern[0] == "**":
		return true
	case len(used) == 0:
		// What lies at an unknown depth is not in every tree.
		return reaches && pattern[0] != "**"
	case pattern[0] == "**":
		for len(pattern) > 1 && pattern[1] == "**" {
			pattern = pattern[1:]
		}
		for i := range used {
			lastNamesMeet := len(pattern) == 2 && i+1 == len(used)
			mayStartHere := i == 0 || !isGlob(used[i]) || lastNamesMeet
			if mayStartHere && overlap(pattern[1:], used[i:], reaches && i == 0, whole) {
				return true
			}
		}
		return false
	case used[0] == "**" && !whole:
		return len(used) > 1 && overlap(pattern[len(pattern)-1:], used[len(used)-1:], false, false)
	}
	firstNamesMeet := matchName(pattern[0], used[0]) || !whole && mayExpandTo(used[0], pattern[0], len(pattern) == 1)
	return firstNamesMeet && overlap(pattern[1:], used[1:], reaches, whole)
}

func isGlob(segment string) bool { return strings.ContainsAny(segment, "*?[") }

// mayExpandTo reports whether a shell would expand glob to a name. A bare star says too little about a last name.
func mayExpandTo(glob, name string, last bool) bool {
	if !isGlob(glob) || glob == "*" && last {
		return false
	}
	isHidden := name[0] == '.' && glob[0] != '.'
	return !isHidden && matchName(glob, name)
}
