package repo

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"
)

func (e *embedded) dirty() ([]string, error) {
	head, _, err := e.resolve("HEAD")
	if err != nil {
		return nil, err
	}
	entries, err := e.readIndex()
	if err != nil {
		return nil, err
	}
	staged, err := e.compare(entries, head.tree)
	if err != nil {
		return nil, err
	}
	var indexed time.Time
	if info, err := os.Stat(e.repo.indexFile()); err == nil {
		indexed = info.ModTime()
	}
	paths := slices.Collect(maps.Keys(staged))
	for _, item := range entries {
		if !item.SkipWorktree && (item.IntentToAdd || e.modified(item, indexed)) {
			paths = append(paths, item.Name)
		}
	}
	return append(paths, e.untracked(entries)...), nil
}

// modified compares a worktree file with its entry in an index written at indexed.
func (e *embedded) modified(item *index.Entry, indexed time.Time) bool {
	file := filepath.Join(e.repo.Root, filepath.FromSlash(item.Name))
	info, err := os.Lstat(file)
	switch {
	case err != nil:
		return true
	case item.Mode == filemode.Submodule:
		return !info.IsDir() || submoduleMoved(file, item.Hash.String())
	case !e.sameKind(item.Mode, info.Mode()):
		return true
	case item.Size != uint32(info.Size()):
		// Git records a size of zero when it has to look at the content.
		return item.Size != 0 || !matchesBlob(file, info, item.Hash)
	case info.ModTime().Equal(item.ModifiedAt) && item.ModifiedAt.Before(indexed):
		return false
	}
	return !matchesBlob(file, info, item.Hash)
}

func (e *embedded) sameKind(recorded filemode.FileMode, actual fs.FileMode) bool {
	if recorded == filemode.Symlink {
		return actual&fs.ModeSymlink != 0 || actual.IsRegular() && e.config.isOff("core.symlinks")
	}
	executable := actual&0o100 != 0
	return actual.IsRegular() && (executable == (recorded == filemode.Executable) || e.config.isOff("core.filemode"))
}

// matchesBlob reports whether file is the blob id, as it is or with CRLF turned to LF.
func matchesBlob(file string, info fs.FileInfo, id plumbing.Hash) bool {
	const largestText = 16 << 20
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(file)
		return err == nil && plumbing.ComputeHash(plumbing.BlobObject, []byte(filepath.ToSlash(target))) == id
	}
	if info.Size() > largestText {
		return matchesLargeBlob(file, info.Size(), id)
	}
	data, err := os.ReadFile(file)
	return err == nil && (plumbing.ComputeHash(plumbing.BlobObject, data) == id ||
		plumbing.ComputeHash(plumbing.BlobObject, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) == id)
}

func matchesLargeBlob(file string, size int64, id plumbing.Hash) bool {
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	hasher := plumbing.NewHasher(plumbing.BlobObject, size)
	_, err = io.Copy(hasher, f)
	return err == nil && hasher.Sum() == id
}

func submoduleMoved(dir, recorded string) bool {
	sub, ok := openAt(dir, filepath.Join(dir, ".git"))
	if !ok {
		return false // not checked out
	}
	defer func() { _ = sub.Close() }()
	head, ok, _ := sub.Resolve("HEAD")
	return ok && head.Hash != recorded
}
