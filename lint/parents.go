package lint

import (
	"bytes"
	"slices"

	"handoff/internal/markdown"
	"handoff/internal/project"
)

// fault is what makes two findings, in two versions of a file, the same one.
type fault struct {
	rule, file, evidence string
	severity             Severity
}

func (r result) fault() fault { return fault{r.Rule, r.File, r.evidence, r.Severity} }

// markMerged sets aside the findings in files that a merge takes unchanged from another side.
func markMerged(p *project.Project, results []result) error {
	for _, side := range p.Repo.MergeHeads() {
		taken := map[string]bool{}
		for i, r := range results {
			if _, known := taken[r.File]; !known && !r.Unstaged {
				ours, _, err := p.Repo.ReadStaged(r.File, markdown.MaxSize)
				if err != nil {
					return err
				}
				theirs, ok, err := p.Repo.ReadAt(side, r.File, markdown.MaxSize)
				if err != nil {
					return err
				}
				taken[r.File] = ok && ours.Size == theirs.Size && bytes.Equal(ours.Data, theirs.Data)
			}
			results[i].Unstaged = r.Unstaged || taken[r.File]
		}
	}
	return nil
}

// markInherited marks the findings that would fail the commit, but that one of its parents had.
// It reads no parent unless there is such a finding left.
func markInherited(p *project.Project, opts Options, results []result) {
	matters := func(r result) bool { return !r.Unstaged && (r.Severity == Error || opts.Strict) }
	for _, parent := range append([]string{"HEAD"}, p.Repo.MergeHeads()...) {
		if !slices.ContainsFunc(results, func(r result) bool { return matters(r) && !r.Inherited }) {
			return
		}
		// Faults are counted, so that one more of a kind is new.
		had := faultsAt(p, opts, parent)
		for i, r := range results {
			if matters(r) && had[r.fault()] > 0 {
				had[r.fault()]--
				results[i].Inherited = true
			}
		}
	}
}

// faultsAt counts the faults of a commit. One that is unborn or cannot be checked excuses nothing.
func faultsAt(p *project.Project, opts Options, rev string) map[fault]int {
	view := p.Commit(rev)
	if len(opts.Files) > 0 {
		opts.Files = slices.DeleteFunc(slices.Clone(opts.Files), func(name string) bool {
			_, err := view.Named(name)
			return err != nil
		})
	}
	subjects, err := loadView(p, opts, view, nil)
	if err != nil {
		return nil
	}
	results, _ := check(subjects)
	counts := map[fault]int{}
	for _, r := range results {
		counts[r.fault()]++
	}
	return counts
}
