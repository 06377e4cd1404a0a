package repo

import (
	"container/heap"
	"encoding/hex"
	"iter"
	"slices"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// commit reads a commit, without the parents that a shallow clone lacks.
func (e *embedded) commit(hash string) (commit, error) {
	c, err := readCommit(e, hash)
	if e.boundary[hash] {
		c.parents = nil
	}
	return c, err
}

// skewAllowance is how many commits a walk goes on after it seems complete, in
// case a wrong clock made a parent newer than its child. It is git's number.
const skewAllowance = 5

// log walks from both ends by date, as git does, so that its cost follows the
// distance between them and not the length of history.
func (e *embedded) log(head, since string, limit int) ([]commit, error) {
	w := &walk{engine: e, seen: map[string]*node{}}
	if err := w.reach(head, false); err != nil {
		return nil, err
	}
	if since != "" {
		if err := w.reach(since, true); err != nil {
			return nil, err
		}
	}
	for spare := skewAllowance; len(w.queue) > 0 && spare > 0; {
		if since == "" && limit > 0 && len(w.listed) == limit {
			break
		}
		if err := w.step(); err != nil {
			return nil, err
		}
		if spare--; !w.seemsComplete() {
			spare = skewAllowance
		}
	}
	var commits []commit
	for _, n := range w.listed {
		if !n.excluded && (limit <= 0 || len(commits) < limit) {
			commits = append(commits, n.commit)
		}
	}
	return commits, nil
}

type node struct {
	commit
	arrival           int
	excluded, visited bool
}

type walk struct {
	engine *embedded
	seen   map[string]*node
	queue  newestFirst
	wanted int // queued nodes that are not excluded
	listed []*node
}

func (w *walk) reach(hash string, excluded bool) error {
	if w.seen[hash] == nil {
		c, err := w.engine.commit(hash)
		if err != nil {
			return err
		}
		w.seen[hash] = &node{commit: c, arrival: len(w.seen)}
		heap.Push(&w.queue, w.seen[hash])
		w.wanted++
	}
	if excluded {
		w.exclude(hash)
	}
	return nil
}

// exclude marks a commit and those of its ancestors that the walk has seen.
func (w *walk) exclude(hash string) {
	for pending := []string{hash}; len(pending) > 0; pending = pending[1:] {
		n := w.seen[pending[0]]
		if n == nil || n.excluded {
			continue
		}
		n.excluded = true
		if !n.visited {
			w.wanted--
		}
		pending = append(pending, n.parents...)
	}
}

func (w *walk) step() error {
	n := w.queue[0]
	heap.Pop(&w.queue)
	n.visited = true
	if !n.excluded {
		w.wanted--
		w.listed = append(w.listed, n)
	}
	for _, parent := range n.parents {
		if err := w.reach(parent, n.excluded); err != nil {
			return err
		}
	}
	return nil
}

// seemsComplete reports whether the queue holds only excluded commits that are
// too old to reach a listed one.
func (w *walk) seemsComplete() bool {
	if w.wanted > 0 {
		return false
	}
	return len(w.listed) == 0 || len(w.queue) == 0 || w.queue[0].Time.Before(w.listed[len(w.listed)-1].Time)
}

type newestFirst []*node

func (q newestFirst) Len() int      { return len(q) }
func (q newestFirst) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *newestFirst) Push(n any)   { *q = append(*q, n.(*node)) }

func (q newestFirst) Less(i, j int) bool {
	if q[i].Time.Equal(q[j].Time) {
		return q[i].arrival < q[j].arrival
	}
	return q[i].Time.After(q[j].Time)
}

func (q *newestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

func (e *embedded) behind(head, hash string) (n int, ancestor bool, err error) {
	ahead, err := e.log(head, hash, 0)
	parents := make(map[string][]string, len(ahead))
	for _, c := range ahead {
		parents[c.Hash] = c.parents
		ancestor = ancestor || slices.Contains(c.parents, hash)
	}
	for next, ok := parents[head]; ok; next, ok = parents[next[0]] {
		if n++; len(next) == 0 {
			break
		}
	}
	return n, ancestor, err
}

func (e *embedded) edits(head, path string) iter.Seq2[edit, error] {
	return func(yield func(edit, error) bool) {
		c, now, err := e.version(head, path)
		for behind := 0; err == nil && c.Hash != ""; behind++ {
			var parent commit
			var before entry
			if len(c.parents) > 0 {
				parent, before, err = e.version(c.parents[0], path)
			}
			if err == nil && before != now && !yield(edit{c.Hash, behind, before}, nil) {
				return
			}
			c, now = parent, before
		}
		if err != nil {
			yield(edit{}, err)
		}
	}
}

func (e *embedded) version(hash, path string) (commit, entry, error) {
	c, err := e.commit(hash)
	if err != nil {
		return commit{}, entry{}, err
	}
	file, err := lookUp(e, c.tree, path)
	return c, file, err
}

func (e *embedded) differences(head string, deadline time.Time, visit func([]difference)) {
	c, err := e.commit(head)
	for err == nil && len(c.parents) > 0 && time.Now().Before(deadline) {
		tree := c.tree
		if c, err = e.commit(c.parents[0]); err != nil {
			return
		}
		var found []difference
		if found, err = e.diffTrees(nil, "", [2]string{c.tree, tree}); err == nil {
			visit(found)
		}
	}
}

// diffTrees appends the files that differ between an old and a new tree, either of which may be "".
func (e *embedded) diffTrees(found []difference, prefix string, trees [2]string) ([]difference, error) {
	type raw struct{ mode, hash []byte }
	changed := map[string][2]raw{}
	for side, tree := range trees {
		if tree == "" {
			continue
		}
		err := scanTree(e, tree, func(name, mode, hash []byte) bool {
			if pair := changed[string(name)]; slices.Equal(pair[0].hash, hash) {
				delete(changed, string(name))
			} else {
				pair[side] = raw{mode, hash}
				changed[string(name)] = pair
			}
			return true
		})
		if err != nil {
			return nil, err
		}
	}
	for name, pair := range changed {
		var files [2]entry
		var folders [2]string
		for side, r := range pair {
			if item := newEntry(string(r.mode), hex.EncodeToString(r.hash)); item.mode == filemode.Dir {
				folders[side] = item.hash
			} else {
				files[side] = item
			}
		}
		if files[0] != files[1] {
			found = append(found, difference{prefix + name, files[0], files[1]})
		}
		var err error
		if found, err = e.diffTrees(found, prefix+name+"/", folders); err != nil {
			return nil, err
		}
	}
	return found, nil
}
