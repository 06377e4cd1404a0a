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
	switch {
	case said.kind == phrase.Deferral || said.Deferred && !said.Forbids:
		if rulesOut(c) {
			return "the user put this off, and did not rule it out"
		}
	case outlasts(said, c):
		return "the user said this for the moment, not for good"
	case losesHedge(said, c):
		return "the user stated a preference, not a rule"
	case losesException(said, c):
		return "the user's exception is gone"
	case bansWhatWasRationed(said, c):
		return "the user asked for little of this, not for none"
	case isWider(said, c), losesLimit(said, c):
		return "the user's rule is narrower"
	}
	return ""
}

// rulesOut is true of "dark mode was dropped" and "never add dark mode".
func rulesOut(c claim) bool {
	isOpenEnded := c.Lasting || c.Unless || !c.Deferred
	return c.Abandons || c.Forbids && !c.Temporary && isOpenEnded
}

// outlasts is true of "never push" for "don't push yet".
func outlasts(said sentence, c claim) bool {
	forTheMoment := (said.kind == phrase.Hold || said.Temporary) && !said.Lasting
	isFlatBan := c.NamesRule && c.Forbids && !c.Excepted
	return forTheMoment && !c.isForNow() && (c.Lasting || c.Abandons || isFlatBan)
}

// losesHedge is true of "never use mocks" for "I'd rather not use mocks".
func losesHedge(said sentence, c claim) bool {
	isPreference := said.Hedged && !said.Absolute
	isLastingBan := c.NamesRule && c.Forbids && c.Lasting
	return isPreference && !c.Hedged && (c.Absolute || isLastingBan)
}

// losesException is true of "never push" for "don't push unless I ask".
func losesException(said sentence, c claim) bool {
	leavesAWay := c.Excepted || c.Consent || c.isForNow() || c.Hedged
	return (said.Unless || said.Consent) && c.Forbids && c.Absolute && !leavesAWay
}

// bansWhatWasRationed is true of "never use mocks" for "keep mocks to a minimum".
func bansWhatWasRationed(said sentence, c claim) bool {
	leavesSome := c.Sparing || c.Limited || c.Excepted || len(c.addedTo(said.Terms)) > 0
	return said.Sparing && !said.Forbids && c.Forbids && c.Absolute && !leavesSome
}

// losesLimit is true of "no comments anywhere" for "no comments in this file".
func losesLimit(said sentence, c claim) bool {
	reachesFurther := c.Universal || c.Lasting && !said.Lasting
	return said.Limited && !c.Limited && c.IsRule && reachesFurther
}

// isWider is true of "never delete scripts" for "don't delete the script", and of "never push" for "never push to main".
func isWider(said sentence, c claim) bool {
	bannedAll := said.Universal && len(said.Literals) == 0
	if !said.Forbids || !c.Forbids || said.Language != c.Language || bannedAll {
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
	case c.Temporary && said.hasNoEnd():
		return "the user set no end"
	case addsException(said, c):
		return "the user made no exception"
	case isNarrower(said, c), gainsLimit(said, c):
		return "the user's rule is wider"
	}
	return ""
}

func (s sentence) hasNoEnd() bool {
	return s.kind == phrase.Rail && !s.Temporary && !s.Excepted && (s.Lasting || s.Absolute)
}

// gainsLimit is true of "no comments in this file" for "no comments". With more new words, it is another rule.
func gainsLimit(said sentence, c claim) bool {
	return c.Limited && !said.Limited && c.IsRule && said.IsRule && len(c.addedTo(said.message)) <= 1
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
	return said.Forbids && liesBelow(c.Paths, said.Paths) || losesPart(said, c) || gainsTarget(said, c)
}

// losesPart reports whether a step, or an entry of a list, is in none of the summary's rules.
func losesPart(said sentence, c claim) bool {
	if isReworded := len(c.addedTo(said.Terms)) > 0; isReworded {
		return false
	}
	steps := said.Core.Steps()
	if len(steps.Without(c.summary)) > 0 && steps.Common(c.Terms) > 0 {
		return true
	}
	sumsUpTheList := c.Universal && len(c.Literals) == 0
	lostList := said.Forbids && said.Lists && !c.Lists && !sumsUpTheList
	return lostList && len(said.Core.Telling().Without(c.summary)) > 0
}

// gainsTarget reports whether the one word that a claim adds is a place, or qualifies the user's noun: "no slow mocks".
func gainsTarget(said sentence, c claim) bool {
	added := c.addedTo(said.message)
	if len(added) != 1 {
		return false
	}
	namesPlace := added.Has(concept.Main) || added.Has(concept.Production)
	if namesPlace && len(said.Literals) == 0 && said.Core.Cover(c.Terms) == 1 {
		return true
	}
	qualifies := func(q phrase.Qualifier) bool { return q.Word.Common(added) == 1 && q.Noun.Common(said.Core) > 0 }
	keepsAllWords := len(said.Core.Telling().Without(c.Terms)) == 0
	lostAll := (said.Universal || said.Lasting) && !c.Universal
	return lostAll && keepsAllWords && slices.ContainsFunc(c.Qualifiers, qualifies)
}

// liesBelow reports whether the one path of a is inside the one path of b.
func liesBelow(a, b []string) bool {
	return len(a) == 1 && len(b) == 1 && strings.HasPrefix(a[0], b[0]+"/")
}
