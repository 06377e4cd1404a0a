package shell

import (
	"slices"
	"strings"
)

// isCheck reports whether a command tests, builds, lints or type-checks, and then ends.
func isCheck(args []string, depth int) bool {
	if len(args) == 0 || depth > maxDepth {
		return false
	}
	if u, ok := unwrap(args); ok {
		if u.hasScript && u.own.name != "watch" {
			_, _, found := findCheck(u.script, depth+1)
			return found
		}
		return !u.hasScript && u.kind != sourcer && isCheck(u.inner, depth+1)
	}
	c := parseCall(args)
	if args[0] == "test" || c.has(notCheckFlags) || c.has("-w") && has("tsc jest mocha", c.name) {
		return false
	}
	for _, other := range otherReadings(args, c) {
		if isCheckCall(other) {
			return true
		}
	}
	return isCheckCall(c)
}

func isCheckCall(c call) bool {
	switch subcommands := checkSubcommands(c.name); {
	case isFormatter(c):
		return c.has(verifyFlags) && !c.has("-w")
	case isCheckProgram(c.name):
		return !has("watch dev init install", c.operand(0))
	case has(subcommands, c.operand(0)), has(subcommands, c.operand(1)) && c.operands[0].maybeValue:
		return true
	case isTaskRunner(c.name):
		tasks := slices.DeleteFunc(c.texts(), isAssignment)
		return len(tasks) == 0 && has("make ninja", c.name) || slices.ContainsFunc(tasks, isCheckName)
	case c.depth == 2 && has("run task", c.operand(0)):
		return isCheckName(c.operand(1))
	case c.name == "node":
		return c.has("--test --check")
	case c.name == "cmake":
		return c.has("--build")
	}
	return isScript(c.name) && isCheckName(c.name)
}

// isScript tells a script's name from a tool that merely contains a check's word.
func isScript(name string) bool {
	return hasExtension(name) || isCheckWord(name) || strings.HasPrefix(name, "run")
}

// isCheckName judges a script or target by the words in its name, as in test:unit.
func isCheckName(name string) bool {
	var words []string
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune(":-_./", r) }) {
		words = append(words, strings.ToLower(word))
	}
	return slices.ContainsFunc(words, isCheckWord) && !slices.ContainsFunc(words, func(word string) bool { return has(notCheckWords, word) })
}
