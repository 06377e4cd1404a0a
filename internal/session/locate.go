package session

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"handoff/internal/agents"
)

// Scope selects sessions. The zero value selects all of them.
type Scope struct {
	Root  string                // started in or under this folder
	Owns  func(dir string) bool // and not, say, in another worktree below it
	Since time.Time             // changed after this time
}

// List yields the sessions in scope, of every agent, the last changed first.
func List(env agents.Env, scope Scope) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		var refs []Ref
		for _, f := range formats() {
			for _, ref := range f.list(env, scope.Root) {
				if ref.Agent = f.agent; ref.Modified.After(scope.Since) {
					refs = append(refs, ref)
				}
			}
		}
		slices.SortStableFunc(refs, lastChangedFirst)
		held := map[string]bool{} // thousands of sessions share a few folders
		for _, ref := range refs {
			if ref = complete(ref); ref.unlisted {
				continue
			}
			if _, known := held[ref.Dir]; !known {
				held[ref.Dir] = scope.holds(ref.Dir)
			}
			if held[ref.Dir] && !yield(ref) {
				return
			}
		}
	}
}

func lastChangedFirst(a, b Ref) int { return b.Modified.Compare(a.Modified) }

func complete(ref Ref) Ref {
	if f, _ := formatOf(ref.Agent); f.complete != nil {
		return f.complete(ref)
	}
	return ref
}

// Locate returns the session that holds the user's words, given the id and the
// path in a hook's payload. That path may be a subagent's, a stand-in, or empty.
// Where nothing better is found, the Ref has the path as given.
func Locate(env agents.Env, agent, id, hint string) Ref {
	ref := Ref{Agent: agent, ID: id, Path: hint}
	if f, _ := formatOf(agent); f.locate != nil && id != "" {
		ref.Path = cmp.Or(f.locate(env, id, hint), hint)
	}
	return ref
}

// Within returns the sessions in the file that [Identify] described, the last
// changed first. From a store of many, it takes those whose id starts with
// prefix or, without one, those in scope.
func Within(file Ref, scope Scope, prefix string) ([]Ref, error) {
	f, _ := formatOf(file.Agent)
	if f.sessionsIn == nil || file.ID != "" {
		return []Ref{file}, nil
	}
	refs, err := f.sessionsIn(file.Path)
	return slices.DeleteFunc(refs, func(ref Ref) bool {
		if prefix != "" {
			return !strings.HasPrefix(ref.ID, prefix)
		}
		return ref.unlisted || !scope.holds(ref.Dir)
	}), err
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
func Find(env agents.Env, prefix string) []Ref {
	var found []Ref
	for _, f := range formats() {
		for _, ref := range f.list(env, "") {
			// A file's name may give only the start of its id.
			if !strings.HasPrefix(ref.ID, prefix) && !strings.HasPrefix(prefix, ref.ID) {
				continue
			}
			ref.Agent = f.agent
			if ref = complete(ref); strings.HasPrefix(ref.ID, prefix) {
				found = append(found, ref)
			}
		}
	}
	slices.SortStableFunc(found, lastChangedFirst)
	var distinct []Ref
	for _, ref := range found {
		if at := slices.IndexFunc(distinct, func(other Ref) bool { return other.ID == ref.ID }); at < 0 {
			distinct = append(distinct, ref)
		} else {
			distinct[at].Path = Locate(env, distinct[at].Agent, ref.ID, distinct[at].Path).Path
		}
	}
	return distinct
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
