// Package repo answers the product's questions about a git repository, through
// the git binary when it is on PATH and through go-git when it is not. It never
// writes to the repository. Paths are slash-separated and relative to the root.
package repo

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/safefile"
)

// Repo is one worktree of a repository. It is not safe for concurrent use.
type Repo struct {
	// Root is the top of the worktree, GitDir its own git directory and
	// CommonDir the one all worktrees share: absolute, with links resolved.
	Root, GitDir, CommonDir string

	namedByEnv bool // only GIT_DIR and GIT_WORK_TREE tie Root to GitDir
	chosen     engine
	index      indexSnapshot
	past       *Past
}

// Open finds the worktree that holds dir. It costs a few stats and small reads.
func Open(dir string) (*Repo, bool) {
	dir = realPath(dir)
	ceilings := filepath.SplitList(os.Getenv("GIT_CEILING_DIRECTORIES"))
	for {
		if r, ok := openAt(dir, filepath.Join(dir, ".git")); ok {
			return r, true
		}
		if r, ok := openFromEnv(dir); ok {
			return r, true
		}
		parent := filepath.Dir(dir)
		isParent := func(ceiling string) bool { return filepath.IsAbs(ceiling) && realPath(ceiling) == parent }
		if parent == dir || slices.ContainsFunc(ceilings, isParent) {
			return nil, false
		}
		dir = parent
	}
}

// openAt opens the worktree at root, given its git directory or a file naming it.
func openAt(root, gitDir string) (*Repo, bool) {
	if target, ok := strings.CutPrefix(readLine(gitDir), "gitdir: "); ok {
		gitDir = joinUnlessAbs(filepath.Dir(gitDir), target)
	}
	if !isGitDir(gitDir) {
		return nil, false
	}
	gitDir = realPath(gitDir)
	r := &Repo{Root: root, GitDir: gitDir, CommonDir: gitDir}
	if common := readLine(filepath.Join(gitDir, "commondir")); common != "" {
		r.CommonDir = realPath(joinUnlessAbs(gitDir, common))
	}
	return r, true
}

func openFromEnv(root string) (*Repo, bool) {
	gitDir, workTree := os.Getenv("GIT_DIR"), os.Getenv("GIT_WORK_TREE")
	if gitDir == "" || workTree == "" || realPath(workTree) != root {
		return nil, false
	}
	r, ok := openAt(root, gitDir)
	if ok {
		r.namedByEnv = true
	}
	return r, ok
}

// Close ends any child process and closes any open file.
func (r *Repo) Close() error {
	if r.chosen == nil {
		return nil
	}
	e := r.chosen
	r.chosen, r.past = nil, nil
	return e.close()
}

// Shallow reports whether the clone lacks the older part of its history.
func (r *Repo) Shallow() bool {
	return len(r.shallowBoundary()) > 0
}

// shallowBoundary is the set of commits whose parents were not fetched.
func (r *Repo) shallowBoundary() map[string]bool {
	boundary := map[string]bool{}
	for hash := range strings.FieldsSeq(readText(filepath.Join(r.CommonDir, "shallow"))) {
		boundary[hash] = true
	}
	return boundary
}

// HooksDir is the absolute folder from which git runs hooks. It may not exist.
func (r *Repo) HooksDir() (string, error) {
	e, err := r.engine()
	if err != nil {
		return "", err
	}
	dir, err := e.hooksPath()
	if err != nil {
		return "", err
	}
	if dir == "" {
		return filepath.Join(r.CommonDir, "hooks"), nil
	}
	return joinUnlessAbs(r.Root, dir), nil
}

// indexFile is the index being committed: GIT_INDEX_FILE, unless that was
// inherited from a hook of another repository.
func (r *Repo) indexFile() string {
	if named := os.Getenv("GIT_INDEX_FILE"); named != "" {
		dir := realPath(filepath.Dir(named))
		if dir == r.GitDir || safefile.Exists(dir) && !isGitDir(dir) && r.ownsEnvironment() {
			return filepath.Join(dir, filepath.Base(named))
		}
	}
	return filepath.Join(r.GitDir, "index")
}

// ownsEnvironment reports whether a plain git command in this process would act on r.
func (r *Repo) ownsEnvironment() bool {
	own, ok := Open(".")
	if gitDir := os.Getenv("GIT_DIR"); gitDir != "" {
		own, ok = openAt(r.Root, gitDir)
	}
	return ok && own.GitDir == r.GitDir
}
