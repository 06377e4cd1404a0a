package rails

import (
	"slices"
	"time"

	"handoff/handoff"
	"handoff/internal/concept"
	"handoff/internal/phrase"
)

func (s Set) permits(call Call, p part, guard Guard, now time.Time) bool {
	return slices.ContainsFunc(s.Permissions, func(permission Permission) bool {
		inForce := permission.Confirmed && !permission.Expired(now)
		if !inForce || permission.On != p.on || permission.Pattern == "" {
			return false
		}
		if permission.Voice == handoff.User && !call.wordsAllow(permission.Text, p, guard) {
			return false
		}
		return call.matcher(permission.On, permission.Pattern, true)(p)
	})
}

// wordsAllow holds a typed permission to its words, which say more than its pattern:
// "you can push" does not answer "never push to main", and "this branch" is not another.
func (c Call) wordsAllow(typed string, p part, guard Guard) bool {
	terms := phrase.TermsOf(typed) // none if it cannot be read
	if len(terms) == 0 || guard.Target() != "" && !phrase.NamesBranch(typed, guard.Target()) {
		return false
	}
	push, isPush := p.command.Push()
	if !isPush || !terms.Has(concept.Branch) {
		return true
	}
	return !slices.ContainsFunc(push.Branches, func(branch string) bool {
		if branch != "main" && branch != "master" || phrase.NamesBranch(typed, branch) {
			return false
		}
		// Unnamed, it is meant only as the branch that is checked out, and never as a feature branch.
		return !c.isOn(branch, p) || phrase.NamesBranch(typed, "feature*")
	})
}
