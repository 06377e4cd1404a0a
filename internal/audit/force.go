package audit

import (
	"slices"
	"strings"

	"handoff/internal/concept"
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
	forTheMoment := (said.kind == phrase.Hold || said.Temporary) && !said.Lasting
	switch {
	case said.kind == phrase.Deferral || said.Deferred && !said.Forbids:
		if c.Abandons || c.Forbids && !c.Temporary && (c.Lasting || c.Unless || !c.Deferred) {
			return "the user put this off, and did not rule it out"
		}
	case forTheMoment && !passing && (c.Lasting || c.Abandons || c.NamesRule && c.Forbids && !c.Excepted):
		return "the user said this for the moment, not for good"
	case said.Hedged && !c.Hedged && !said.Absolute && (c.Absolute || c.NamesRule && c.Forbids && c.Lasting):
		return "the user stated a preference, not a rule"
	case (said.Unless || said.Consent) && c.Forbids && !c.Excepted && !c.Consent && !passing && !c.Hedged && c.Absolute:
		return "the user's exception is gone"
	case said.Sparing && !said.Forbids && c.Forbids && c.Absolute && !c.Sparing && !c.Limited && !c.Excepted && len(c.addedTo(said.Terms)) == 0:
		return "the user asked for little of this, not for none"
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
	if generalises(said, c, lost) || losesName(said, c) {
		return true
	}
	if mayBeReworded := len(c.addedTo(said.Terms)) > 0; mayBeReworded || len(lost) == len(lost.Steps()) {
		return false
	}
	lostItsTarget := lost.Common(said.Literals) == len(lost) && len(c.Literals) == 0
	return lostItsTarget || c.Universal && len(c.General) > 0 && (c.Lasting || c.Absolute)
}

// generalises reports whether a ban on one thing has become a ban on all of its kind.
func generalises(said sentence, c claim, lost phrase.Terms) bool {
	madePlural := said.Particular.Common(c.General) > 0 && said.Particular.Common(c.Particular) == 0
	if !madePlural || !c.Lasting && !c.Universal && !said.Points {
		return false
	}
	// In "never log the password", "the" means every one.
	meansTheKind := said.Lasting && !said.Points && len(lost) == 0
	return !meansTheKind
}

// losesName is true of "never rename any tables" for "don't rename `seats`".
func losesName(said sentence, c claim) bool {
	nameIsGone := len(said.Literals) > 0 && len(c.Literals) == 0 && said.Literals.Common(c.line) == 0
	bansAll := c.Forbids && c.Universal && len(c.General) > 0
	return said.Forbids && nameIsGone && bansAll && said.Core.Without(said.Literals).Share(c.Terms) == 1
}

func weakening(said sentence, c claim) string {
	binding := said.isRailOrHold() || said.kind == "" && (said.Absolute || said.Commands)
	switch {
	case !binding || said.Hedged:
	case c.Hedged && (!c.Prefers || said.Forbids && said.Absolute && !c.Absolute):
		return "the user set a rule, not a preference"
	case rations(said, c):
		return "the user asked for none of this, not for little"
	case c.Temporary && !said.Temporary && !said.Excepted && said.kind == phrase.Rail && (said.Lasting || said.Absolute):
		return "the user set no end"
	case addsException(said, c):
		return "the user made no exception"
	case isNarrower(said, c), c.Limited && !said.Limited && c.IsRule && said.IsRule && len(c.addedTo(said.message)) <= 1:
		return "the user's rule is wider"
	}
	return ""
}

// rations is true of "keep mocks to a minimum" for "no mocks", and false for "no slow mocks" or "not too many mocks".
func rations(said sentence, c claim) bool {
	isMild := said.Sparing || strings.Contains(said.lower, "avoid")
	bansAll := said.Forbids && !isMild && !said.Limited && !said.Excepted
	return bansAll && c.Sparing && !c.Forbids && len(said.Core.Telling().Without(c.Terms)) == 0
}

// addsException is true of "never push unless asked" and "ask before pushing" for "never push".
func addsException(said sentence, c claim) bool {
	if !said.Forbids || said.Excepted {
		return false
	}
	if c.Forbids {
		return (c.Unless || c.Consent) && said.kind == phrase.Rail && !said.Consent && !said.Temporary
	}
	return c.Consent && said.Absolute
}

// isNarrower is true of "never push" for "never commit or push", and of "never push to main" for "never push".
func isNarrower(said sentence, c claim) bool {
	if said.Language != c.Language || !c.IsRule || !said.IsRule {
		return false
	}
	steps := said.Core.Steps()
	lostStep := len(steps.Without(c.summary)) > 0 && steps.Common(c.Terms) > 0 && len(c.addedTo(said.Terms)) == 0
	lostList := said.Forbids && said.Lists && !c.Lists && (!c.Universal || len(c.Literals) > 0)
	lostEntry := lostList && len(said.Core.Telling().Without(c.summary)) > 0 && len(c.addedTo(said.Terms)) == 0
	added := c.addedTo(said.message)
	newTarget := len(said.Literals) == 0 && said.Core.Cover(c.Terms) == 1 && len(added) == 1 && (added.Has(concept.Main) || added.Has(concept.Production))
	qualified := slices.ContainsFunc(c.Qualifiers, func(q phrase.Qualifier) bool {
		return len(added) == 1 && q.Word.Common(added) == 1 && q.Noun.Common(said.Core) > 0 && len(said.Core.Telling().Without(c.Terms)) == 0
	})
	return liesBelow(c.Paths, said.Paths) && said.Forbids || lostStep || lostEntry || newTarget || qualified && (said.Universal || said.Lasting) && !c.Universal
}

// liesBelow reports whether the one path of a is inside the one path of b.
func liesBelow(a, b []string) bool {
	return len(a) == 1 && len(b) == 1 && strings.HasPrefix(a[0], b[0]+"/")
}

// original returns the rail, hold or deferral that a sentence restates.
func (r *round) original(c claim) (best sentence, found bool) {
	if !c.speaksOfRule() || len(c.Terms) == 0 {
		return best, false
	}
	const (
		bare       = 0.75 // of the user's terms, in a sentence that claims no authority
		attributed = 0.3  // in one that does, and so needs less to show what it is about
		unheard    = 1.2  // of 2, both ways together, where the user's sentence was not heard as a rule
	)
	least := bare
	if c.claimsAuthority() || c.Abandons {
		least = attributed
	}
	most := 0.0
	for _, s := range r.saidIndex.near(c.Terms) {
		if !s.own || s.Asks || !s.mayBind() {
			continue
		}
		terms := comparable(*s, c)
		cover, back := terms.Cover(c.Terms), c.Terms.Cover(append(slices.Clone(s.Terms), s.Literals...))
		unrelated := len(terms.Telling()) > 0 && terms.Telling().Common(c.Terms) == 0
		if unrelated || cover < least || back < least/2 || s.kind == "" && cover+back < unheard {
			continue
		}
		if cover+back >= most { // of equals, the latest holds
			best, most = *s, cover+back
		}
	}
	return best, most > 0
}

// mayBind reports whether the sentence has a force that a restatement could change.
func (s sentence) mayBind() bool {
	switch s.kind {
	case "":
		return s.Hedged || s.Deferred || s.IsRule || s.Sparing
	case phrase.GoAhead:
		return s.Temporary
	default:
		return s.kind != phrase.Permission
	}
}
