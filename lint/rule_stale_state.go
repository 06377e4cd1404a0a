package lint

import (
	"fmt"

	"handoff/handoff"
)

func staleState() rule {
	return rule{"stale-state", Warning, func(p *pass) {
		if !p.checksHandoff() {
			return
		}
		fresh, err := p.freshness()
		limits := p.project.Config.Stale
		if p.failed(err) || fresh.Behind <= limits.Commits {
			return
		}
		message := fmt.Sprintf("the state is %d commits behind", fresh.Behind)
		if days := p.now.Sub(fresh.Written).Hours() / 24; days > float64(limits.Days) {
			if !p.aside {
				p.rule.severity = Error
			}
			message += fmt.Sprintf(" and %d days old", int(days))
		}
		p.evidence = message // `add` rewrites the stamp's line, and leaves the state as old as it was
		p.report(p.inHandoff(stateLine(p.Doc)), message, "refresh it with `handoff new`, after a session or with notes")
	}}
}

func stateLine(doc *handoff.Document) int {
	if _, line := doc.Stamp(); line > 0 {
		return line
	}
	for _, s := range doc.Sections() {
		if s.Kind == handoff.State {
			return s.Line
		}
	}
	return 0
}
