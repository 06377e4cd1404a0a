package agent

import (
	"path/filepath"
	"regexp"
)

// windowsForm is how an agent gets a line for PowerShell, which runs its hooks on Windows.
type windowsForm int

const (
	ownField windowsForm = iota + 1 // commandWindows, beside the line for sh
	sameLine                        // one line serves both shells
)

// powerShellQuotes are those that end a string in single quotes.
var powerShellQuotes = regexp.MustCompile("['‘’‚‛]")

// powerShellLine does what [hookLine] does, without the || that PowerShell 5.1 lacks.
// The program inherits the input and output: a pipe of PowerShell's would recode them.
func powerShellLine(program, agent string) string {
	if program != OnPath {
		program = "& '" + powerShellQuotes.ReplaceAllString(filepath.ToSlash(program), "$0$0") + "'"
	}
	return "trap { continue }; " + program + " hook " + agent + " 2>$null; $null = [Console]::In.ReadToEnd(); exit 0" + lineMark
}

// twoShellLine hides each shell's part from the other. To PowerShell, \ escapes
// nothing, so <# stands outside the quotes and opens a comment. To sh, #> opens one.
func twoShellLine(program, agent string) string {
	return `echo \'' <#' >/dev/null; ` + shellCommand(program, agent) + "; exit 0 #> >$null; " + powerShellLine(program, agent)
}

// entry returns the hook that runs program at an event.
func (h commandHooks) entry(r registration, program string) hookEntry {
	entry := hookEntry{Name: h.label, Type: "command", Command: hookLine(program, h.agent), Timeout: r.timeout}
	switch h.windows {
	case ownField:
		entry.Windows = powerShellLine(program, h.agent)
	case sameLine:
		entry.Command = twoShellLine(program, h.agent)
	}
	return entry
}
