package session

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Scope selects sessions. The zero value selects all of them.
type Scope struct {
	Root  string                // started in or under this folder
	Owns  func(dir string) bool // and not, say, in another worktree below it
	Since time.Time             // changed after this time
}

// List yields the sessions in scope, of every agent, the last changed first.
func List(env Env, scope Scope) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		var refs []Ref
		for _, f := range formats() {
			for _, ref := range f.list(env, scope.Root) {
				if ref.Agent = f.agent; ref.Modified.After(scope.Since) {
					refs = append(refs, ref)
				}
			}
		}
		slices.SortStableFunc(refs, func(a, b Ref) int { return b.Modified.Compare(a.Modified) })
		for _, ref := range refs {
			if ref = complete(ref); scope.holds(ref.Dir) && !yield(ref) {
				return
			}
		}
	}
}

// complete adds what only the file itself can tell. A file that tells nothing stays as listed.
func complete(ref Ref) Ref {
	if own, err := Identify(ref.Path); err == nil {
		ref.ID, ref.Dir = cmp.Or(ref.ID, own.ID), cmp.Or(own.Dir, ref.Dir)
	}
	return ref
}

func (s Scope) holds(dir string) bool {
	if s.Root == "" {
		return true
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && dir != "" {
		dir = resolved
	}
	rel, err := filepath.Rel(s.Root, dir)
	return err == nil && filepath.IsLocal(rel) && (s.Owns == nil || s.Owns(dir))
}

// Find returns the sessions, of any project, whose id starts with prefix.
func Find(env Env, prefix string) []Ref {
	var found []Ref
	for _, f := range formats() {
		for _, ref := range f.list(env, "") {
			if ref.Agent = f.agent; strings.HasPrefix(ref.ID, prefix) {
				found = append(found, complete(ref))
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Ref) int { return b.Modified.Compare(a.Modified) })
	return slices.CompactFunc(found, func(a, b Ref) bool { return a.ID == b.ID })
}

// filesIn returns a Ref for each regular file in dir with one of the suffixes.
func filesIn(dir string, suffixes ...string) []Ref {
	var refs []Ref
	entries, _ := os.ReadDir(dir) // no folder, no sessions
	for _, entry := range entries {
		if !slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(entry.Name(), s) }) {
			continue
		}
		if info, err := entry.Info(); err == nil && !info.IsDir() {
			refs = append(refs, Ref{Path: filepath.Join(dir, entry.Name()), Modified: info.ModTime()})
		}
	}
	return refs
}
