package audit

import (
	"slices"

	"handoff/internal/phrase"
)

// original returns the rail, hold or deferral that a sentence restates.
func (r *round) original(c claim) (best sentence, found bool) {
	if !c.speaksOfRule() || len(c.Terms) == 0 {
		return best, false
	}
	least := nearlyAllTerms
	if c.claimsAuthority() || c.Abandons {
		least = someTerms
	}
	most := 0.0
	for _, s := range r.saidIndex.near(c.Terms) {
		if !s.own || s.Asks || !s.mayBind() {
			continue
		}
		terms := comparable(*s, c)
		cover, back := terms.Cover(c.Terms), c.Terms.Cover(append(slices.Clone(s.Terms), s.Literals...))
		unrelated := len(terms.Telling()) > 0 && terms.Telling().Common(c.Terms) == 0
		// A sentence that was not heard as a rule has to match both ways.
		isLoose := s.kind == "" && cover+back < 2*mostTerms
		if unrelated || isLoose || cover < least || back < least/2 {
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
