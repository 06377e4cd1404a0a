package repo

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Blob is a file as git stores it.
type Blob struct {
	Data []byte // nil when Size is over the limit asked for
	Link bool   // a symbolic link, and Data its target
	Size int64
}

// ReadAt reads a file of at most limit bytes from a commit. It is false when
// rev is unknown or unborn, or path is missing or no file.
func (r *Repo) ReadAt(rev, path string, limit int64) (Blob, bool, error) {
	path, inside := cleanPath(path)
	e, c, ok, err := r.at(rev)
	if !ok || !inside {
		return Blob{}, false, err
	}
	file, err := lookUp(e, c.tree, path)
	if err != nil {
		return Blob{}, false, err
	}
	return readBlob(e, file, limit)
}

// ReadStaged is like [Repo.ReadAt] for the index being committed. It is false
// for an unmerged path.
func (r *Repo) ReadStaged(path string, limit int64) (Blob, bool, error) {
	path, _ = cleanPath(path)
	changes, err := r.stagedEntries()
	if err != nil {
		return Blob{}, false, err
	}
	if file, changed := changes[path]; changed {
		return readBlob(r.chosen, file, limit)
	}
	return r.ReadAt("HEAD", path, limit)
}

// StagedChanges lists, sorted, the paths that differ between the index being
// committed and HEAD. A rename is a deletion and an addition.
func (r *Repo) StagedChanges() ([]string, error) {
	changes, err := r.stagedEntries()
	return slices.Sorted(maps.Keys(changes)), err
}

// indexSnapshot spares reading the index again while it stays the same.
type indexSnapshot struct {
	file    os.FileInfo
	names   []string
	tree    string // that changes are against
	changes map[string]entry
}

func (r *Repo) snapshot() *indexSnapshot {
	file, _ := os.Stat(r.indexFile()) // a missing index matches no snapshot
	known := r.index.file
	if !os.SameFile(known, file) || known.Size() != file.Size() || !known.ModTime().Equal(file.ModTime()) {
		r.index = indexSnapshot{file: file}
	}
	return &r.index
}

func (r *Repo) stagedEntries() (map[string]entry, error) {
	e, head, _, err := r.at("HEAD")
	if err != nil {
		return nil, err
	}
	index := r.snapshot()
	if index.changes == nil || index.tree != head.tree {
		index.tree = head.tree
		index.changes, err = e.staged(head.tree)
	}
	return index.changes, err
}

// ExistAt reports which of paths are files or folders in a commit. Its keys are
// the paths as given.
func (r *Repo) ExistAt(rev string, paths []string) (map[string]bool, error) {
	e, c, ok, err := r.at(rev)
	if err != nil {
		return nil, err
	}
	exist := make(map[string]bool, len(paths))
	for _, given := range paths {
		var found entry
		if path, inside := cleanPath(given); ok && inside {
			if found, err = lookUp(e, c.tree, path); err != nil {
				return nil, err
			}
		}
		exist[given] = found != entry{}
	}
	return exist, nil
}

// Dirty lists, sorted, the staged, modified and untracked paths. An untracked
// folder comes once, with a trailing slash. A submodule counts only when it is
// at another commit.
func (r *Repo) Dirty() ([]string, error) {
	e, err := r.engine()
	if err != nil {
		return nil, err
	}
	paths, err := e.dirty()
	slices.Sort(paths)
	return slices.Compact(paths), err
}

// Ignored reports whether `git add -A` would pass over a file, which need not exist.
func (r *Repo) Ignored(path string) (bool, error) {
	path, inside := cleanPath(path)
	e, err := r.engine()
	if err != nil || !inside {
		return false, err
	}
	return e.ignored(path)
}

// Files lists, sorted, the paths in the index being committed.
func (r *Repo) Files() ([]string, error) {
	e, err := r.engine()
	if err != nil {
		return nil, err
	}
	index := r.snapshot()
	if index.names == nil {
		names, err := e.files()
		if err != nil {
			return nil, err
		}
		index.names = slices.Compact(names) // an unmerged path comes once for each side
	}
	return slices.Clone(index.names), nil
}

// Tracked reports whether the index holds path or, for a folder, anything in it.
func (r *Repo) Tracked(path string) (bool, error) {
	path, inside := cleanPath(path)
	names, err := r.Files()
	return inside && slices.ContainsFunc(names, func(name string) bool {
		return path == "." || name == path || strings.HasPrefix(name, path+"/")
	}), err
}

func readBlob(e engine, file entry, limit int64) (Blob, bool, error) {
	if !file.isBlob() {
		return Blob{}, false, nil
	}
	o, err := e.object(file.hash, limit)
	if err != nil {
		return Blob{}, false, err
	}
	return Blob{Data: o.data, Link: file.mode == filemode.Symlink, Size: o.size}, true, nil
}

// cleanPath also reports whether the path can lie in the worktree.
func cleanPath(given string) (clean string, inside bool) {
	clean = path.Clean(given)
	return clean, !path.IsAbs(clean) && !strings.HasPrefix(clean+"/", "../") && !strings.Contains(clean, "\x00")
}

// ListAt returns the names in a folder of a commit; none if it is no folder there.
func (r *Repo) ListAt(rev, dir string) ([]string, error) {
	dir, inside := cleanPath(dir)
	e, c, ok, err := r.at(rev)
	if !ok || !inside {
		return nil, err
	}
	folder, err := lookUp(e, c.tree, dir)
	if err != nil || folder.mode != filemode.Dir {
		return nil, err
	}
	var names []string
	err = scanTree(e, folder.hash, func(name, _, _ []byte) bool {
		names = append(names, string(name))
		return true
	})
	return names, err
}
