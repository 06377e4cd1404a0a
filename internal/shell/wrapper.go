package shell

import (
	"slices"
	"strings"
)

// A wrapperKind says what a wrapper does with the words after its own.
type wrapperKind int

const (
	launcher    wrapperKind = iota // runs them as a command
	inShell                        // the same, within the calling shell
	shell                          // runs its -c text, a script file or its input
	sourcer                        // runs a script file within the calling shell
	interpreter                    // runs a file or module in another language
	mapper                         // runs them with arguments from its input
)

// A wrapper says how a program that runs another reads its arguments.
type wrapper struct {
	kind        wrapperKind
	valued      string // flags that take a value
	scriptFlag  string // flags whose value is shell text
	commandFlag string // flags that the command follows
	filler      string // words of its own that may come before the command
	chdir       string // flags whose value is the directory to run in
	inert       string // flags with which it runs nothing
	skip        int    // operands before the command, such as a host
	dashes      bool   // a "--", if there is one, comes before the command
	joins       bool   // the words are joined and read as shell
	readsInput  bool   // without a command, it reads shell from its input
	remote      bool
	elevated    bool
	// incidental wrappers only locate a program, so a pattern that names one
	// also matches the program when it is started in another way.
	incidental bool
}

// A wrapped command is one split into the wrapper's part and what that runs.
type wrapped struct {
	wrapper
	args        []string
	own         call
	environment []string
	inner       []string
	script      string
	hasScript   bool
}

// unwrap splits args if they name a wrapper.
func unwrap(args []string) (wrapped, bool) {
	name := toolName(args[0])
	spec, start, ok := findWrapper(name, args)
	if !ok {
		return wrapped{}, false
	}
	u := wrapped{wrapper: spec, args: args, own: call{name: name}}
	if start > 1 {
		u.own = parseCall(args[:start])
	}
	u.own.wraps, u.own.elevated = true, spec.elevated
	if name == "pwsh" || name == "cmd" {
		u.readWindowsShell(args[start:])
	} else {
		u.readOptions(args[start:])
	}
	readsInput := u.kind == interpreter && (len(u.inner) == 0 || u.inner[0] == "-")
	if readsInput || u.own.has(u.inert) || u.own.has("--help --version") {
		return wrapped{}, false
	}
	u.findScript()
	return u, true
}

// findWrapper also returns where the wrapper's options start, after any subcommand.
func findWrapper(name string, args []string) (spec wrapper, start int, ok bool) {
	if spec, ok := wrapperFor(name); ok {
		return spec, 1, true
	}
	if !has(toolsWithWrappers, name) {
		return wrapper{}, 0, false
	}
	t, key := toolFor(name), strings.Replace(name, "-", " ", 1)
	for i := 1; i < len(args) && strings.Count(key, " ") < 2; i++ {
		if word := args[i]; t.takesValue(word) || has(wrapperGlobals, word) {
			i++
		} else if !isFlag(word) {
			key += " " + word
			if spec, ok := wrapperFor(key); ok {
				return spec, i + 1, true
			}
		}
	}
	return wrapper{}, 0, false
}

func (u *wrapped) readOptions(args []string) {
	t := tool{valued: u.valued, complete: true}
	if u.scriptFlag != "" || u.chdir != "" {
		t.valued += " " + u.scriptFlag + " " + u.chdir
	}
	if u.kind == mapper {
		t.attached = "-i -l -e"
	}
	skip := u.skip
	if end := slices.Index(args, "--"); u.dashes && end >= 0 {
		skip = end
	}
	for len(args) > 0 {
		switch word := args[0]; {
		case word == "--":
			args = args[1:]
			if u.dashes || skip == 0 {
				u.inner = args
				return
			}
		case has(u.commandFlag, word):
			u.own.flags, u.inner = append(u.own.flags, flag{name: word}), args[1:]
			return
		case isFlag(word):
			args, _ = u.own.addFlags(&t, args)
		case u.kind == shell && word == "+o":
			args = args[min(2, len(args)):]
		case word == "-" && u.kind != interpreter, has(u.filler, word), u.kind == shell && strings.HasPrefix(word, "+"):
			args = args[1:]
		case skip > 0:
			u.own.operands, args, skip = append(u.own.operands, operand{text: word}), args[1:], skip-1
		case isAssignment(word) && !u.joins && u.kind == launcher:
			u.environment, args = append(u.environment, word), args[1:]
		default:
			u.inner = args
			return
		}
	}
}

// readWindowsShell reads the options of pwsh and cmd, which ignore letter case.
func (u *wrapped) readWindowsShell(args []string) {
	for i, word := range args {
		switch word = strings.ToLower(word); {
		case has("/c //c /k -c -co -com -comm -command", word):
			u.script, u.hasScript = strings.ReplaceAll(strings.Join(args[i+1:], " "), `\`, "/"), true
			u.script = strings.TrimPrefix(u.script, "& ")
			return
		case strings.HasSuffix(word, ".ps1"):
			u.inner = args[i:]
			return
		}
	}
}

// findScript sets the shell text that the wrapper runs, if it runs any.
func (u *wrapped) findScript() {
	script, given := u.own.value(u.scriptFlag)
	switch {
	case given && u.own.name == "env":
		u.script, u.hasScript = script+" "+quoteAll(u.inner), true
	case given:
		u.script, u.hasScript = script, true
	case len(u.inner) == 0:
	case u.kind == shell && u.own.has("-c --command"):
		u.script, u.hasScript, u.inner = u.inner[0], true, u.inner[1:]
	case u.joins, u.kind == launcher && len(u.inner) == 1 && strings.Contains(u.inner[0], " ") && !strings.Contains(u.inner[0], "/"):
		u.script, u.hasScript = strings.Join(u.inner, " "), true
	}
}
