package shell

import (
	"slices"
	"strings"
)

// A call is a command in a normal form, so that spellings of one meaning compare equal.
type call struct {
	name     string
	operands []operand
	flags    []flag
	depth    int  // how many leading operands name a subcommand
	targets  bool // operands are files or targets, in any order
	elevated bool // a wrapper that acts as another user or on another host
	wraps    bool
}

type operand struct {
	text string
	// maybeValue marks a word after a flag that we do not know: it may be that flag's value.
	maybeValue bool
}

type flag struct {
	name, value string
	guessed     bool // value is only the word that came next
}

// A tool says how a program, or one of its subcommands, reads its arguments.
// Lists are separated by spaces.
type tool struct {
	valued   string // flags that take a value
	attached string // short flags whose optional value is joined to them
	global   string // flags that take a value only before the subcommand
	aliases  string // flag=meaning, or flag=meaning+meaning
	words    string // subcommand=meaning
	depth    int
	targets  bool
	complete bool // every flag with a value is listed
	oneDash  bool // long flags may start with a single dash
}

// toolName is the name by which the tables know a program.
func toolName(program string) string {
	name := baseName(program)
	if lower := strings.ToLower(name); !strings.Contains(program, "/") && !strings.Contains(name, ".") {
		name = lower // macOS and Windows find programs in any letter case
	}
	if i := strings.IndexByte(name, '@'); i > 0 {
		name = name[:i]
	}
	if stem := strings.TrimRight(name, "0123456789."); stem != name && has(versionedTools, stem) {
		name = stem
	}
	if other, ok := lookUp(toolSynonyms, name); ok {
		return other
	}
	return name
}

// parseCall brings a command into its normal form.
func parseCall(args []string) call {
	name, args := toolName(args[0]), args[1:]
	if program, sub, ok := strings.Cut(name, "-"); ok && isDashedSubcommand(program, sub) {
		name, args = program, append([]string{sub}, args...)
	}
	c := call{name: name, operands: make([]operand, 0, len(args))}
	t := toolFor(name)
	for afterFlag := false; len(args) > 0; {
		switch word := args[0]; {
		case word == "--":
			c.flags = append(c.flags, flag{name: word, value: strings.Join(args[1:], " "), guessed: true})
			for _, text := range args[1:] {
				c.operands = append(c.operands, operand{text: text})
			}
			args = nil
		case isFlag(word):
			args, afterFlag = c.addFlags(&t, args)
		case name == "cargo" && len(c.operands) == 0 && strings.HasPrefix(word, "+"):
			args = args[1:]
		default:
			c.addOperand(&t, operand{word, afterFlag})
			args, afterFlag = args[1:], false
		}
	}
	c.depth, c.targets = t.depth, t.targets
	c.normalize()
	return c
}

// addOperand also moves t on to the subcommand, if the operand names one.
func (c *call) addOperand(t *tool, o operand) {
	if len(c.operands) <= t.depth {
		if meaning, ok := lookUp(t.words, o.text); ok {
			o.text = meaning
		}
	}
	if len(c.operands) == 0 && t.depth > 0 {
		t.global = ""
		if sub, ok := subcommandFor(c.name, o.text); ok {
			o.maybeValue = false
			t.valued, t.aliases = sub.valued+" "+t.valued, sub.aliases+" "+t.aliases
			t.attached, t.words, t.depth = sub.attached, sub.words, 1+sub.depth
		}
	}
	c.operands = append(c.operands, o)
}

// addFlags reads the flags in args[0]. It returns the words left, and whether
// the next one may be a value.
func (c *call) addFlags(t *tool, args []string) (rest []string, open bool) {
	word, rest := args[0], args[1:]
	name, value, joined := strings.Cut(word, "=")
	if !t.isLong(name) {
		for i := 1; ; i++ {
			name, value = "-"+word[i:i+1], word[i+1:]
			if joined = value != ""; !joined || t.takesValue(name) || has(t.attached, name) || value[0] == '=' {
				value = strings.TrimPrefix(value, "=")
				break
			}
			c.addFlag(t, flag{name: name})
		}
	} else if name[1] != '-' && !t.takesValue(name) {
		name = "-" + name
	}
	f := flag{name: name, value: value}
	_, isSwitch := lookUp(t.aliases, name)
	switch {
	case joined && (value == "false" || name == "--dry-run" && value == "none"):
		return rest, false
	case joined && !t.complete && !t.takesValue(name):
		c.operands = append(c.operands, operand{value, true})
	case joined || len(rest) == 0:
	case t.takesValue(name):
		f.value, rest = rest[0], rest[1:]
	case !t.complete && !isSwitch && !isFlag(rest[0]):
		f.value, f.guessed, open = rest[0], true, true
	}
	c.addFlag(t, f)
	return rest, open
}

func (t *tool) takesValue(name string) bool { return has(t.valued, name) || has(t.global, name) }

// isLong tells `--force` and `-auto-approve` from a run of short flags.
func (t *tool) isLong(name string) bool {
	if len(name) <= 2 {
		return name == "--"
	}
	const longestRun = len("-xvzf")
	return name[1] == '-' || t.oneDash || t.takesValue(name) ||
		!t.complete && len(name) > longestRun && !t.takesValue(name[:2])
}

func (c *call) addFlag(t *tool, f flag) {
	meanings, ok := lookUp(t.aliases, f.name)
	if !ok && c.name == "git" {
		meanings, ok = unabbreviate(t.aliases, f.name)
	}
	if !ok {
		meanings = f.name
	}
	for name := range strings.SplitSeq(meanings, "+") {
		f.name = name
		c.flags = append(c.flags, f)
	}
}

// unabbreviate completes a long flag from its start, as git does.
func unabbreviate(aliases, name string) (string, bool) {
	i := strings.Index(aliases, "="+name)
	if len(name) < len("--har") || i < 0 {
		return "", false
	}
	full := aliases[i+1:]
	if end := strings.IndexAny(full, " +"); end >= 0 {
		full = full[:end]
	}
	return full, true
}

// normalize rewrites the shorthands that a table of aliases cannot express.
func (c *call) normalize() {
	switch first := c.operand(0); c.name {
	case "npm", "pnpm", "yarn", "bun":
		if c.name == "yarn" && first == "workspace" && len(c.operands) > 2 {
			c.operands = c.operands[2:]
		}
		if c.name == "yarn" && first == "" && len(c.flags) > 0 && !c.has("--version -v") {
			c.operands = []operand{{text: "install"}}
		}
		if isScriptShorthand(c.name, c.operand(0)) {
			c.operands, c.depth = slices.Insert(c.operands, 0, operand{text: "run"}), 2
		}
	case "docker", "podman":
		if verb, ok := lookUp(dockerVerbs, first+"/"+c.operand(1)); ok {
			c.operands, c.depth = append([]operand{{text: verb}}, c.operands[2:]...), 1
		}
	case "kubectl":
		if kind, name, ok := strings.Cut(c.operand(1), "/"); ok && isName(kind) && c.depth == 1 {
			if meaning, ok := lookUp(kubernetesKinds, kind); ok {
				kind = meaning
			}
			c.operands = slices.Replace(c.operands, 1, 2, operand{text: kind}, operand{text: name})
		}
	}
}

func isScriptShorthand(manager, word string) bool {
	if manager == "npm" {
		return has("test start stop restart", word)
	}
	return word != "" && word != "*" && !has(packageCommands, word)
}

// operand returns the text of the i'th operand, or "".
func (c *call) operand(i int) string {
	if i < 0 || i >= len(c.operands) {
		return ""
	}
	return c.operands[i].text
}

func (c *call) texts() []string {
	texts := make([]string, len(c.operands))
	for i, o := range c.operands {
		texts[i] = o.text
	}
	return texts
}

// has reports whether any of the listed flags is given.
func (c *call) has(names string) bool {
	_, ok := c.value(names)
	return ok
}

// value returns the value of the last of the listed flags.
func (c *call) value(names string) (string, bool) {
	for _, f := range slices.Backward(c.flags) {
		if has(names, f.name) {
			return f.value, true
		}
	}
	return "", false
}

func (c *call) values(names string) []string {
	var values []string
	for _, f := range c.flags {
		if has(names, f.name) {
			values = append(values, f.value)
		}
	}
	return values
}
