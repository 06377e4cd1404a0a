package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/urfave/cli/v2"
)

// printHelp describes the command that some names lead to. The library's own help does not fit a screen.
func (p *printer) printHelp(app *cli.App, names []string) {
	c := &cli.Command{Usage: app.Usage, Description: app.Description, Subcommands: app.Commands}
	for _, name := range names {
		c = c.Command(name)
	}
	name, operands := strings.Join(append([]string{app.Name}, names...), " "), c.ArgsUsage
	if len(c.Subcommands) > 0 {
		operands = "COMMAND"
	}
	p.hanging(p.bold(name)+": ", c.Usage)
	p.line("\nUsage: %s", strings.TrimSpace(name+" "+operands)+" [options]")
	for paragraph := range strings.Lines(c.Description) {
		p.line("")
		p.hanging("", paragraph)
	}
	var rows [][2]string
	for i, sub := range c.Subcommands {
		rows = append(rows, [2]string{sub.Name, sub.Usage})
		if i+1 == len(c.Subcommands) || c.Subcommands[i+1].Category != sub.Category {
			p.printRows(cmp.Or(sub.Category, "Commands"), rows)
			rows = nil
		}
	}
	for _, f := range c.Flags {
		isEverywhere := slices.ContainsFunc(placeFlags(), func(common cli.Flag) bool { return common.Names()[0] == f.Names()[0] })
		if !isEverywhere {
			flag, usage := DescribeFlag(f)
			rows = append(rows, [2]string{flag, usage})
		}
	}
	p.printRows("Options", rows)
	p.line("")
	p.hanging("", "Every command takes -C DIR, --task NAME, --file HANDOFF and --help.")
}

// DescribeFlag returns a flag with its value's name, and what it does.
func DescribeFlag(f cli.Flag) (flag, usage string) {
	flag, usage, _ = strings.Cut(f.String(), "\t")
	if once, _, repeats := strings.Cut(flag, " [ "); repeats {
		return once, usage + " (repeatable)"
	}
	return flag, usage
}

func (p *printer) printRows(title string, rows [][2]string) {
	if len(rows) == 0 {
		return
	}
	width := len("history") // the longest command, so that the groups line up
	for _, row := range rows {
		width = max(width, lipgloss.Width(row[0]))
	}
	p.line("\n%s", p.bold(title+":"))
	for _, row := range rows {
		p.hanging(styled("  "+padded(row[0], width+2)), row[1])
	}
}
