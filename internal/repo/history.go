package repo

import (
	"bytes"
	"fmt"
	"time"
)

// Commit is one commit. Times keep the offset they were recorded with.
type Commit struct {
	Hash, Subject, Body string
	Time                time.Time // the committer's
	Merge               bool
}

// Change is a commit on HEAD's first-parent line.
type Change struct {
	Commit Commit
	Behind int // first-parent commits after it
}

// Commits lists what HEAD reaches and since does not, newest first. An empty
// since and a limit of zero or less each mean all. An unknown since is an error.
func (r *Repo) Commits(since string, limit int) ([]Commit, error) {
	// go-git is tried first, since it starts no process.
	if e, err := newEmbedded(r); err == nil {
		commits, err := listCommits(e, since, limit)
		_ = e.close() // nothing was written
		if err == nil {
			return commits, nil
		}
	}
	e, err := r.engine()
	if err != nil {
		return nil, err
	}
	return listCommits(e, since, limit)
}

func listCommits(e engine, since string, limit int) ([]Commit, error) {
	head, ok, err := e.resolve("HEAD")
	if !ok {
		return nil, err
	}
	var base commit
	if since != "" {
		if base, ok, err = resolve(e, since); err != nil {
			return nil, err
		} else if !ok {
			return nil, fmt.Errorf("%q is no commit of this repository; fetch it or name another", since)
		}
	}
	found, err := e.log(head.Hash, base.Hash, limit)
	if err != nil {
		return nil, err
	}
	commits := make([]Commit, len(found))
	for i, c := range found {
		commits[i] = c.Commit
	}
	return commits, nil
}

// Behind counts the first-parent commits of HEAD that hash does not reach, and
// reports whether HEAD reaches hash. An unknown hash gives 0 and false.
func (r *Repo) Behind(hash string) (n int, ancestor bool, err error) {
	e, from, ok, err := r.at(hash)
	if !ok {
		return 0, false, err
	}
	head, ok, err := e.resolve("HEAD")
	if !ok || head.Hash == from.Hash {
		return 0, ok, err
	}
	return e.behind(head.Hash, from.Hash)
}

// LastChange finds the last first-parent commit that changed path. It is false
// when there is none, or when it may lie beyond a shallow clone's boundary.
func (r *Repo) LastChange(path string) (Change, bool, error) {
	path, inside := cleanPath(path)
	e, head, ok, err := r.at("HEAD")
	if !ok || !inside {
		return Change{}, false, err
	}
	for last, err := range e.edits(head.Hash, path) {
		if err != nil {
			return Change{}, false, err
		}
		c, err := readCommit(e, last.hash)
		if err != nil || len(c.parents) > 0 && r.shallowBoundary()[c.Hash] {
			return Change{}, false, err
		}
		return Change{c.Commit, last.behind}, true, nil
	}
	return Change{}, false, nil
}

// Introduced finds the oldest first-parent commit of the unbroken run, ending at
// HEAD, in which path contains text. It is false when HEAD's file lacks the text.
// In a shallow or partial clone the run ends where the fetched history does.
func (r *Repo) Introduced(path string, text []byte) (Change, bool, error) {
	path, inside := cleanPath(path)
	e, head, ok, err := r.at("HEAD")
	if !ok || !inside {
		return Change{}, false, err
	}
	now, err := lookUp(e, head.tree, path)
	if err != nil {
		return Change{}, false, err
	}
	if ok, err := contains(e, now, text); !ok {
		return Change{}, false, err
	}
	for older, err := range e.edits(head.Hash, path) {
		if err != nil {
			return Change{}, false, err
		}
		// An old version that cannot be read was left out of a partial clone.
		if held, _ := contains(e, older.before, text); !held {
			c, err := readCommit(e, older.hash)
			return Change{c.Commit, older.behind}, err == nil, err
		}
	}
	return Change{}, false, nil
}

func contains(e engine, file entry, text []byte) (bool, error) {
	const largestSearched = 64 << 20
	blob, ok, err := readBlob(e, file, largestSearched)
	return ok && bytes.Contains(blob.Data, text), err
}
