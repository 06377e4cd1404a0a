package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	own "handoff/internal/cli"
)

const closing = `.SH EXIT STATUS
.TP
.B 0
Fine.
.TP
.B 1
Findings: a lint error, a guard that would ask or deny, or a fault in a summary.
.TP
.B 2
The command could not run. The message names the cause and a remedy.
.SH FILES
.TP
.I HANDOFF.md
The handoff, at the root of the worktree or in docs/, .claude/, .agents/ or .ai/.
.TP
.I .handoff.yaml
Optional settings, at the root of the worktree.
.TP
.I .git/handoff/
Local state and the last 20 versions of each file that was written.
.SH SEE ALSO
.BR git (1),
and the pages in /usr/share/doc/handoff/ or beside the program in its archive.
`

// manualPage writes roff itself, so that it does not need the part of the library that urfave_cli_no_docs leaves out.
func manualPage(app *cli.App) []byte {
	page := fmt.Appendf(nil, ".TH HANDOFF 1 \"\" handoff \"User Commands\"\n.nh\n.ad l\n.SH NAME\nhandoff \\- %s\n", roff(app.Usage))
	page = fmt.Appendf(page, ".SH SYNOPSIS\n.B handoff\n.I COMMAND\n[options] [arguments]\n.SH DESCRIPTION\n%s\n", roff(app.Description))
	page = append(page, ".SH OPTIONS\nOptions go before or after arguments. Every command takes these.\n"...)
	var common []string
	for _, f := range app.Commands[0].Flags {
		if !slices.ContainsFunc(app.Commands, func(c *cli.Command) bool { return !hasFlag(c, f.Names()[0]) }) {
			common, page = append(common, f.Names()[0]), appendFlag(page, f)
		}
	}
	page = appendFlag(appendFlag(page, cli.HelpFlag), cli.VersionFlag)
	page = appendCommands(append(page, ".SH COMMANDS\n"...), app.Name, app.Commands, common)
	return append(page, closing...)
}

func hasFlag(c *cli.Command, name string) bool {
	return slices.ContainsFunc(c.Flags, func(f cli.Flag) bool { return f.Names()[0] == name })
}

func appendCommands(page []byte, parent string, commands []*cli.Command, common []string) []byte {
	for _, c := range commands {
		name := parent + " " + c.Name
		page = fmt.Appendf(page, ".SS %s\n%s.\n", roff(strings.TrimSpace(name+" "+c.ArgsUsage)), roff(strings.ToUpper(c.Usage[:1])+c.Usage[1:]))
		if c.Description != "" {
			page = fmt.Appendf(page, "%s\n", roff(c.Description))
		}
		for _, f := range c.Flags {
			if !slices.Contains(common, f.Names()[0]) {
				page = appendFlag(page, f)
			}
		}
		page = appendCommands(page, name, c.Subcommands, common)
	}
	return page
}

func appendFlag(page []byte, f cli.Flag) []byte {
	names, usage := own.DescribeFlag(f)
	return fmt.Appendf(page, ".TP\n\\fB%s\\fR\n%s\n", roff(names), roff(usage))
}

// roff escapes text, so that flags and quotes can be copied from the page, and sets code spans in bold.
func roff(text string) string {
	text = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "…", "...", "\n", "\n\\&").Replace(text)
	for strings.Count(text, "`") >= 2 {
		text = strings.Replace(strings.Replace(text, "`", `\fB`, 1), "`", `\fR`, 1)
	}
	if strings.HasPrefix(text, ".") {
		return `\&` + text
	}
	return text
}
