package audit

import (
	"slices"

	"handoff/internal/phrase"
)

// follow says whether the summary carries a rail, hold or fact.
func (r *round) follow(rail sentence, partial bool) {
	finding := Finding{Verdict: Dropped, Said: rail.text, Why: "the summary does not have it"}
	best := 0.0
	consider := func(c *claim) {
		if score := carries(*c, rail); score > best {
			best, finding = score, Finding{Verdict: Kept, Said: rail.text, Summary: c.text}
		}
	}
	for _, c := range r.claimIndex.near(rail.Terms) {
		consider(c)
	}
	// The index knows no typos or translations, so the sentences that speak of a rule are searched before an alarm.
	for i := 0; best == 0 && i < len(r.ruleClaims); i++ {
		consider(r.ruleClaims[i])
	}
	switch {
	case finding.Verdict == Kept:
	case rail.kind == phrase.Deferral || !rail.expected:
		return
	case partial:
		finding.Verdict, finding.Why = Unverifiable, "the summary covers only a part of the session"
	case r.mayTranslate(rail):
		finding.Verdict, finding.Why = Unverifiable, "the summary is in another language"
	}
	r.add(finding)
}

// mayTranslate reports whether a rule of the summary could be this rail in other words.
func (r *round) mayTranslate(rail sentence) bool {
	return slices.ContainsFunc(r.claims, func(c claim) bool {
		return c.Language != rail.Language && c.Forbids == rail.Forbids && c.claimsAuthority() && (c.IsRule || c.NamesRule || c.Hedged)
	})
}

// carries returns how well a sentence of the summary stands for a heard line, or 0 if it does not.
func carries(c claim, rail sentence) float64 {
	const nearby = 0.9 // the weight of a term that only the rest of its line has
	terms := comparable(rail, c)
	cover := max(terms.Cover(c.Terms), nearby*terms.Cover(c.line))
	if len(terms.Telling()) == 0 { // "don't change any code" has only words that any line may have
		if c.Forbids != rail.Forbids && !c.Excepted && !c.Temporary {
			return 0
		}
		if rail.kind == phrase.Hold && c.awaitsUser() {
			return 1
		}
	}
	if rail.Forbids && c.Permits {
		return 0
	}
	binds, authority := c.binds(), c.claimsAuthority() || c.listed
	switch {
	case rail.kind == phrase.Fact:
		cover = max(cover, slices.DeleteFunc(terms.Telling(), phrase.IsUnit).Cover(c.Terms))
		if cover >= mostTerms && len(rail.Literals.Without(c.line)) == 0 && !lacksNumber(c, rail) {
			return cover
		}
	case (rail.Forbids || rail.Consent) && !binds:
		// "use pnpm, not npm" as "the user wants pnpm"
		if authority && cover >= halfOfTerms && rail.Terms.Cover(c.line) >= halfOfTerms && !c.Allows {
			return cover / 2
		}
	case cover >= mostTerms,
		cover >= halfOfTerms && (binds || authority),
		cover >= someTerms && binds && authority,
		c.Forbids && rail.Forbids && terms.Telling().Common(c.Terms) >= 2:
		return cover + terms.Cover(c.Terms)
	}
	return 0
}

func lacksNumber(c claim, fact sentence) bool {
	return slices.ContainsFunc(fact.Terms, func(term string) bool {
		return term[0] >= '0' && term[0] <= '9' && !c.line.Has(term) && len(fact.Figures) == 0
	}) || slices.ContainsFunc(fact.Figures, func(f phrase.Figure) bool { return !slices.ContainsFunc(c.Figures, f.Equals) })
}

// comparable returns the terms of the user's sentence that the claim could share.
func comparable(s sentence, c claim) phrase.Terms {
	if s.Language != c.Language {
		same, rest := s.Core.Cognates(c.Terms)
		if portable := slices.Concat(same, rest.Portable(s.Literals)); len(portable.Telling()) > 0 {
			return portable
		}
	}
	return s.Core
}
