package repo

import (
	"fmt"
	"path/filepath"
	"strings"
)

func (g *binary) staged(tree string) (map[string]entry, error) {
	if tree == "" {
		empty, err := g.run("hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return nil, err
		}
		tree = strings.TrimSpace(empty)
	}
	out, err := g.run("diff-index", "--cached", "--raw", "-z", "--no-abbrev", "--no-renames",
		"--ita-invisible-in-index", "--ignore-submodules=none", tree, "--")
	if err != nil {
		return nil, err
	}
	changes := map[string]entry{}
	for fields := strings.Split(out, "\x00"); len(fields) >= 2; fields = fields[2:] {
		_, changes[fields[1]] = parseRawDiff(fields[0])
	}
	return changes, nil
}

// dirty does not look inside submodules: git would run their filters there.
func (g *binary) dirty() ([]string, error) {
	args, err := g.withoutLocalFilters()
	if err != nil {
		return nil, err
	}
	out, err := g.run(append(args, "status", "--porcelain", "-z", "--no-renames",
		"--untracked-files=normal", "--ignore-submodules=dirty")...)
	if err != nil {
		return nil, err
	}
	const statusWidth = len("XY ")
	var paths []string
	for line := range strings.SplitSeq(out, "\x00") {
		if len(line) > statusWidth {
			paths = append(paths, line[statusWidth:])
		}
	}
	return paths, nil
}

// withoutLocalFilters returns options that turn off the filter programs named in
// the repository's own configuration, which status would run on touched files.
func (g *binary) withoutLocalFilters() ([]string, error) {
	local := strings.ToLower(readText(filepath.Join(g.repo.CommonDir, "config")) +
		readText(filepath.Join(g.repo.GitDir, "config.worktree")))
	if !strings.Contains(local, "[filter") && !strings.Contains(local, "[include") {
		return nil, nil
	}
	out, err := g.run("config", "-z", "--show-scope", "--name-only", "--get-regexp", `^filter\..*\.(clean|process)$`)
	if err != nil && !answeredNo(err) {
		return nil, err
	}
	var args []string
	for fields := strings.Split(out, "\x00"); len(fields) >= 2; fields = fields[2:] {
		scope, key := fields[0], fields[1]
		if scope != "local" && scope != "worktree" {
			continue
		}
		if strings.Contains(key, "=") {
			return nil, fmt.Errorf("the git setting %q cannot be turned off; rename that filter", key)
		}
		args = append(args, "-c", key+"=", "-c", key[:strings.LastIndexByte(key, '.')]+".required=false")
	}
	return args, nil
}

func (g *binary) files() ([]string, error) {
	out, err := g.run("ls-files", "-z")
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

func (g *binary) ignored(path string) (bool, error) {
	_, err := g.run("--no-literal-pathspecs", "check-ignore", "-q", "--", "./"+path)
	if answeredNo(err) {
		return false, nil
	}
	return err == nil, err
}
