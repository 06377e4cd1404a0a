package repo

import (
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/safefile"
)

const (
	localPrefix  = "refs/heads/"
	remotePrefix = "refs/remotes/"
	// reftableHead is the placeholder in HEAD when refs are kept in a reftable.
	reftableHead = localPrefix + ".invalid"
)

// Branch is the current branch, or the one being rebased. It is "" when detached.
func (r *Repo) Branch() string {
	ref := strings.TrimPrefix(readLine(filepath.Join(r.GitDir, "HEAD")), "ref: ")
	if ref == reftableHead {
		ref = r.reftableBranch()
	}
	if name, ok := strings.CutPrefix(ref, localPrefix); ok {
		return name
	}
	for _, state := range []string{"rebase-merge", "rebase-apply"} {
		if name, ok := strings.CutPrefix(readLine(filepath.Join(r.GitDir, state, "head-name")), localPrefix); ok {
			return name
		}
	}
	return ""
}

func (r *Repo) reftableBranch() string {
	e, _ := r.engine()
	git, ok := e.(*binary)
	if !ok {
		return ""
	}
	ref, _ := git.run("symbolic-ref", "-q", "HEAD") // fails when detached
	return strings.TrimSpace(ref)
}

// refs is empty when the branches cannot be read.
func (r *Repo) refs() map[string]string {
	e, err := r.engine()
	if err != nil {
		return nil
	}
	refs, _ := e.refs()
	return refs
}

// Base names the default branch that this branch forked from, as "main" or as
// "origin/main", whichever is nearer to HEAD. It is false on that branch itself.
func (r *Repo) Base() (name string, ok bool) {
	refs := r.refs()
	defaults := []string{"main", "master", "trunk", "develop"}
	if named, ok := strings.CutPrefix(refs[remotePrefix+"origin/HEAD"], remotePrefix+"origin/"); ok {
		defaults = append([]string{named}, defaults...)
	}
	current := r.Branch()
	for _, branch := range defaults {
		if branch == current {
			return "", false
		}
		if copies := copiesOf(branch, refs); len(copies) > 0 {
			return r.nearest(copies), true
		}
	}
	return "", false
}

// copiesOf lists a branch's local name, then its names on remotes, sorted.
func copiesOf(branch string, refs map[string]string) []string {
	var copies []string
	for ref := range refs {
		tracking, remote := strings.CutPrefix(ref, remotePrefix)
		if _, short, _ := strings.Cut(tracking, "/"); remote && short == branch {
			copies = append(copies, tracking)
		}
	}
	slices.Sort(copies)
	if _, ok := refs[localPrefix+branch]; ok {
		return append([]string{branch}, copies...)
	}
	return copies
}

// nearest picks the branch that leaves HEAD the fewest commits of its own: a
// stale local copy would pass other people's commits off as this branch's.
func (r *Repo) nearest(branches []string) string {
	best, fewest := branches[0], -1
	if len(branches) == 1 {
		return best
	}
	for _, branch := range branches {
		if own, err := r.Commits(branch, 0); err == nil && (fewest < 0 || len(own) < fewest) {
			best, fewest = branch, len(own)
		}
	}
	return best
}

// Resolve finds the commit for "HEAD", a branch, a tag or a hex prefix. It is
// false for anything else, so rev may be untrusted text.
func (r *Repo) Resolve(rev string) (Commit, bool, error) {
	_, c, ok, err := r.at(rev)
	return c.Commit, ok, err
}

func resolve(e engine, rev string) (commit, bool, error) {
	for _, name := range meanings(rev) {
		if c, ok, err := e.resolve(name); ok || err != nil {
			return c, ok, err
		}
	}
	return commit{}, false, nil
}

// meanings lists what rev may name, likeliest first, free of revision syntax.
func meanings(rev string) []string {
	const sha1Digits, sha256Digits = 40, 64
	const shortestPrefix = 4 // as in git
	switch {
	case rev == "HEAD":
		return []string{rev}
	case isHex(rev) && (len(rev) == sha1Digits || len(rev) == sha256Digits):
		return []string{strings.ToLower(rev)}
	case !isRefName(rev):
		return nil
	}
	names := []string{localPrefix + rev, "refs/tags/" + rev, remotePrefix + rev, remotePrefix + "origin/" + rev}
	if isHex(rev) && len(rev) >= shortestPrefix {
		names = append(names, strings.ToLower(rev))
	}
	return names
}

func isHex(s string) bool {
	return s != "" && strings.Trim(s, "0123456789abcdefABCDEF") == ""
}

// isRefName follows git-check-ref-format(1), with a cap on length.
func isRefName(name string) bool {
	const longest = 1024
	forbidden := func(c rune) bool { return c <= ' ' || c == 0x7f || strings.ContainsRune(`~^:?*[\`, c) }
	if len(name) > longest || strings.ContainsFunc(name, forbidden) || strings.HasSuffix(name, ".") ||
		strings.Contains(name, "..") || strings.Contains(name, "@{") {
		return false
	}
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || part[0] == '.' || strings.HasSuffix(part, ".lock") {
			return false
		}
	}
	return true
}

// UnderWay returns the git command that has stopped halfway, such as "rebase", or "".
func (r *Repo) UnderWay() string {
	for _, sign := range [][2]string{
		{"rebase-merge", "rebase"}, {"rebase-apply/applying", "am"}, {"rebase-apply", "rebase"},
		{"MERGE_HEAD", "merge"}, {"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"},
	} {
		if safefile.Exists(filepath.Join(r.GitDir, sign[0])) {
			return sign[1]
		}
	}
	return ""
}

// MergeHeads lists the commits that are being merged: the next commit's parents beside HEAD.
func (r *Repo) MergeHeads() []string {
	return strings.Fields(readText(filepath.Join(r.GitDir, "MERGE_HEAD")))
}
