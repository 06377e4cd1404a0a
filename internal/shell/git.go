package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A checkout is a change of branch earlier in the line.
type checkout struct{ dir, branch string }

// git follows a git command. The caller gives it a subshell, since -C changes directory.
func (w *walker) git(args []string, c call, stdin string) string {
	sub := subcommandIndex(args)
	globals := parseCall(args[:sub])
	for _, dir := range globals.values("-C") {
		w.changeDir(dir)
	}
	if dir, ok := globals.value("--git-dir"); ok {
		w.changeDir(strings.TrimSuffix(dir, ".git"))
	}
	if expansion, ok := w.gitAlias(globals, c.operand(0)); ok && sub < len(args) {
		return w.around(c, func() string {
			return w.source(expansion+" "+quoteAll(args[sub+1:]), stdin)
		})
	}
	if file, ok := c.value("-F --file"); ok { // a message that the line has written
		stdin = w.content(file, stdin)
	}
	w.record(args, c, stdin)
	if c.has(inertFlags) {
		return unknown
	}
	w.gitAccess(c, stdin)
	w.noteCheckout(c)
	for _, script := range gitScripts(args, c) {
		w.around(c, func() string { return w.source(script, unknown) })
	}
	return w.gitOutput(c) + "\n"
}

func subcommandIndex(args []string) int {
	i := 1
	for git := toolFor("git"); i < len(args) && isFlag(args[i]); i++ {
		if git.takesValue(args[i]) {
			i++
		}
	}
	return min(i, len(args))
}

// gitAlias returns the shell text for an alias that the line defines.
func (w *walker) gitAlias(globals call, name string) (string, bool) {
	text := w.gitAliases[name]
	for _, setting := range globals.values("-c") {
		if value, ok := strings.CutPrefix(setting, "alias."+name+"="); ok {
			text = value
		}
	}
	if script, ok := strings.CutPrefix(text, "!"); ok {
		return script, true
	}
	first, _, _ := strings.Cut(text, " ")
	return "git " + text, text != "" && first != name
}

// gitScripts returns the shell text that a git command runs for its user.
func gitScripts(args []string, c call) []string {
	switch sub, verb := c.operand(0), c.operand(1); {
	case sub == "rebase":
		return c.values("--exec")
	case sub == "submodule" && verb == "foreach", sub == "bisect" && verb == "run":
		rest := args[slices.Index(args, verb)+1:]
		for len(rest) > 0 && isFlag(rest[0]) {
			rest = rest[1:]
		}
		if len(rest) > 1 {
			return []string{quoteAll(rest)}
		}
		return rest
	}
	return nil
}

func (w *walker) gitOutput(c call) string {
	switch sub := c.operand(0); {
	case sub == "branch" && c.has("--show-current"),
		has("rev-parse symbolic-ref", sub) && c.has("--abbrev-ref --short") && c.operand(1) == "HEAD":
		if branch := w.checkedOut(); branch != nil {
			return cmp.Or(*branch, unknown)
		}
		return "HEAD" // means the current branch to git push, without looking it up now
	case sub == "rev-parse" && c.has("--show-toplevel"):
		if w.place.Dir != "" && within(w.place.Dir, w.dir) {
			return w.place.Dir
		}
	case sub == "ls-files":
		return listing(c.texts()[1:])
	case sub == "config" && strings.HasPrefix(c.operand(1), "alias."):
		put(&w.gitAliases, strings.TrimPrefix(c.operand(1), "alias."), c.operand(2))
	}
	return unknown
}

func (w *walker) noteCheckout(c call) {
	branch, creates := c.value("-b -B --create --orphan")
	switch sub := c.operand(0); {
	case sub == "branch" && c.has("--move") && len(c.operands) == 2:
		branch = c.operand(1)
	case sub != "checkout" && sub != "switch":
		return
	case creates:
	case len(c.operands) != 2 || len(checkedOutPaths(c)) > 0:
		return
	case c.has("--track"):
		_, branch, _ = strings.Cut(c.operand(1), "/")
	case c.operand(1) == "-" && len(w.checkouts) > 0:
		w.checkouts = w.checkouts[:len(w.checkouts)-1]
		return
	case c.operand(1) == "-" || c.has("--detach"):
		branch = ""
	default:
		branch = c.operand(1)
	}
	w.checkouts = append(w.checkouts, checkout{w.dir, branch})
}

// checkedOut returns the branch that the line has switched to here, if any.
func (w *walker) checkedOut() *string {
	w.spend(len(w.checkouts))
	for i := len(w.checkouts) - 1; i >= 0; i-- {
		if c := w.checkouts[i]; within(c.dir, w.dir) || within(w.dir, c.dir) {
			return &c.branch
		}
	}
	return nil
}

func within(parent, dir string) bool {
	return dir == parent || parent != "" && strings.HasPrefix(dir, parent+"/")
}

// checkedOutPaths returns the operands of git checkout that name files.
func checkedOutPaths(c call) []string {
	names := c.texts()[1:]
	if after, ok := c.value("--"); ok {
		first := len(names)
		for size := 0; first > 0 && size < len(after); size += len(names[first]) + 1 {
			first--
		}
		return names[first:]
	}
	if c.operand(0) != "checkout" || len(names) == 0 || c.has("-b -B") {
		return nil
	}
	if first := names[0]; hasExtension(first) || strings.HasPrefix(first, ".") || strings.HasSuffix(first, "/") {
		return names
	}
	return names[1:]
}

func (w *walker) gitAccess(c call, stdin string) {
	if len(c.operands) == 0 {
		return
	}
	var changed []string
	switch names := c.texts()[1:]; c.operand(0) {
	case "checkout":
		changed = checkedOutPaths(c)
	case "restore":
		if !c.has("--staged") || c.has("--worktree") {
			changed = names
		}
	case "rm", "clean":
		if !c.has("--cached") {
			changed = names
		}
	case "mv":
		w.transfer(c, names, moves)
	case "apply":
		if !c.has("--check --stat --cached") {
			w.patch(w.concatenate(names, stdin))
		}
	case "show", "cat-file":
		for _, name := range names {
			if _, file, ok := strings.Cut(name, ":"); ok {
				w.read(Access{Path: path.Clean(file)})
			}
		}
	}
	hasSource := c.has("--source -s") || c.operand(0) == "checkout" && len(changed) < len(c.operands)-1 && c.operand(1) != "HEAD"
	for _, name := range changed {
		w.write(Access{Path: name, Tree: !hasExtension(name), Entry: true, Restores: has("checkout restore", c.operand(0)) && !hasSource, Cleans: c.operand(0) == "clean"})
	}
}
