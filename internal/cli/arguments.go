package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// reorder puts the command first, then its flags, then its operands. The
// library would take a flag after an operand for another operand.
func reorder(app *cli.App, args []string) ([]string, error) {
	var path, flags, operands []string
	var switches []string // the names of the flags without a value, so that `--goal --help` sets a goal
	var command *cli.Command
	choices := app.Commands
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			operands, i = append(operands, args[i+1:]...), len(args)
		case isFlag(arg):
			flags = append(flags, arg)
			if strings.Contains(arg, "=") || !takesValue(app.Commands, strings.TrimLeft(arg, "-")) {
				switches = append(switches, strings.TrimLeft(arg, "-"))
				continue
			}
			if i++; i == len(args) {
				return nil, fmt.Errorf("%s needs a value; put one after it", arg)
			}
			flags = append(flags, args[i])
		case arg == "help" && len(choices) > 0:
			switches = append(switches, arg)
		case len(choices) > 0:
			if err := oneOf(strings.Join(append(path, "command"), " "), arg, commandNames(choices)); err != nil {
				return nil, cmp.Or(misplaced(choices, arg), err)
			}
			command = choices[slices.Index(commandNames(choices), arg)]
			path, choices = append(path, arg), command.Subcommands
		default:
			operands = append(operands, arg)
		}
	}
	switch {
	case slices.Contains(switches, "version"), command == nil && slices.Contains(switches, "v"):
		return []string{"--version"}, nil
	case slices.Contains(switches, "help"), slices.Contains(switches, "h"), len(args) == 0:
		return append(path, "--help"), nil
	case command == nil:
		return nil, fmt.Errorf("%q names no command; add one of %s, or see `handoff --help`",
			strings.Join(args, " "), strings.Join(commandNames(choices), ", "))
	}
	if err := checkFlags(command, flags); err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(path, " "), err)
	}
	return slices.Concat(path, flags, []string{"--"}, operands), nil
}

// helpTopic returns the command whose help the result of [reorder] asks for.
func helpTopic(args []string) (names []string, wanted bool) {
	last := len(args) - 1
	if last < 0 || args[last] != "--help" || slices.Contains(args, "--") {
		return nil, false
	}
	return args[:last], true
}

// misplaced returns an error if name is a subcommand that was given without its parent.
func misplaced(commands []*cli.Command, name string) error {
	for _, c := range commands {
		if c.Command(name) != nil {
			return fmt.Errorf("there is no command %q; did you mean %q?", name, c.Name+" "+name)
		}
	}
	return nil
}

// isFlag is false for text that merely starts with a dash, such as "-5 degrees".
func isFlag(arg string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return strings.HasPrefix(arg, "-") && name != "" && !strings.ContainsAny(name, " \n") && (name[0] < '0' || name[0] > '9')
}

func commandNames(commands []*cli.Command) []string {
	names := make([]string, len(commands))
	for i, c := range commands {
		names[i] = c.Name
	}
	return names
}

// takesValue looks at every command, since a flag may come before its own.
func takesValue(commands []*cli.Command, name string) bool {
	return slices.ContainsFunc(commands, func(c *cli.Command) bool {
		return takesValue(c.Subcommands, name) || slices.ContainsFunc(c.Flags, func(f cli.Flag) bool {
			_, isSwitch := f.(*cli.BoolFlag)
			return !isSwitch && f.Names()[0] == name
		})
	})
}

func checkFlags(command *cli.Command, flags []string) error {
	var known []string
	for _, f := range command.Flags {
		known = append(known, dashed(f.Names()[0]))
	}
	for i := 0; i < len(flags); i++ {
		name, _, inline := strings.Cut(strings.TrimLeft(flags[i], "-"), "=")
		if err := oneOf("flag", dashed(name), known); err != nil {
			return err
		}
		if !inline && takesValue([]*cli.Command{command}, name) {
			i++
		}
	}
	return nil
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
