package repo

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/storer"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// embedded is the engine built on go-git's storage.
type embedded struct {
	repo     *Repo
	config   settings
	storage  *filesystem.Storage
	stores   []*filesystem.Storage // storage, then those it borrows objects from
	boundary map[string]bool
}

func newEmbedded(r *Repo) (*embedded, error) {
	config, err := readSettings(r)
	if err != nil {
		return nil, err
	}
	if format := config["extensions.objectformat"]; format != "" && format != "sha1" {
		return nil, errors.New("a SHA-256 repository needs the git binary; install git or add it to PATH")
	}
	if format := config["extensions.refstorage"]; format != "" && format != "files" {
		return nil, errors.New("a reftable repository needs the git binary; install git or add it to PATH")
	}
	const cacheSize = 8 * cache.MiByte // few objects are read twice
	objects := cache.NewObjectLRU(cacheSize)
	options := filesystem.Options{KeepDescriptors: true}
	files := dotgit.NewRepositoryFilesystem(osfs.New(r.GitDir), osfs.New(r.CommonDir))
	e := &embedded{repo: r, config: config, boundary: r.shallowBoundary()}
	e.storage = filesystem.NewStorageWithOptions(files, objects, options)
	e.stores = append(e.stores, e.storage)
	for _, dir := range alternates(filepath.Join(r.CommonDir, "objects")) {
		e.stores = append(e.stores, filesystem.NewStorageWithOptions(osfs.New(filepath.Dir(dir)), objects, options))
	}
	return e, nil
}

// alternates lists the object folders that a shared clone borrows from. go-git
// would open them anew for each object.
func alternates(objects string) []string {
	dirs := []string{objects}
	for i := 0; i < len(dirs); i++ {
		for line := range strings.Lines(readText(filepath.Join(dirs[i], "info", "alternates"))) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			if dir := realPath(joinUnlessAbs(dirs[i], line)); !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs[1:]
}

func unreadable(what string, err error) error {
	return fmt.Errorf("cannot read %s without the git binary (%w); install git or add it to PATH", what, err)
}

func (e *embedded) close() error {
	var errs []error
	for _, store := range e.stores {
		errs = append(errs, store.Close())
	}
	return errors.Join(errs...)
}

func (e *embedded) object(hash string, limit int64) (object, error) {
	id, err := plumbing.NewHash(hash), plumbing.ErrObjectNotFound
	for _, store := range e.stores {
		if len(e.stores) > 1 && store.HasEncodedObject(id) != nil {
			continue
		}
		var o object
		if o, err = readStored(store, id, limit); err == nil {
			return o, nil
		}
	}
	return object{}, unreadable("object "+hash, err)
}

func readStored(store *filesystem.Storage, id plumbing.Hash, limit int64) (object, error) {
	if limit != anySize {
		if size, err := store.EncodedObjectSize(id); err != nil || size > limit {
			return object{hash: id.String(), size: size}, err
		}
	}
	stored, err := store.EncodedObject(plumbing.AnyObject, id)
	if err != nil {
		return object{}, err
	}
	content, err := stored.Reader()
	if err != nil {
		return object{}, err
	}
	o := object{hash: id.String(), kind: stored.Type().String(), size: stored.Size(), data: make([]byte, stored.Size())}
	_, err = io.ReadFull(content, o.data)
	return o, errors.Join(err, content.Close())
}

func (e *embedded) resolve(name string) (commit, bool, error) {
	if isHex(name) {
		return e.resolvePrefix(name)
	}
	ref, err := storer.ResolveReference(e.storage, plumbing.ReferenceName(name))
	if errors.Is(err, plumbing.ErrReferenceNotFound) {
		return commit{}, false, nil
	}
	if err != nil {
		return commit{}, false, unreadable(name, err)
	}
	return e.peel(ref.Hash().String())
}

// resolvePrefix is false unless exactly one commit or tag starts with prefix.
func (e *embedded) resolvePrefix(prefix string) (commit, bool, error) {
	wholeBytes, _ := hex.DecodeString(prefix[:len(prefix)&^1])
	var match commit
	for _, store := range e.stores {
		ids, err := store.HashesWithPrefix(wholeBytes)
		if err != nil {
			return commit{}, false, unreadable("commit "+prefix, err)
		}
		for _, id := range ids {
			if !strings.HasPrefix(id.String(), prefix) {
				continue
			}
			c, ok, err := e.peel(id.String())
			if err != nil || ok && match.Hash != "" && match.Hash != c.Hash {
				return commit{}, false, err
			}
			if ok {
				match = c
			}
		}
	}
	return match, match.Hash != "", nil
}

// peel follows annotated tags to a commit.
func (e *embedded) peel(hash string) (commit, bool, error) {
	const deepestTag = 16
	for range deepestTag {
		o, err := e.object(hash, anySize)
		if o.kind == "commit" {
			return parseCommit(o), true, nil
		}
		if o.kind != "tag" {
			return commit{}, false, err
		}
		target, _, _ := bytes.Cut(o.data, []byte{'\n'})
		hash = strings.TrimPrefix(string(target), "object ")
	}
	return commit{}, false, nil
}

func (e *embedded) refs() (map[string]string, error) {
	all, err := e.storage.IterReferences()
	if err != nil {
		return nil, unreadable("the branches", err)
	}
	refs := map[string]string{}
	err = all.ForEach(func(ref *plumbing.Reference) error {
		if ref.Name().IsBranch() || ref.Name().IsRemote() {
			refs[ref.Name().String()] = ref.Target().String()
		}
		return nil
	})
	return refs, err
}

func (e *embedded) hooksPath() (string, error) {
	return expandHome(e.config["core.hookspath"]), nil
}
