package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// find follows the actions of find, and returns globs for what it would list.
func (w *walker) find(args []string, c call) string {
	found := findGlobs(args[1:])
	for i := 1; i < len(args); i++ {
		switch args[i] {
		case "-delete":
			if slices.Contains(args, "-empty") && !slices.ContainsFunc(args, func(arg string) bool { return has("! -not -o -or", arg) }) {
				continue // nothing that holds anything
			}
			for _, name := range found {
				root, all := strings.CutSuffix(name, "/**")
				w.write(Access{Path: root, Tree: all, Entry: true})
			}
		case "-exec", "-execdir", "-ok", "-okdir":
			command := args[i+1:]
			if end := slices.IndexFunc(command, func(word string) bool { return word == ";" || word == "+" }); end >= 0 {
				command = command[:end]
			}
			i += len(command)
			for _, name := range found {
				w.around(c, func() string { return w.run(w.replaceAll(command, "{}", name), unknown) })
			}
		}
	}
	return strings.Join(found, "\n") + "\n"
}

func findGlobs(args []string) []string {
	for len(args) > 0 && has("-H -L -P -E -x", args[0]) {
		args = args[1:]
	}
	var roots, names, globs []string
	for len(args) > 0 && !isFlag(args[0]) && args[0] != "(" && args[0] != "!" {
		roots, args = append(roots, args[0]), args[1:]
	}
	if len(roots) == 0 {
		roots = []string{"."}
	}
	below, negated := "**", false
	for i, test := range args[:max(len(args)-1, 0)] {
		switch value := args[i+1]; {
		case test == "-maxdepth" && value == "0":
			return roots
		case test == "-maxdepth" && value == "1":
			below = ""
		case has("-name -iname -path", test) && !negated && (i+2 >= len(args) || args[i+2] != "-prune"):
			names = append(names, value)
		}
		negated = test == "!" || test == "-not"
	}
	if len(names) == 0 {
		names = []string{""}
	}
	for _, root := range roots {
		for _, name := range names {
			if len(globs) == maxRounds {
				return globs
			}
			globs = append(globs, root+"/"+cmp.Or(path.Join(below, name), "*"))
		}
	}
	return globs
}
