// Package cli is the command line: one file a command, with its flags, its
// JSON and all the styling.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"handoff/internal/config"
)

// The exit statuses.
const (
	statusFine     = 0
	statusFindings = 1
	statusFailed   = 2
)

// errFindings ends a command that ran and has reported what it found.
var errFindings = errors.New("findings")

// Process is all that a run takes from outside, but for files.
type Process struct {
	Args           []string // without the program's name
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	Now            time.Time
	Version        string
}

// Run runs one command and returns its exit status.
func Run(p Process) int {
	if args, isHook := hookArguments(p.Args); isHook {
		return runHook(p, args) // it runs before every tool call, so it builds no App
	}
	if len(p.Args) > 0 && p.Args[0] == completeWord {
		return runComplete(p, p.Args[1:])
	}
	app := NewApp(p)
	args, err := reorder(app, p.Args)
	if names, wantsHelp := helpTopic(args); wantsHelp {
		out := newPrinter(p.Stdout)
		out.printHelp(app, names)
		err = out.err
	} else if err == nil {
		err = app.Run(append([]string{app.Name}, args...))
	}
	switch {
	case err == nil:
		return statusFine
	case errors.Is(err, errFindings):
		return statusFindings
	}
	newPrinter(p.Stderr).fail(err)
	return statusFailed
}

func commands() []command {
	return slices.Concat(
		grouped("Every day", newCommand(), lintCommand(), loadCommand()),
		grouped("Lines of a handoff", addCommand(), doneCommand(), dropCommand()),
		grouped("Tasks and versions", tasksCommand(), finishCommand(), historyCommand(), undoCommand()),
		grouped("Rails and sessions", railsCommand(), recallCommand(), auditCommand(), costCommand()),
		grouped("Set-up", initCommand(), statusCommand(), hookCommand()),
	)
}

func grouped(title string, commands ...command) []command {
	for i := range commands {
		commands[i].group = title
	}
	return commands
}

// NewApp returns the commands. The manual page and the completions are made from it too.
func NewApp(p Process) *cli.App {
	app := &cli.App{
		Name:    "handoff",
		Usage:   "keep a task's state and your rules where a coding agent cannot forget them",
		Version: cmp.Or(p.Version, builtVersion()),
		Description: "Run `handoff init` once, `handoff new` when you stop work and `handoff load` when a session starts.\n" +
			"Exit status: 0 fine, 1 findings, 2 could not run. --version prints the version.",
		Writer: p.Stdout, ErrWriter: p.Stderr,
		DisableSliceFlagSeparator: true,
		HideHelpCommand:           true,                         // reorder turns `help` into the flag
		ExitErrHandler:            func(*cli.Context, error) {}, // Run maps errors to statuses
		OnUsageError:              usageError,
	}
	for _, c := range commands() {
		app.Commands = append(app.Commands, c.build(p))
	}
	return app
}

func builtVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}

// command is a command before it is bound to a process.
type command struct {
	name, operands, usage, description string
	group                              string // in the help

	least, most int      // operands
	formats     []string // what --format takes besides text
	flags       []cli.Flag
	run         func(*invocation) error
	subcommands []command
}

const anyNumber = -1

func (c command) build(p Process) *cli.Command {
	built := &cli.Command{
		Name: c.name, ArgsUsage: c.operands, Usage: c.usage, Description: c.description, Category: c.group,
		HideHelpCommand: true, OnUsageError: usageError, Flags: c.flags,
	}
	for _, f := range c.flags {
		if toggle, ok := f.(*cli.BoolFlag); ok {
			toggle.DisableDefaultText = true
		}
	}
	if len(c.formats) > 0 {
		built.Flags = append(built.Flags, newFormatFlag(c.formats))
	}
	built.Flags = append(built.Flags, placeFlags()...)
	for _, sub := range c.subcommands {
		built.Subcommands = append(built.Subcommands, sub.build(p))
	}
	built.Action = func(ctx *cli.Context) error {
		in := &invocation{Process: p, Context: ctx, out: newPrinter(p.Stdout), log: newPrinter(p.Stderr)}
		if err := c.checkUsage(ctx); err != nil {
			return err
		}
		defer in.close()
		return cmp.Or(c.run(in), in.out.err)
	}
	return built
}

// formatFlag is --format, with the values that its command takes.
type formatFlag struct {
	cli.StringFlag
	choices []string
}

func newFormatFlag(formats []string) *formatFlag {
	choices := append([]string{"text"}, formats...)
	return &formatFlag{cli.StringFlag{Name: "format", Value: "text", Usage: "print as `FORMAT`: " + strings.Join(choices, ", ")}, choices}
}

// placeFlags returns the flags that every command takes.
func placeFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "file", Usage: "use the file `HANDOFF` in place of the one that is found", TakesFile: true},
		&cli.StringFlag{Name: "task", Usage: "work on the task `NAME`, whose file is HANDOFF-NAME.md"},
		&cli.StringSliceFlag{Name: "C", Usage: "run as if started in `DIR`", KeepSpace: true, TakesFile: true},
	}
}

func (c command) checkUsage(ctx *cli.Context) error {
	usage := strings.TrimSpace(ctx.Command.HelpName + " " + c.operands)
	switch n := ctx.NArg(); {
	case ctx.IsSet("task") && ctx.IsSet("file"):
		return errors.New("--task cannot go with --file; leave one of them out")
	case n < c.least:
		return fmt.Errorf("an argument is missing; the usage is `%s`", usage)
	case n > 0 && c.most == 0:
		return fmt.Errorf("%q is one argument too many; `%s` takes none, so to name a task, put --task before it", ctx.Args().First(), usage)
	case n > c.most && c.most != anyNumber:
		return fmt.Errorf("%q is one argument too many; put text in quotes, as the usage is `%s`", ctx.Args().Get(c.most), usage)
	case len(c.formats) > 0:
		return oneOf("format", ctx.String("format"), append([]string{"text"}, c.formats...))
	}
	return nil
}

func usageError(ctx *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w; see `%s --help`", err, ctx.Command.HelpName)
}

// oneOf returns an error with a suggestion unless value is among the known ones.
func oneOf(what, value string, known []string) error {
	if slices.Contains(known, value) {
		return nil
	}
	if near := config.Suggest(value, known); near != "" {
		return fmt.Errorf("there is no %s %q; did you mean %q?", what, value, near)
	}
	return fmt.Errorf("there is no %s %q; use one of %s", what, value, strings.Join(known, ", "))
}
