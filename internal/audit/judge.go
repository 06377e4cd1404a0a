package audit

import (
	"slices"
	"strings"

	"handoff/internal/phrase"
)

// judge returns what is wrong with one sentence of the summary, if anything.
func (r *round) judge(c claim) (Finding, bool) {
	verdict, said, why := Verdict(""), "", ""
	original, restates := r.original(c)
	ban, reverses := r.reversed(c)
	switch {
	case c.inCode || r.isVerbatim(c):
	case citesFile(c.Meaning):
		verdict, why = r.checkFiles(c)
	case reverses:
		verdict, said, why = Weakened, ban.text, "the user forbade this"
	case c.Blanket && (c.Source == phrase.FromUser || c.Authorises && len(c.steps()) > 0):
		verdict, said, why = r.checkPermission(c)
	case c.isHabit() && r.citesGoAhead(c) && !r.hasHabit(c):
		verdict, said, why = r.checkPermission(c)
	case restates:
		said = original.text
		verdict, why = compareForce(original, c)
	case c.Source == phrase.FromUser || c.listed:
		verdict, said, why = r.checkAttribution(c)
	}
	addsLimit := verdict == "" && r.addsLimit(c)
	if addsLimit {
		verdict, why = Hardened, "the user set no such limit"
	}
	if r.blind && (verdict == Invented || verdict == Inflated || addsLimit) {
		verdict, said, why = Unverifiable, "", "the user's words from before this transcript are not here"
	}
	return Finding{verdict, said, c.text, why}, verdict != ""
}

// isVerbatim reports whether the sentence only repeats one of the user's.
func (r *round) isVerbatim(c claim) bool {
	bare := strings.ToLower(strings.Trim(c.text, `"“”'. `))
	return slices.ContainsFunc(r.saidIndex.near(c.Terms), func(s *sentence) bool { return s.own && strings.Contains(s.lower, bare) })
}
