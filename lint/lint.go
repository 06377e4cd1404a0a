// Package lint checks a project's handoff and instruction files.
package lint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"handoff/internal/agents"
	"handoff/internal/config"
	"handoff/internal/project"
)

// Severity is how much a finding matters.
type Severity string

// The severities. Only errors fail a check, unless it is strict.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is one problem.
type Finding struct {
	Rule     string
	Severity Severity
	File     string // from the project's root
	Line     int    // from 1
	Column   int    // from 1, in characters
	Message  string
	Remedy   string
	Source   string // the line, with any secret redacted; empty if the finding is about the whole file
	// Unstaged is set, when staged files are checked, on a finding in a file that the commit leaves alone,
	// or that a merge takes unchanged from another side.
	Unstaged bool
	// Inherited is set, with [Options.NewOnly], on an error that a parent commit had.
	Inherited bool
}

// Options says what to check.
type Options struct {
	Dir     string   // any folder of the project; "" is the working directory
	Handoff string   // the handoff, if it is not where it would be found
	Task    string   // the name of the current task, if it is not the default one or the calling agent's
	Files   []string // check only these
	Staged  bool     // read what is being committed
	NewOnly bool     // with Staged, mark the errors that a parent commit had
	Strict  bool     // with NewOnly, mark such warnings too

	Now    time.Time           // the zero time is the present
	Getenv func(string) string // nil is the process's environment
}

type rule struct {
	id       string
	severity Severity
	run      func(*pass)
}

func allRules() []rule {
	return []rule{
		missingState(), missingNext(), missingRails(), missingPermissions(), missingDeadEnds(),
		staleState(), wrongBranch(), unknownCommit(), deadPath(), deadScript(),
		unsourcedPermission(), unscopedPermission(), expiredPermission(), railRemoved(), railConflict(),
		noReason(), secret(), conflictMarker(), badGuard(), brokenImport(), notLoaded(), notUTF8(), placeholder(), tooLong(),
	}
}

// Run returns the findings in the order of files and lines. An error means that the check could not run.
func Run(opts Options) ([]Finding, error) {
	if opts.NewOnly && !opts.Staged {
		return nil, errors.New("--new-only compares a commit with its parents; add --staged")
	}
	p, err := open(opts)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	subjects, err := load(p, opts)
	if err != nil {
		return nil, err
	}
	results, err := check(subjects)
	if err == nil && opts.Staged {
		err = markMerged(p, results)
	}
	if err != nil {
		return nil, err
	}
	if opts.NewOnly {
		markInherited(p, opts, results)
	}
	var findings []Finding
	for _, r := range results {
		findings = append(findings, r.Finding)
	}
	return findings, nil
}

func check(subjects []*subject) ([]result, error) {
	var findings []result
	for _, s := range subjects {
		for _, r := range allRules() {
			if s.project.Config.Rules[r.id] == "off" || s.onlyRule != "" && s.onlyRule != r.id {
				continue
			}
			run := pass{subject: s, rule: r}
			if r.run(&run); run.err != nil {
				return nil, run.err
			}
			findings = append(findings, run.findings...)
		}
	}
	slices.SortStableFunc(findings, func(a, b result) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return slices.Compact(findings), nil
}

func open(opts Options) (*project.Project, error) {
	getenv := opts.Getenv
	if getenv == nil {
		getenv = os.Getenv
	}
	pick := project.Pick{File: opts.Handoff}
	if opts.Task != "" {
		pick.Task = &opts.Task
	}
	p, err := project.Open(cmp.Or(opts.Dir, "."), pick, agents.NewEnv(getenv))
	if err != nil {
		return nil, err
	}
	p.Store.By = "lint --fix"
	var ids []string
	for _, r := range allRules() {
		ids = append(ids, r.id)
	}
	for _, id := range slices.Sorted(maps.Keys(p.Config.Rules)) {
		if slices.Contains(ids, id) {
			continue
		}
		if near := config.Suggest(id, ids); near != "" {
			return nil, fmt.Errorf("%s: there is no rule %q; did you mean %q?", project.ConfigName, id, near)
		}
		return nil, fmt.Errorf("%s: there is no rule %q; use one of %v", project.ConfigName, id, ids)
	}
	return p, nil
}
