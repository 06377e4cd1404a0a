package lint

import (
	"handoff/handoff"
)

func missingState() rule {
	r := missing("missing-state", Error, handoff.State)
	checkSection := r.run
	r.run = func(p *pass) {
		if p.Doc == nil && !p.staged {
			p.report(p.inHandoff(0), "there is no handoff", "write one with `handoff new`")
		}
		checkSection(p)
	}
	return r
}
