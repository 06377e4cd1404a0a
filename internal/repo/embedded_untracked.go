package repo

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/safefile"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/go-git/v5/plumbing/format/index"
)

// worktree searches for untracked files.
type worktree struct {
	root           string
	files, folders map[string]bool // in the index
}

func (e *embedded) untracked(entries []*index.Entry) []string {
	w := worktree{e.repo.Root, make(map[string]bool, len(entries)), map[string]bool{}}
	for _, item := range entries {
		w.files[item.Name] = true
		for dir := path.Dir(item.Name); dir != "." && !w.folders[dir]; dir = path.Dir(dir) {
			w.folders[dir] = true
		}
	}
	return w.search("", e.excludes(), false)
}

// excludes returns the rules that are not in the worktree.
func (e *embedded) excludes() ignoreRules {
	global := cmp.Or(expandHome(e.config["core.excludesfile"]), userConfigFile("ignore"))
	return ignoreRules(nil).
		with("", joinUnlessAbs(e.repo.Root, global)).
		with("", filepath.Join(e.repo.CommonDir, "info", "exclude"))
}

func (e *embedded) ignored(file string) (bool, error) {
	if tracked, err := e.repo.Tracked(file); tracked || err != nil {
		return false, err
	}
	rules, dir := e.excludes(), ""
	for name := range strings.SplitSeq(file, "/") {
		rules = rules.with(dir, filepath.Join(e.repo.Root, filepath.FromSlash(dir), ".gitignore"))
		if rules.ignore(dir+name, dir+name != file) {
			return true, nil
		}
		dir += name + "/"
	}
	return false, nil
}

// search lists what is untracked in dir, which is "" or ends in a slash.
func (w worktree) search(dir string, rules ignoreRules, firstOnly bool) []string {
	onDisk := filepath.Join(w.root, filepath.FromSlash(dir))
	rules = rules.with(dir, filepath.Join(onDisk, ".gitignore"))
	items, _ := os.ReadDir(onDisk) // like git, pass over an unreadable folder
	var found []string
	for _, item := range items {
		name := dir + item.Name()
		switch {
		case item.Name() == ".git" || w.files[name] || rules.ignore(name, item.IsDir()):
		case item.Type().IsRegular() || item.Type() == fs.ModeSymlink:
			found = append(found, name)
		case !item.IsDir():
		case w.folders[name]:
			found = append(found, w.search(name+"/", rules, false)...)
		case safefile.Exists(filepath.Join(onDisk, item.Name(), ".git")) || len(w.search(name+"/", rules, true)) > 0:
			found = append(found, name+"/")
		}
		if firstOnly && len(found) > 0 {
			break
		}
	}
	return found
}

// ignoreRule is a line of gitignore(5). go-git's matcher is not used because it
// lets a negated folder bring back every ignored file below it.
type ignoreRule struct {
	dir, glob                     string
	negated, folderOnly, anchored bool
}

// ignoreRules are in rising order of precedence.
type ignoreRules []ignoreRule

// with adds the rules in file, which apply below dir.
func (rules ignoreRules) with(dir, file string) ignoreRules {
	rules = slices.Clip(rules)
	for line := range strings.Lines(readText(file)) {
		line = strings.TrimRight(line, "\r\n")
		glob := strings.TrimRight(line, " ")
		if strings.HasSuffix(glob, `\`) && glob != line {
			glob += " "
		}
		if glob != "" && glob[0] != '#' {
			rules = append(rules, parseIgnoreRule(dir, glob))
		}
	}
	return rules
}

func parseIgnoreRule(dir, glob string) ignoreRule {
	rule := ignoreRule{dir: dir}
	glob, rule.negated = strings.CutPrefix(glob, "!")
	glob, rule.folderOnly = strings.CutSuffix(glob, "/")
	rule.anchored = strings.Contains(glob, "/")
	if strings.HasSuffix(glob, "/**") {
		glob += "/*" // what is inside, not the folder itself
	}
	rule.glob = withoutAlternatives(strings.TrimPrefix(glob, "/"))
	return rule
}

// withoutAlternatives escapes braces, which git takes literally.
func withoutAlternatives(glob string) string {
	return strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`).Replace(glob)
}

func (rules ignoreRules) ignore(name string, folder bool) bool {
	for _, rule := range slices.Backward(rules) {
		subject := path.Base(name)
		if rule.anchored {
			subject = strings.TrimPrefix(name, rule.dir)
		}
		if (folder || !rule.folderOnly) && doublestar.MatchUnvalidated(rule.glob, subject) {
			return !rule.negated
		}
	}
	return false
}
