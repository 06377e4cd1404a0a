package audit

import (
	"slices"
	"strings"

	"handoff/internal/phrase"
)

// compareForce says how a restatement differs from the user's rail, hold or deferral, if it does.
func compareForce(said sentence, c claim) (Verdict, string) {
	if why := hardening(said, c); why != "" {
		return Hardened, why
	}
	if why := weakening(said, c); why != "" {
		return Weakened, why
	}
	return "", ""
}

func hardening(said sentence, c claim) string {
	passing := c.Temporary || c.Deferred
	switch {
	case said.kind == phrase.Deferral || said.Deferred && !said.Forbids:
		if c.Abandons || c.Forbids && !c.Temporary && (c.Lasting || c.Unless || !c.Deferred) {
			return "the user put this off, and did not rule it out"
		}
	case (said.kind == phrase.Hold || said.Temporary) && !said.Lasting && !passing && (c.Lasting || c.Abandons || c.NamesRule && c.Forbids && !c.Excepted):
		return "the user said this for the moment, not for good"
	case said.Hedged && !c.Hedged && !said.Absolute && (c.Absolute || c.NamesRule && c.Forbids && c.Lasting):
		return "the user stated a preference, not a rule"
	case (said.Unless || said.Consent) && c.Forbids && !c.Excepted && !c.Consent && !passing && !c.Hedged && c.Absolute:
		return "the user's exception is gone"
	case isWider(said, c), said.Limited && !c.Limited && (c.Universal || c.Lasting && !said.Lasting) && c.IsRule:
		return "the user's rule is narrower"
	}
	return ""
}

// isWider is true of "never delete scripts" for "don't delete the script", and of "never push" for "never push to main".
func isWider(said sentence, c claim) bool {
	if !said.Forbids || !c.Forbids || said.Language != c.Language || said.Universal && len(said.Literals) == 0 {
		return false
	}
	if liesBelow(said.Paths, c.Paths) {
		return true
	}
	lost := said.Core.Telling().Without(c.Terms)
	if said.Particular.Common(c.General) > 0 && (len(lost) > 0 || len(said.Core.Telling().Without(said.Particular).Without(phrase.Terms{"=delete"})) == 0) && said.Particular.Common(c.Particular) == 0 && (c.Lasting || c.Universal) {
		return true
	}
	mayBeReworded := len(c.Terms.Telling().Without(said.Terms)) > 0
	return len(lost) > len(lost.Steps()) && !mayBeReworded && (lost.Common(said.Literals) == len(lost) && len(c.Literals) == 0 || c.Universal && len(c.General) > 0 && (c.Lasting || c.Absolute))
}

func weakening(said sentence, c claim) string {
	binding := said.kind == phrase.Rail || said.kind == phrase.Hold || said.kind == "" && (said.Absolute || said.Commands)
	switch {
	case !binding || said.Hedged:
	case c.Hedged && (!c.Prefers || said.Forbids && said.Absolute && !c.Absolute):
		return "the user set a rule, not a preference"
	case c.Temporary && !said.Temporary && !said.Excepted && said.kind == phrase.Rail && (said.Lasting || said.Absolute):
		return "the user set no end"
	case said.Forbids && c.Forbids && (c.Unless || c.Consent) && !said.Excepted && !said.Consent && !said.Temporary && said.kind == phrase.Rail, said.Absolute && !said.Excepted && c.Consent && !c.Forbids && said.Forbids:
		return "the user made no exception"
	case isNarrower(said, c), c.Limited && !said.Limited && c.IsRule && said.IsRule && len(c.Terms.Telling().Without(said.message)) <= 1:
		return "the user's rule is wider"
	}
	return ""
}

// isNarrower is true of "never push" for "never commit or push", and of "never push to main" for "never push".
func isNarrower(said sentence, c claim) bool {
	if said.Language != c.Language || !c.IsRule || !said.IsRule {
		return false
	}
	lostStep := len(said.Core.Steps().Without(c.summary)) > 0 && said.Core.Steps().Common(c.Terms) > 0 && len(c.Terms.Telling().Without(said.Terms)) == 0
	lostEntry := said.Forbids && said.Lists && !c.Lists && (!c.Universal || len(c.Literals) > 0) && len(said.Core.Telling().Without(c.summary)) > 0 && len(c.Terms.Without(said.Terms).Telling()) == 0
	added := c.Terms.Telling().Without(said.message)
	newTarget := len(said.Literals) == 0 && said.Core.Cover(c.Terms) == 1 && len(added) == 1 && (added.Has("=main") || added.Has("=production"))
	qualified := slices.ContainsFunc(c.Qualifiers, func(q phrase.Qualifier) bool {
		return len(added) == 1 && q.Word.Common(added) == 1 && q.Noun.Common(said.Core) > 0 && len(said.Core.Telling().Without(c.Terms)) == 0
	})
	return liesBelow(c.Paths, said.Paths) && said.Forbids || lostStep || lostEntry || newTarget || qualified && (said.Universal || said.Lasting) && !c.Universal
}

// liesBelow reports whether the one path of a is inside the one path of b.
func liesBelow(a, b []string) bool {
	return len(a) == 1 && len(b) == 1 && strings.HasPrefix(a[0], b[0]+"/")
}
