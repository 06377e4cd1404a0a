package shell

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"
)

// builtin follows a command that changes the shell's own state.
func (w *walker) builtin(name string, args []string, stdin string) {
	operands := args
	for len(operands) > 0 && isFlag(operands[0]) {
		operands = operands[1:]
	}
	switch name {
	case "pushd":
		w.dirStack = append(w.dirStack, w.dir)
		fallthrough
	case "cd", "chdir":
		w.changeDir(slices.Concat(operands, w.variable("HOME"))[0])
	case "popd":
		if last := len(w.dirStack) - 1; last >= 0 {
			w.dir, w.dirStack = w.dirStack[last], w.dirStack[:last:last]
		}
	case "alias":
		for _, operand := range operands {
			if alias, text, ok := strings.Cut(operand, "="); ok {
				put(&w.aliases, alias, text)
			}
		}
	case "trap":
		if len(operands) > 1 && operands[0] != "-" {
			w.subshell(func() string { return w.source(operands[0], unknown) })
		}
	case "read":
		w.readLine(operands, stdin)
	case "set":
		if len(args) > 0 && args[0] == "--" {
			w.parameters = args
		}
	case "shift":
		if len(w.parameters) > 1 {
			w.parameters = w.parameters[1:]
		}
	case "unset":
		for _, operand := range operands {
			put(&w.variables, operand, []string{""})
			delete(w.functions, operand)
		}
	}
}

func (w *walker) changeDir(to string) {
	next := resolve(w.dir, to)
	switch {
	case to == "-":
		next = w.previousDir
	case to == "":
		next = w.dir
	case w.remote || len(next) > maxPath:
		next = ""
	}
	w.previousDir, w.dir = w.dir, next
}

func (w *walker) readLine(names []string, stdin string) {
	line, _, _ := strings.Cut(stdin, "\n")
	for i, name := range names {
		value := strings.TrimSpace(line)
		if i < len(names)-1 && value != unknown {
			value, line, _ = strings.Cut(value, " ")
		}
		put(&w.variables, name, []string{value})
	}
}

// output returns what a command prints, where its arguments and input tell.
func (w *walker) output(c call, args []string, stdin string) string {
	first := c.operand(0)
	switch c.name {
	case "echo":
		for len(args) > 0 && has("-n -e -E -ne -en", args[0]) {
			args = args[1:]
		}
		return strings.ReplaceAll(strings.Join(args, " "), `\n`, "\n") + "\n"
	case "printf":
		return w.printf(args)
	case "cat":
		return w.concatenate(c.texts(), stdin)
	case "tee":
		return stdin
	case "base64":
		if text, err := base64.StdEncoding.DecodeString(strings.TrimSpace(stdin)); err == nil && c.has("-d -D --decode") {
			return string(text)
		}
	case "pwd":
		return w.variable("PWD")[0] + "\n"
	case "which", "command", "type", "realpath", "readlink":
		return c.operand(len(c.operands)-1) + "\n"
	case "dirname":
		return path.Dir(first) + "\n"
	case "basename":
		return strings.TrimSuffix(path.Base(first), c.operand(1)) + "\n"
	case "ls":
		return listing(c.texts())
	case "grep", "rg":
		if c.has("-l --files-with-matches") && len(c.operands) > 1 {
			return listing(c.texts()[1:])
		}
	case "true", ":", "mkdir", "chmod", "sleep", "test", "[":
		return ""
	}
	return unknown + "\n"
}

// listing returns globs for the files that a search of the named paths may print.
func listing(names []string) string {
	var out strings.Builder
	for _, name := range names {
		switch {
		case path.Clean(name) == ".":
			name = unknown
		case !hasExtension(name) && !strings.Contains(name, "*"):
			name = path.Join(name, unknown)
		}
		out.WriteString(name + "\n")
	}
	if len(names) == 0 {
		return unknown + "\n"
	}
	return out.String()
}

func (w *walker) concatenate(files []string, stdin string) string {
	if len(files) == 0 {
		return stdin
	}
	var out strings.Builder
	for _, file := range files {
		if text := w.content(file, stdin); w.spend(len(text)) {
			out.WriteString(text)
		}
	}
	return out.String()
}

func (w *walker) printf(args []string) string {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 || args[0] == "-v" {
		return ""
	}
	format, values := strings.ReplaceAll(unescape(args[0]), "%%", unknown), args[1:]
	var out strings.Builder
	for w.spend(len(format)) {
		pieces := strings.Split(format, "%")
		out.WriteString(pieces[0])
		for _, piece := range pieces[1:] {
			if len(values) > 0 {
				out.WriteString(values[0])
				values = values[1:]
			}
			if piece = strings.TrimLeft(piece, "-+.0123456789"); piece != "" {
				out.WriteString(piece[1:])
			}
		}
		if len(values) == 0 || len(pieces) == 1 {
			break
		}
	}
	return out.String()
}
