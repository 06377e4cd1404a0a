package workspace

import (
	"handoff/internal/compose"
	"handoff/internal/repo"
)

const (
	maxCommits  = 500
	recentCount = 30 // without a base or an earlier handoff, how far back a task may reach
)

// readGit returns what a handoff says of the project's repository, or nil outside one.
// since is the head of the previous handoff, or "".
func (w *Workspace) readGit(since string) (*compose.Git, error) {
	if w.Repo == nil {
		return nil, nil
	}
	git := &compose.Git{Branch: w.Repo.Branch(), UnderWay: w.Repo.UnderWay()}
	head, born, err := w.Repo.Resolve("HEAD")
	if err != nil {
		return nil, err
	}
	if git.Uncommitted, err = w.Uncommitted(); err != nil || !born {
		return git, err
	}
	git.Head = head.Hash
	limit := recentCount
	if base, ok := w.Repo.Base(); ok {
		git.Base, limit = base, maxCommits
	}
	if git.Commits, err = w.Repo.Commits(git.Base, limit); err != nil {
		return nil, err
	}
	newer, known, err := commitsAfter(w.Repo, since)
	// After a rebase or a merge, the base's commits are newer too, and are not this task's.
	if git.Recent = git.Commits; known && (git.Base == "" || len(newer) < len(git.Commits)) {
		git.Recent = newer
	}
	return git, err
}

func commitsAfter(r *repo.Repo, rev string) (commits []repo.Commit, known bool, err error) {
	commit, known, err := r.Resolve(rev)
	if known {
		_, known, err = r.Behind(commit.Hash)
	}
	if known {
		commits, err = r.Commits(commit.Hash, maxCommits)
	}
	return commits, known, err
}
