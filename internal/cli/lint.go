package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"handoff/internal/agents"
	"handoff/internal/display"
	"handoff/internal/project"
	"handoff/lint"
)

func lintCommand() command {
	return command{
		name: "lint", operands: "[FILE…]", most: anyNumber, formats: []string{"json", "github"},
		usage: "check the handoffs and the instruction files",
		flags: []cli.Flag{
			&cli.BoolFlag{Name: "staged", Usage: "check what is being committed, and fail only on files that the commit changes"},
			&cli.BoolFlag{Name: "new-only", Usage: "with --staged, fail only on errors that no parent commit had"},
			&cli.BoolFlag{Name: "selected", Usage: "for pre-commit.com: the FILEs are its selection; if that goes beyond the commit, any error in them fails"},
			&cli.BoolFlag{Name: "fix", Usage: "add missing sections, write renamed paths, and archive the oldest lines of a handoff that is too long"},
			&cli.BoolFlag{Name: "strict", Usage: "fail on warnings too"},
		},
		run: runLint,
	}
}

type findingJSON struct {
	Rule     string        `json:"rule"`
	Severity lint.Severity `json:"severity"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	Message  string        `json:"message"`
	Remedy   string        `json:"remedy"`
}

type lintJSON struct {
	Findings []findingJSON `json:"findings"`
}

func (in *invocation) lintOptions() lint.Options {
	opts := lint.Options{Dir: in.dir(), Handoff: in.String("file"), Now: in.Now, Getenv: in.Getenv}
	if in.IsSet("task") {
		opts.Task = cmp.Or(in.String("task"), project.DefaultTask)
	}
	return opts
}

func runLint(in *invocation) error {
	opts := in.lintOptions()
	opts.Files, opts.Staged, opts.NewOnly, opts.Strict = in.operands(), in.Bool("staged"), in.Bool("new-only"), in.Bool("strict")
	var selected []string
	if in.Bool("selected") {
		var err error
		if selected, err = in.selectedBeyondCommit(); err != nil {
			return err
		}
		opts.Files, opts.NewOnly = nil, opts.NewOnly && len(selected) == 0
	}
	if in.Bool("fix") {
		changes, err := lint.Fix(opts)
		for _, change := range changes {
			in.log.line("%s", change)
		}
		if err != nil {
			return err
		}
		if len(changes) > 0 {
			in.log.note("The fixes are not staged: to commit them, `git add` the files.")
		}
	}
	findings, err := lint.Run(opts)
	if err != nil {
		return err
	}
	for i, f := range findings {
		findings[i].Unstaged = f.Unstaged && !slices.Contains(selected, f.File)
	}
	switch in.String("format") {
	case "json":
		report := lintJSON{Findings: []findingJSON{}}
		for _, f := range findings {
			report.Findings = append(report.Findings, findingJSON{f.Rule, f.Severity, f.File, f.Line, f.Column, f.Message, f.Remedy})
		}
		err = in.out.json(report)
	case "github":
		printAnnotations(in.out, findings)
	default:
		printFindings(in.out, findings)
		if len(findings) == 0 && !opts.Staged {
			in.log.note("No findings.")
		}
	}
	fails := func(f lint.Finding) bool {
		return !f.Unstaged && !f.Inherited && (f.Severity == lint.Error || opts.Strict)
	}
	if slices.ContainsFunc(findings, fails) {
		return errFindings
	}
	return err
}

// selectedBeyondCommit returns the operands, from the root, if they are more than a commit under way
// accounts for. Nothing else tells a hook of pre-commit.com that it runs under --all-files.
func (in *invocation) selectedBeyondCommit() ([]string, error) {
	p, err := project.Locate(in.dir(), agents.NewEnv(in.Getenv))
	if err != nil {
		return nil, err
	}
	defer p.Close()
	// In a merge, that tool also selects the files that only our side changed.
	if p.Repo == nil || len(p.Repo.MergeHeads()) > 0 {
		return nil, nil
	}
	changed, err := p.Repo.StagedChanges()
	var names []string
	beyond := false
	for _, operand := range in.operands() {
		name := p.Name(p.Abs(operand))
		_, staged := slices.BinarySearch(changed, name)
		names, beyond = append(names, name), beyond || !staged
	}
	if !beyond {
		return nil, err
	}
	return names, err
}

func printFindings(out *printer, findings []lint.Finding) {
	var aside, inherited []lint.Finding
	for _, f := range findings {
		if f.Unstaged {
			aside = append(aside, f)
			continue
		}
		if f.Inherited {
			inherited = append(inherited, f)
			continue
		}
		colour := yellow
		if f.Severity == lint.Error {
			colour = red
		}
		out.line("%s %s %s %s", out.bold(fmt.Sprintf("%s:%d:%d:", f.File, f.Line, f.Column)),
			out.colour(colour, string(f.Severity)+":"), f.Message, out.faint("["+f.Rule+"]"))
		if f.Source != "" {
			out.line("%s %s", out.faint(fmt.Sprintf("%5d |", f.Line)), f.Source)
		}
		out.line("      %s %s", out.colour(green, "→"), f.Remedy)
	}
	// A commit that has nothing to do with these files gets two lines at most.
	if i := slices.IndexFunc(aside, func(f lint.Finding) bool { return f.Rule == "stale-state" }); i >= 0 {
		out.line("%s %s; %s %s", out.bold(aside[i].File+":"), aside[i].Message, aside[i].Remedy, out.faint("[stale-state]"))
		aside = slices.Delete(aside, i, i+1)
	}
	printCount(out, aside, "outside this commit")
	printCount(out, inherited, "from before this commit")
}

// printCount sums up, in one line, findings that do not stop the commit.
func printCount(out *printer, findings []lint.Finding, where string) {
	const named = 4 // rules, to stay near one line
	var rules []string
	for _, f := range findings {
		if !slices.Contains(rules, f.Rule) && len(rules) < named {
			rules = append(rules, f.Rule)
		}
	}
	if len(findings) > 0 {
		out.note("%s %s (%s); see `handoff lint`", display.Count(len(findings), "finding"), where, strings.Join(rules, ", "))
	}
}

// printAnnotations prints GitHub Actions workflow commands.
func printAnnotations(out *printer, findings []lint.Finding) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range findings {
		out.line("::%s file=%s,line=%d,col=%d,title=%s::%s",
			f.Severity, property.Replace(f.File), f.Line, f.Column, f.Rule, data.Replace(f.Message+"; "+f.Remedy))
	}
}
