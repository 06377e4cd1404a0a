package repo

import (
	"iter"
	"os/exec"
	"time"
)

// engine is what the git binary and go-git each answer in their own way.
// Commits and objects are named by full hashes.
type engine interface {
	// resolve finds the commit for "HEAD", a full ref name or a hex prefix.
	resolve(name string) (commit, bool, error)
	// object reads an object, leaving out its data when it is over limit bytes.
	object(hash string, limit int64) (object, error)
	// refs maps the full names of branches to their targets, "" unless symbolic.
	refs() (map[string]string, error)
	// log lists what head reaches and since does not, newest first.
	log(head, since string, limit int) ([]commit, error)
	behind(head, hash string) (n int, ancestor bool, err error)
	// edits yields the first-parent commits that changed path, newest first.
	edits(head, path string) iter.Seq2[edit, error]
	// differences visits what each first-parent commit but the root changed, newest
	// first. It ends in silence at the deadline, or where history cannot be read.
	differences(head string, deadline time.Time, visit func([]difference))
	// staged holds the index entries that differ from tree, which is "" before
	// the first commit. Deleted and unmerged paths have the zero entry.
	staged(tree string) (map[string]entry, error)
	// dirty lists uncommitted paths in any order, perhaps more than once.
	dirty() ([]string, error)
	// files lists the paths in the index, sorted.
	files() ([]string, error)
	ignored(path string) (bool, error)
	// hooksPath is core.hooksPath with "~" expanded, or "".
	hooksPath() (string, error)
	close() error
}

// edit is a commit that changed a path.
type edit struct {
	hash   string
	behind int
	before entry // the path in the first parent
}

func (r *Repo) engine() (engine, error) {
	if r.chosen != nil {
		return r.chosen, nil
	}
	if program, err := exec.LookPath("git"); err == nil {
		r.chosen = newBinary(r, program)
		return r.chosen, nil
	}
	e, err := newEmbedded(r)
	if err != nil {
		return nil, err
	}
	r.chosen = e
	return e, nil
}

// at returns the engine and the commit that rev names, if any.
func (r *Repo) at(rev string) (engine, commit, bool, error) {
	e, err := r.engine()
	if err != nil {
		return nil, commit{}, false, err
	}
	c, ok, err := resolve(e, rev)
	return e, c, ok, err
}
