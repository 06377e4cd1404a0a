package guard

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/shell"
	"handoff/rails"
)

// ownCommand is a call of handoff itself.
type ownCommand struct {
	words []string          // the command and its operands
	flags map[string]string // without their dashes
}

// ValueFlags returns the names of our flags that take a value, which must not be taken for a command.
func ValueFlags() []string {
	return strings.Fields("C agent ask at branch budget containing deny file for format goal notes on paths replaces scope session summary task transcript try unless until why without")
}

func parseOwn(args []string) ownCommand {
	c := ownCommand{flags: map[string]string{}}
	for i := 0; i < len(args); i++ {
		name, value, inline := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case args[i] == "--":
			c.words, i = append(c.words, args[i+1:]...), len(args)
		case !strings.HasPrefix(args[i], "-") || name == "" || strings.Contains(name, " "):
			c.words = append(c.words, args[i])
		case !inline && slices.Contains(ValueFlags(), name) && i+1 < len(args):
			i++
			c.flags[name] = args[i]
		default:
			c.flags[name] = value
		}
	}
	return c
}

func (c ownCommand) is(words ...string) bool {
	return len(c.words) >= len(words) && slices.Equal(c.words[:len(words)], words)
}

func (c ownCommand) has(flag string) bool {
	value, ok := c.flags[flag]
	return ok && (slices.Contains(ValueFlags(), flag) || value == "" || strings.ContainsAny(value[:1], "1tT"))
}

// pluginRemoval finds the commands that take our plugin from Claude Code.
var pluginRemoval = regexp.MustCompile(`^claude(\.exe)? plugins? (marketplace )?(disable|uninstall|remove|rm) (.* )?(handoff(@handoff)?|--all|-a)( |$)`)

func (j Judge) commandThreat(command shell.Command) (threat, bool) {
	if line := strings.Join(command.Args, " "); pluginRemoval.MatchString(line) {
		return threat{command.String(), "`" + display.Excerpt(line, 160) + "` turns the guard off", nil}, true
	}
	if len(command.Args) == 0 || strings.TrimSuffix(command.Args[0], ".exe") != "handoff" {
		return threat{}, false
	}
	c, t := parseOwn(command.Args[1:]), threat{subject: command.String()}
	task := j.taskRails()
	// Of another file, it is not known what it holds.
	otherFile := c.has("file") && c.flags["file"] != j.Files[0].Name
	otherTask := c.has("task") && cmp.Or(c.flags["task"], "default") != cmp.Or(j.Task, "default")
	elsewhere := c.has("C") || otherFile || otherTask
	hasTyped := slices.ContainsFunc(task, func(r rails.Rail) bool { return r.Voice == handoff.User })
	// What the session typed itself goes with it.
	leavesRails := slices.ContainsFunc(task, func(r rails.Rail) bool { return !slices.Contains(j.Own, r.ID) })
	switchesTask := elsewhere && (c.has("task") || c.has("file"))
	removes := func(wanted string) bool {
		return elsewhere || slices.ContainsFunc(task, func(r rails.Rail) bool { return mayName(wanted, r) })
	}
	switch {
	case c.has("help") || c.has("h") || c.has("dry-run"):
		return threat{}, false
	case c.is("rails", "allow"):
		t.what = "grants a permission, which only the user can do"
	case c.is("rails", "keep"):
		t.what = "makes a rail standing or confirms a permission, which only the user can do"
	case c.is("rails", "drop"):
		t.what, t.asked = "removes a rail", endsARail
	case c.is("drop") && removes(strings.Join(c.words[1:], " ")), c.is("add") && c.has("replaces") && removes(c.flags["replaces"]):
		t.what, t.asked = "may remove a rail", endsARail
	case c.is("new") && c.has("reset") && (hasTyped || elsewhere && !c.has("task")):
		t.what, t.asked = "ends the rails that the user typed for this task", phrase.Terms{"reset"}
	case c.is("finish") && (elsewhere || len(task) > 0):
		t.what, t.asked = "ends a task, and its rails with it", phrase.TermsOf("`handoff finish`")
	case c.is("undo") && (elsewhere || len(task) > 0):
		t.what, t.asked = "restores an earlier version, which may lack a rail", phrase.TermsOf("`handoff undo`")
	case (c.is("new") || c.is("load")) && switchesTask && leavesRails:
		t.what, t.asked = "moves this session to another task, where the rails of this one do not hold", phrase.TermsOf("`--task "+c.flags["task"]+"`")
	case c.is("init") && c.has("remove"):
		t.what = "turns the guard off"
	default:
		return threat{}, false
	}
	t.what = "`" + display.Excerpt(t.subject, 160) + "` " + t.what
	return t, true
}

// taskRails returns those that stand in no instruction file.
func (j Judge) taskRails() []rails.Rail {
	return slices.DeleteFunc(slices.Clone(j.Binding.Rails), func(r rails.Rail) bool { return r.File != "" && r.File != j.Files[0].Name })
}

// mayName reports whether an argument could pick a rail. One that the shell works out could be anything.
func mayName(wanted string, rail rails.Rail) bool {
	wanted = strings.ToLower(markdown.Fold(wanted))
	return strings.ContainsRune(wanted, unicode.ReplacementChar) || strings.HasPrefix(rail.ID, wanted) || strings.Contains(strings.ToLower(rail.Text), wanted)
}
