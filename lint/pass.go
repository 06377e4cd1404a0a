package lint

import (
	"cmp"
	"slices"
	"strings"

	"handoff/internal/markdown"
	"handoff/internal/redact"
)

// pass is one rule's run over one subject.
type pass struct {
	*subject
	rule     rule
	findings []result
	err      error
	// evidence is what the next finding is about, where the text of its line would not tell it from another.
	evidence string
}

// result is a finding with its evidence, which may be a secret and so stays in this package.
type result struct {
	Finding
	evidence string
}

// place is where a finding is. Line 0 means the whole file.
type place struct {
	file         string
	line, column int
}

func (p *pass) inHandoff(line int) place { return place{file: p.Handoff.Name, line: line} }

// report adds a finding, unless its file is not being checked or has the rule disabled.
func (p *pass) report(at place, message, remedy string) {
	const most = 200 // past this, more of the same helps nobody, unless the next may be the new one
	file := p.source(at.file)
	if file == nil || slices.Contains(file.disabled, p.rule.id) || len(p.findings) >= most && !p.newOnly {
		return
	}
	f := Finding{
		Rule: p.rule.id, Severity: cmp.Or(Severity(p.project.Config.Rules[p.rule.id]), p.rule.severity),
		File: at.file, Line: max(at.line, 1), Column: max(at.column, 1),
		Message: redact.Printable(redact.Secrets(message)), Remedy: redact.Printable(remedy),
		Unstaged: p.staged && !slices.Contains(p.changed, at.file),
	}
	evidence := p.evidence
	if at.line > 0 {
		line := file.text.LineText(at.line)
		f.Source = markdown.Clip(redact.Printable(redact.Secrets(strings.Clone(line[:min(len(line), 4000)]))), 200)
		evidence = cmp.Or(evidence, strings.TrimSpace(line))
	}
	p.findings = append(p.findings, result{f, evidence})
}

// failed records an error that keeps the rule from running.
func (p *pass) failed(err error) bool {
	p.err = cmp.Or(p.err, err)
	return err != nil
}
