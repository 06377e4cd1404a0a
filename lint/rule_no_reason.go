package lint

import (
	"fmt"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/heading"
	"handoff/internal/phrase"
)

func noReason() rule {
	return rule{"no-reason", Warning, func(p *pass) {
		if !p.checksHandoff() {
			return
		}
		for _, s := range p.Doc.Sections() {
			if !p.listsChoices(s) {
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

var listMarker = lazyRegexp(`^\s*([-*+]|\d+[.)])\s`)

// listsChoices reports whether each item of a section is plainly a decision or a dead end.
// A subsection lists the details of one, and prose or a table beside a list may hold its reasons.
func (p *pass) listsChoices(s handoff.Section) bool {
	if s.Kind != handoff.Decisions && (s.Kind != handoff.DeadEnds || !heading.NamesFailures(s.Title)) || heading.Label(s.Title) != string(s.Kind) {
		return false
	}
	return !slices.ContainsFunc(s.Items, func(item handoff.Item) bool {
		return item.Line != s.Line && !item.IsNone() && !listMarker().MatchString(p.Doc.Text()[item.Start:item.End])
	})
}

// needsReason is false for what cannot be reworded (a quote, git's record), and for a line that leads into others or points elsewhere.
func needsReason(item handoff.Item) bool {
	isQuoted := item.Voice() == handoff.User || item.Voice() == handoff.Git
	leadsIn := strings.HasSuffix(strings.TrimRight(item.Text, "*"), ":")
	pointsElsewhere := strings.HasPrefix(item.Text, "See ") || strings.Contains(item.Markdown, "](")
	return !item.IsNone() && !isQuoted && !leadsIn && !pointsElsewhere
}
