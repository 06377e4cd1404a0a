package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// reorder puts the command first, then its flags, then its operands. The
// library would take a flag after an operand for another operand.
func reorder(app *cli.App, args []string) ([]string, error) {
	var path, flags, operands []string
	var command *cli.Command
	choices := app.Commands
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			operands, i = append(operands, args[i+1:]...), len(args)
		case isFlag(arg):
			flags = append(flags, arg)
			if strings.Contains(arg, "=") || !takesValue(app.Commands, strings.TrimLeft(arg, "-")) {
				continue
			}
			if i++; i == len(args) {
				return nil, fmt.Errorf("%s needs a value; put one after it", arg)
			}
			flags = append(flags, args[i])
		case arg == "help" && len(choices) > 0:
			flags = append(flags, "--help")
		case len(choices) > 0:
			if err := oneOf("command", arg, commandNames(choices)); err != nil {
				return nil, err
			}
			command = choices[slices.Index(commandNames(choices), arg)]
			path, choices = append(path, arg), command.Subcommands
		default:
			operands = append(operands, arg)
		}
	}
	if slices.Contains(flags, "--version") {
		return []string{"--version"}, nil
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		return append(path, "--help"), nil
	}
	if command == nil {
		return flags, nil
	}
	return slices.Concat(path, flags, []string{"--"}, operands), checkFlags(command, flags)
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
			return fmt.Errorf("%s: %w", command.Name, err)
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
