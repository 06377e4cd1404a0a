package shell

import (
	"slices"
	"strings"
)

// run follows one program with its arguments expanded.
func (w *walker) run(args []string, stdin string) string {
	for len(args) > 0 && args[0] == unknown {
		args = args[1:] // as in `$SUDO make install`
	}
	if len(args) == 0 || !w.spend(stepCost+16*len(args)) {
		return unknown
	}
	if wrapped, ok := unwrap(args); ok {
		return w.nested(func() string { return w.runWrapped(wrapped, stdin) })
	}
	c := parseCall(args)
	if c.name == "git" {
		return w.subshell(func() string { return w.git(args, c, stdin) })
	}
	if out, ok := w.runScript(args, c, stdin); ok {
		return out
	}
	w.record(args, c, stdin)
	w.access(c, stdin)
	switch c.name {
	case "find":
		return w.find(args, c)
	case "cd", "chdir", "pushd", "popd", "alias", "trap", "read", "set", "shift", "unset":
		w.builtin(c.name, args[1:], stdin)
		return ""
	}
	if language, ok := languageFor(c.name); ok {
		w.around(c, func() string { return w.inline(language, c, stdin) })
	}
	return w.output(c, args[1:], stdin)
}

func (w *walker) record(args []string, c call, stdin string) {
	w.spend(128 * len(w.wrappers))
	args = slices.Clone(args)
	args[0] = baseName(args[0])
	w.script.Commands = append(w.script.Commands, Command{
		Args: args, Dir: w.dir, place: w.place, switched: w.checkedOut(), stdin: stdin, passed: w.passed, writes: len(w.script.Writes),
		calls: slices.Concat(w.wrappers, []call{c}, otherReadings(args, c)),
	})
	w.passed = &passed{len(w.script.Commands) - 1, w.passed}
}

// around runs f in a child process of wrapper.
func (w *walker) around(wrapper call, f func() string) string {
	return w.subshell(func() string {
		w.wrappers = append(w.wrappers, wrapper)
		return w.nested(f)
	})
}

// runScript follows a script that the line itself wrote, when it is run by its path.
func (w *walker) runScript(args []string, c call, stdin string) (string, bool) {
	if len(w.files) == 0 || !strings.Contains(args[0], "/") {
		return "", false
	}
	text, ok := w.files[resolve(w.dir, args[0])]
	if !ok {
		return "", false
	}
	w.record(args, c, stdin)
	return w.around(c, func() string {
		if first, _, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, "#!") {
			for _, word := range strings.Fields(first) {
				if language, ok := languageFor(toolName(word)); ok {
					w.scan(language, text)
					return unknown
				}
			}
		}
		w.parameters = args
		return w.source(text, stdin)
	}), true
}

// runWrapped follows what a wrapper runs. A wrapper that runs nothing we can
// see is a command itself.
func (w *walker) runWrapped(u wrapped, stdin string) string {
	before := len(w.script.Commands)
	var out string
	if u.kind == inShell || u.kind == sourcer {
		saved := w.wrappers
		w.wrappers = append(slices.Clip(saved), u.own)
		out = w.runInner(u, stdin)
		w.wrappers = saved
	} else {
		out = w.around(u.own, func() string { return w.runInner(u, stdin) })
	}
	if len(w.script.Commands) == before {
		w.record(u.args, u.own, stdin)
	}
	return out
}

func (w *walker) runInner(u wrapped, stdin string) string {
	if dir, ok := u.own.value(u.chdir); ok {
		w.changeDir(dir)
	}
	if u.remote {
		w.dir, w.remote = "", true
	}
	for _, assignment := range u.environment {
		name, value, _ := strings.Cut(assignment, "=")
		put(&w.variables, name, []string{value})
	}
	switch {
	case u.hasScript:
		if u.kind == shell && len(u.inner) > 0 {
			w.parameters = u.inner
		}
		return w.source(u.script, stdin)
	case u.kind == mapper:
		return w.mapOver(u, stdin)
	case u.kind == shell || u.kind == sourcer:
		return w.runShellFile(u, stdin)
	case u.kind == interpreter:
		if language, ok := languageFor(u.own.name); ok && !u.own.has("-m") {
			w.scan(language, w.content(u.inner[0], stdin))
			w.record(u.inner, parseCall(u.inner), stdin)
			return unknown
		}
	case len(u.inner) == 0 && u.readsInput:
		return w.source(stdin, unknown)
	}
	return w.run(u.inner, stdin)
}

// runShellFile follows `sh FILE`, `source FILE` and a shell that reads its input.
func (w *walker) runShellFile(u wrapped, stdin string) string {
	if len(u.inner) == 0 || u.own.has("-s") {
		w.parameters = append([]string{u.own.name}, u.inner...)
		return w.source(stdin, unknown)
	}
	file := u.inner[0]
	if u.kind == sourcer {
		w.read(Access{Path: file})
	} else {
		w.parameters = u.inner
	}
	w.record(u.inner, parseCall(u.inner), stdin)
	return w.source(w.content(file, stdin), unknown)
}

// mapOver follows xargs and parallel.
func (w *walker) mapOver(u wrapped, stdin string) string {
	command, items := u.inner, lines(stdin)
	if i := slices.Index(command, ":::"); i >= 0 {
		command, items = command[:i], command[i+1:]
	}
	mark, replaces := u.own.value("-I -J -i --replace")
	if mark == "" {
		mark = "{}"
	}
	if u.own.name == "xargs" && !replaces {
		if len(command) == 0 {
			return stdin
		}
		items = strings.Fields(strings.NewReplacer("\x00", " ", `"`, "", "'", "").Replace(stdin))
		if count, _ := u.own.value("-n --max-args"); count != "1" {
			return w.run(slices.Concat(command, items), unknown)
		}
	}
	for _, item := range rounds(items) {
		args := w.replaceAll(command, mark, item)
		if !replaces && slices.Equal(args, command) {
			args = append(args, item)
		}
		if u.own.name == "xargs" {
			w.run(args, unknown)
		} else {
			w.source(strings.Join(args, " "), unknown)
		}
	}
	return unknown
}

// replaceAll returns words with every mark replaced, or nothing past the limit on work.
func (w *walker) replaceAll(words []string, mark, with string) []string {
	out := make([]string, len(words))
	for i, word := range words {
		if !w.spend(16 + len(word) + strings.Count(word, mark)*len(with)) {
			return nil
		}
		out[i] = strings.ReplaceAll(word, mark, with)
	}
	return out
}
