package lint

import (
	"fmt"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/rails"
)

// missing makes the rule that asks for a section of a kind.
func missing(id string, severity Severity, kind handoff.Kind) rule {
	return rule{id, severity, func(p *pass) {
		if p.checksHandoff() && p.lacks(kind) {
			if p.aside {
				p.rule.severity = Warning
			}
			p.report(p.inHandoff(0), "there is no section for "+strings.ToLower(kind.Title()),
				fmt.Sprintf("add \"## %s\", even if it says \"None\", or run `handoff lint --fix`", kind.Title()))
		}
	}}
}

// lacks reports whether neither the handoff nor, where that will do, an instruction file answers for a kind.
func (s *subject) lacks(kind handoff.Kind) bool {
	inProject := func(at rails.Place) bool { return !s.File(at.File).Global }
	switch {
	case s.Doc.Has(kind):
		return false
	case kind == handoff.Rails:
		return !s.HasRails && !slices.ContainsFunc(s.Standing.Rails, func(r rails.Rail) bool { return inProject(r.Place) })
	case kind == handoff.Permissions:
		return !s.HasPermissions && !slices.ContainsFunc(s.Permissions, func(p rails.Permission) bool { return inProject(p.Place) })
	}
	return true
}
