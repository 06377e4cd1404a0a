package cli

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"handoff/internal/agent"
	"handoff/internal/agents"
	"handoff/internal/project"
	"handoff/internal/redact"
)

// completeWord is the first argument that the shells' scripts pass; the words
// up to the cursor follow. The library's own completion is not used, because
// after "--" it runs the command.
const completeWord = "__complete"

// Either of these, as the only line, has the shell complete a path by itself.
const (
	completeFiles   = ":files"
	completeFolders = ":folders"
)

// runComplete prints a line for each candidate: the word, and after a tab what it does.
func runComplete(p Process, words []string) int {
	if len(words) == 0 {
		words = []string{""}
	}
	last := len(words) - 1
	for _, line := range complete(p, words[:last], words[last]) {
		if _, err := io.WriteString(p.Stdout, line+"\n"); err != nil {
			return statusFailed
		}
	}
	return statusFine
}

// cursor is what the finished words say about the next one.
type cursor struct {
	command   *cli.Command
	valueOf   string // the flag that awaits its value
	operands  int
	dir       string // where -C leads
	flagsOver bool   // after "--"
}

func locate(app *cli.App, words []string) cursor {
	root := &cli.Command{Subcommands: app.Commands, Flags: append(placeFlags(), cli.VersionFlag)}
	at := cursor{command: root}
	for _, word := range words {
		switch sub := at.command.Command(word); {
		case at.valueOf == "C":
			at.dir, at.valueOf = followDir(at.dir, word), ""
		case at.valueOf != "":
			at.valueOf = ""
		case at.flagsOver:
			at.operands++
		case word == "--":
			at.flagsOver = true
		case isFlag(word):
			if name := strings.TrimLeft(word, "-"); takesValue(app.Commands, name) {
				at.valueOf = name
			}
		case sub != nil && at.operands == 0:
			at.command = sub
		case word != "help" || len(at.command.Subcommands) == 0:
			at.operands++
		}
	}
	return at
}

func complete(p Process, before []string, word string) []string {
	app := NewApp(p)
	at := locate(app, before)
	var lines []string
	if at.valueOf == "" && !at.flagsOver && strings.HasPrefix(word, "-") {
		flag, value, inline := strings.Cut(word, "=")
		if !inline {
			for _, f := range append(at.command.Flags, cli.HelpFlag) {
				lines = append(lines, dashed(f.Names()[0])+"\t"+strings.ReplaceAll(f.(cli.DocGenerationFlag).GetUsage(), "`", ""))
			}
			return startingWith(word, lines)
		}
		at.valueOf, word = strings.TrimLeft(flag, "-"), value
	}
	switch {
	case at.valueOf == "C":
		return []string{completeFolders}
	case takesFile(at.command, at.valueOf), at.valueOf == "" && at.command.Name == "lint":
		return []string{completeFiles}
	case at.valueOf == "task":
		lines = taskNames(p, at.dir)
	case at.valueOf != "":
		lines = flagValues(at.command, at.valueOf)
	case at.operands > 0:
	case at.command.Name == "hook":
		lines = agent.Names()
	case at.command == app.Command("add"):
		lines = slices.Sorted(maps.Keys(addedKinds()))
	case !at.flagsOver:
		for _, sub := range at.command.Subcommands {
			lines = append(lines, sub.Name+"\t"+strings.ReplaceAll(sub.Usage, "`", ""))
		}
	}
	return startingWith(word, lines)
}

func taskNames(p Process, dir string) (names []string) {
	found, err := project.Open(cmp.Or(dir, "."), project.Pick{}, agents.NewEnv(p.Getenv))
	if err != nil {
		return nil
	}
	defer found.Close()
	for _, name := range found.Worktree().Tasks() {
		names = append(names, redact.Printable(cmp.Or(name, project.DefaultTask)))
	}
	return names
}

func takesFile(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(f cli.Flag) bool {
		text, ok := f.(*cli.StringFlag)
		return ok && text.Name == name && text.TakesFile
	})
}

func flagValues(command *cli.Command, name string) []string {
	i := slices.IndexFunc(command.Flags, func(f cli.Flag) bool { return f.Names()[0] == name })
	if i < 0 {
		return nil
	}
	if format, ok := command.Flags[i].(*formatFlag); ok {
		return format.choices
	}
	switch name {
	case "agent":
		return agent.Names()
	case "scope":
		return scopeNames()
	case "on":
		return actionNames()
	}
	return nil
}

func startingWith(prefix string, lines []string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return !strings.HasPrefix(line, prefix) })
}
