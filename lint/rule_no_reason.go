package lint

import (
	"fmt"
	"strings"

	"handoff/handoff"
	"handoff/internal/phrase"
)

func noReason() rule {
	return rule{"no-reason", Warning, func(p *pass) {
		if !p.checksHandoff() {
			return
		}
		for _, s := range p.Doc.Sections() {
			if s.Kind != handoff.Decisions && s.Kind != handoff.DeadEnds {
				continue
			}
			for i, item := range s.Items {
				if !needsReason(item) || phrase.GivesReason(item.Text) || i+1 < len(s.Items) && phrase.OpensWithReason(s.Items[i+1].Text) {
					continue
				}
				noun := map[handoff.Kind]string{handoff.Decisions: "decision", handoff.DeadEnds: "dead end"}[s.Kind]
				p.report(p.inHandoff(item.Line), fmt.Sprintf("this %s does not say why", noun),
					"add \"because …\", so that the next session does not try it again")
				break
			}
		}
	}}
}

// needsReason is false for what cannot be reworded (a quote, git's record) and for a line that only leads into others.
func needsReason(item handoff.Item) bool {
	return !item.IsNone() && !item.IsCode() && item.Voice() != handoff.User && item.Voice() != handoff.Git &&
		!strings.HasSuffix(strings.TrimRight(item.Text, "*"), ":")
}
