package guard

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/display"
	"handoff/internal/phrase"
	"handoff/internal/shell"
)

// writeThreat judges a shell command's write, of which only the place is known.
func (j Judge) writeThreat(write shell.Access, line string) (threat, bool) {
	target := j.Spellings(filepath.FromSlash(write.Path))
	hits := func(file string) bool {
		file = filepath.ToSlash(file)
		return slices.ContainsFunc(target, func(written string) bool {
			written = filepath.ToSlash(written)
			return file != "" && (expandsTo(written, file) || write.Tree && strings.HasPrefix(file, written+"/"))
		}) && !j.leavesAlone(write, filepath.FromSlash(file))
	}
	for _, file := range j.Files {
		// The rails of a package may go with it.
		goesWithFolder := write.Tree && !write.Restores && !write.Cleans && file.Folder != "" && shell.Within(filepath.ToSlash(file.Folder), write.Path)
		if !hits(file.Path) || goesWithFolder {
			continue
		}
		if strings.Contains(line, "[allow") || strings.Contains(line, "[guard off]") {
			return threat{file.Name, "this command writes a permission into " + file.Name + ", which only the user can grant", nil}, true
		}
		if !write.Append && file.HoldsRails {
			asked := phrase.TermsOf("`" + filepath.Base(file.Name) + "`")
			return threat{file.Name, "this command rewrites or removes " + file.Name + ", which holds rails", asked}, true
		}
	}
	for _, file := range j.Hooks() {
		if name := j.Name(file); hits(file) && !write.Append && strings.Contains(string(j.Content(file)), "handoff") {
			return threat{name, "this command rewrites or removes " + name + ", which turns the guard on", nil}, true
		}
	}

	if slices.ContainsFunc(j.Settings, func(file string) bool { return hits(file) && (!write.Tree || j.Content(file) != nil) }) || j.isLocalState(write.Path) {
		name := display.Excerpt(j.Name(filepath.FromSlash(write.Path)), 160)
		return threat{write.Path, "this command changes " + name + ", which decides what is guarded", nil}, true
	}
	return threat{}, false
}

// leavesAlone reports whether git, in throwing changes away, would change no rail in a file.
func (j Judge) leavesAlone(write shell.Access, file string) bool {
	if !write.Restores && !write.Cleans {
		return false
	}
	versions, content := j.InGit(file), j.Content(file)
	if write.Cleans {
		return len(versions) > 0 || content == nil
	}
	isOurs := slices.ContainsFunc(j.Files, func(f File) bool { return f.Path == file })
	return !slices.ContainsFunc(versions, func(version []byte) bool {
		if bytes.Equal(version, content) || !isOurs {
			return !bytes.Equal(version, content)
		}
		_, changes := j.editThreat(Edit{Path: file, Content: new(string(version))})
		return changes
	})
}

// expandsTo goes name by name, so that a folder such as [id] also stands for itself.
func expandsTo(glob, file string) bool {
	return slices.EqualFunc(strings.Split(glob, "/"), strings.Split(file, "/"), func(pattern, name string) bool {
		matches, _ := path.Match(pattern, name) // a bad glob matches only itself
		return matches || pattern == name
	})
}
