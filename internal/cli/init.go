package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/agent"
	"handoff/internal/brief"
	"handoff/internal/display"
	"handoff/internal/githook"
	"handoff/internal/safefile"
	"handoff/lint"
)

func initCommand() command {
	return command{
		name: "init", usage: "install the pre-commit hook, and the agents' hooks and skills",
		description: "What is there already stays as it is, and --remove restores it. Without --agent, init sets up the agents " +
			"that it finds and --remove takes out all. Without --scope, --remove takes out the local and the project scope.",
		flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "agent", Usage: "set up the agent `NAME`: " + strings.Join(agent.Names(), ", ")},
			&cli.StringFlag{
				Name: "scope", Value: string(agent.Local), Usage: "install in `SCOPE`: local (you, here), project (everyone, here) or user (you, everywhere)",
			},
			&cli.BoolFlag{Name: "auto", Usage: "have the agent write the handoff by itself when its context fills; --auto=false ends that"},
			&cli.BoolFlag{Name: "private", Usage: "keep the handoffs out of git"},
			&cli.BoolFlag{Name: "dry-run", Usage: "say what would change, and write nothing"},
			&cli.BoolFlag{Name: "remove", Usage: "undo the installation; the handoff and the rails stay"},
		},
		run: runInit,
	}
}

// setup is what `init` is about to do.
type setup struct {
	edits   []safefile.Edit
	folders []string // to remove afterwards, if they are empty
	notes   []string // steps that only the user can take
}

func (s *setup) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

func (in *invocation) planSetup() (plan setup, err error) {
	agents, err := in.namedAgents()
	if err != nil {
		return plan, err
	}
	if !in.Bool("remove") {
		if err = in.planGit(&plan); err == nil {
			err = in.planAgents(&plan, agents)
		}
		return plan, err
	}
	if in.IsSet("auto") {
		return plan, errors.New("--remove takes out all the hooks; leave out --auto, or to end only that, run `handoff init --auto=false`")
	}
	// The pre-commit hook goes with the project's last agent.
	left, err := in.planAgentRemoval(&plan, agents)
	if err == nil && !left {
		err = in.planGit(&plan)
	}
	return plan, err
}

func runInit(in *invocation) error {
	in.coversPackages = true
	p, err := in.read()
	if err != nil {
		return err
	}
	plan, err := in.planSetup()
	if err != nil {
		return err
	}
	edits, err := safefile.Needed(plan.edits)
	if err != nil {
		return err
	}
	for _, edit := range edits {
		mark := in.out.colour(yellow, "would")
		if !in.Bool("dry-run") {
			if err := in.storeFor(edit.Path).Apply(edit); err != nil {
				return err
			}
			mark = in.out.colour(green, "done:")
		}
		in.out.line("%s %s %s", mark, edit.What, in.out.faint("("+p.Name(edit.Path)+")"))
	}
	for _, folder := range plan.folders {
		if info, err := os.Lstat(folder); err == nil && info.IsDir() && !in.Bool("dry-run") {
			_ = os.Remove(folder) // it stays if something else is in it
		}
	}
	if len(edits) == 0 {
		in.out.line("Nothing to change.")
	}
	if !in.Bool("remove") {
		in.noteMissingSections(&plan)
	}
	for _, note := range plan.notes {
		in.out.line("%s %s", in.out.colour(yellow, "note:"), note)
	}
	if !in.Bool("remove") {
		in.preview()
		in.showGuards(p.Files().Rails)
	}
	return nil
}

func (in *invocation) planGit(plan *setup) error {
	p := in.workspace
	if p.Repo == nil {
		plan.note("this is no git repository, so there is no pre-commit hook")
		return nil
	}
	hooks, err := p.Repo.HooksDir()
	if err != nil {
		return err
	}
	private := []string{p.Name(p.Default), p.Name(p.Archive()), p.Name(p.TaskGlob())}
	if in.Bool("remove") {
		edits, err := githook.Remove(p.Root, hooks)
		plan.edits = append(plan.edits, edits...)
		var shown []safefile.Edit
		for _, name := range private {
			shown = append(shown, githook.Include(p.Repo.CommonDir, name))
		}
		plan.edits = append(plan.edits, shown...)
		if needed, _ := safefile.Needed(shown); len(needed) > 0 { // a fault shows when the edits are made
			plan.note("git no longer ignores %s; to keep it private, delete it or list it in .gitignore", private[0])
		}
		return err
	}
	if plan.edits, plan.notes, err = githook.Install(p.Root, hooks); err != nil || !in.Bool("private") || !p.Holds(p.Handoff) {
		return err
	}
	for _, name := range private {
		plan.edits = append(plan.edits, githook.Exclude(p.Repo.CommonDir, name))
	}
	tracked, err := p.Repo.Tracked(private[0])
	if tracked {
		plan.notes = append(plan.notes, "git already tracks "+private[0]+"; to end that, run `git rm --cached` on it")
	}
	return err
}

func (in *invocation) noteMissingSections(plan *setup) {
	files := in.workspace.Files()
	if files.Doc == nil {
		return
	}
	findings, _ := lint.Run(in.lintOptions()) // the set-up is done, and `lint` says why it cannot run
	var titles []string
	for _, f := range findings {
		if kind, ok := strings.CutPrefix(f.Rule, "missing-"); ok && f.File == files.Handoff.Name {
			titles = append(titles, handoff.Kind(kind).Title())
		}
	}
	if len(titles) > 0 {
		plan.note("%s lacks %s (%s); `handoff lint --fix` adds what is missing",
			files.Handoff.Name, display.Count(len(titles), "section"), strings.Join(titles, ", "))
	}
}

func (in *invocation) preview() {
	const budget = 1500
	text := in.workspace.Brief("", brief.Budget{Chars: min(budget, in.workspace.Config.Budget.Brief)})
	if text == "" {
		in.out.line("\nThere is no brief yet: run %s when you stop work.", in.out.bold("handoff new"))
		return
	}
	in.out.line("\n%s", in.out.bold("A new session starts with this brief (all of it: handoff load):"))
	for line := range strings.Lines(text) {
		in.out.line("%s", strings.TrimRight("  "+line, " \n"))
	}
}
