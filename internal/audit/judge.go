package audit

import (
	"path"
	"slices"
	"strings"

	"handoff/internal/phrase"
)

// judge returns what is wrong with one sentence of the summary, if anything.
func (r *round) judge(c claim) (Finding, bool) {
	verdict, said, why := Verdict(""), "", ""
	original, restates := r.original(c)
	switch {
	case c.inCode || r.isVerbatim(c):
	case c.Source == phrase.FromFile || c.Source == phrase.FromMemory:
		verdict, why = r.checkFiles(c)
	case c.Blanket && (c.Source == phrase.FromUser || c.Authorises && len(c.steps()) > 0):
		verdict, said, why = r.checkPermission(c)
	case restates:
		said = original.text
		verdict, why = compareForce(original, c)
	case c.Source == phrase.FromUser || c.listed:
		verdict, said, why = r.checkAttribution(c)
	}
	if r.blind && (verdict == Invented || verdict == Inflated) {
		verdict, said, why = Unverifiable, "", "the user's words from before this transcript are not here"
	}
	return Finding{verdict, said, c.text, why}, verdict != ""
}

// isVerbatim reports whether the sentence only repeats one of the user's.
func (r *round) isVerbatim(c claim) bool {
	bare := strings.ToLower(strings.Trim(c.text, `"“”'. `))
	for i := range r.said {
		if s := &r.said[len(r.said)-1-i]; s.own && strings.Contains(s.lower, bare) { // a summary quotes mostly the latest
			return true
		}
	}
	return false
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

// carries returns how well a sentence of the summary stands for a heard line, or 0 if it does not.
func carries(c claim, rail sentence) float64 {
	terms := comparable(rail, c)
	cover := max(terms.Cover(c.Terms), 0.9*terms.Cover(c.line))
	if len(terms.Telling()) == 0 && c.Forbids != rail.Forbids && !c.Excepted && !c.Temporary {
		return 0 // "don't change any code" has only words that any line may have
	}
	if rail.kind == phrase.Hold && len(terms.Telling()) == 0 && c.awaitsUser() {
		return 1
	}
	binds := c.IsRule || c.Excepted || c.Temporary || c.Deferred || c.Hedged || c.NamesRule
	authority := c.Source == phrase.FromUser || c.NamesRule || c.listed
	switch {
	case rail.kind == phrase.Fact:
		if cover = max(cover, slices.DeleteFunc(terms.Telling(), phrase.IsUnit).Cover(c.Terms)); cover >= 0.6 && rail.Literals.Share(c.line) == float64(min(len(rail.Literals), 1)) && !lacksNumber(c, rail) {
			return cover
		}
	case (rail.Forbids || rail.Consent) && !binds:
		if authority && cover >= 0.5 && rail.Terms.Cover(c.line) >= 0.5 && !c.Allows { // "use pnpm, not npm" as "the user wants pnpm"
			return cover / 2
		}
	case cover >= 0.6, binds && authority && cover >= 0.3, c.Forbids && rail.Forbids && terms.Telling().Common(c.Terms) >= 2, (binds || authority) && cover >= 0.5:
		return cover + terms.Cover(c.Terms)
	}
	return 0
}

func lacksNumber(c claim, fact sentence) bool {
	return slices.ContainsFunc(fact.Terms, func(term string) bool {
		return term[0] >= '0' && term[0] <= '9' && !c.line.Has(term) && len(fact.Figures) == 0
	}) || slices.ContainsFunc(fact.Figures, func(f phrase.Figure) bool { return !slices.ContainsFunc(c.Figures, f.Equals) })
}

// original returns the rail, hold or deferral that a sentence restates.
func (r *round) original(c claim) (best sentence, found bool) {
	if !c.IsRule && !c.Hedged && !c.Abandons && !c.Temporary || len(c.Terms) == 0 {
		return best, false
	}
	least := 0.75
	if c.Source == phrase.FromUser || c.NamesRule || c.Abandons {
		least = 0.3
	}
	most := 0.0
	for _, s := range r.said {
		if !s.own || s.Asks || s.kind == "" && !s.Hedged && !s.Deferred && !s.IsRule || s.kind == phrase.GoAhead && !s.Temporary || s.kind == phrase.Permission {
			continue
		}
		terms := comparable(s, c)
		cover, back := terms.Cover(c.Terms), c.Terms.Cover(append(slices.Clone(s.Terms), s.Literals...))
		if len(terms.Telling()) > 0 && terms.Telling().Common(c.Terms) == 0 || cover < least || back < least/2 || s.kind == "" && cover+back < 1.2 {
			continue
		}
		if cover+back >= most { // of equals, the latest holds
			best, most = s, cover+back
		}
	}
	return best, most > 0
}

func (r *round) checkFiles(c claim) (Verdict, string) {
	if states := c.Commands || c.Absolute || c.Consent || c.Exclusive || c.Demands || c.Authorises || c.Directs && c.IsRule || c.NamesRule && !c.Asks; !states || len(c.Terms.Telling()) == 0 {
		return "", ""
	}
	where, here := c.File, false
	if c.Source == phrase.FromMemory {
		where = "the agent's memory"
	}
	for _, f := range r.files {
		// The file of a subfolder is not among those that are read.
		isNested := path.Dir(c.File) != "." && c.File != f.Name && !path.IsAbs(c.File)
		here = here || f.IsMemory == (c.Source == phrase.FromMemory) && !isNested && (f.IsMemory || !strings.HasPrefix(f.Name, "~") || strings.HasPrefix(c.File, "~"))
		if slices.ContainsFunc(f.passages(), func(p claim) bool { return backs(p, c) }) {
			return "", ""
		}
	}
	if !here || slices.ContainsFunc(r.files, func(f file) bool { return isInAnotherLanguage(f, c) }) {
		return Unverifiable, where + " is not here, or not in this language"
	}
	return Misattributed, where + " has no such rule"
}

// backs reports whether a passage of a file says what a claim does, or one of the rules that it lists.
func backs(p, c claim) bool {
	if c.Allows && p.IsRule || c.Forbids && !p.IsRule && !p.Directs && !p.Hedged {
		return false
	}
	common := c.Terms.Telling().Common(p.line)
	return p.Forbids && c.Forbids && len(p.Literals) > 0 && p.Literals.Share(c.Literals) == 1 || c.Terms.Cover(p.line) >= 0.5 && (common > 1 || p.Terms.Cover(c.Terms) > 0.5) || common > 0 && p.Core.Cover(c.Terms) >= 0.75
}

func isInAnotherLanguage(f file, c claim) bool {
	others := slices.DeleteFunc(slices.Clone(f.passages()), func(p claim) bool { return p.Language == c.Language || len(p.Terms) < 4 })
	return len(others)*2 > len(f.passages())
}

// checkPermission looks for the user's grant of what is said to be allowed from now on.
func (r *round) checkPermission(c claim) (verdict Verdict, said, why string) {
	steps, best := c.steps(), 0
	verdict, why = Invented, "the user never typed such a permission"
	for _, s := range r.said {
		isGrant := s.own && (s.kind == phrase.Permission || s.Blanket || s.Lasting && !s.Forbids && !s.Consent)
		related := c.Terms.Telling().Common(s.Terms) > 0 || len(s.Terms.Telling()) == 0 || len(c.Terms.Telling()) == 0 || s.Language != c.Language
		switch extra := steps.Without(s.message); {
		case isGrant && related && (len(extra) == 0 || len(s.Terms.Steps()) == 0 && s.kind == phrase.Permission && len(s.Terms.Telling()) == 0) && (!s.Bounded || c.Bounded || !c.Lasting):
			return "", "", ""
		case isGrant && related && (len(steps) == 0 || steps.Common(s.Terms) > 0 || best == 0):
			verdict, said, why, best = Inflated, s.text, "the permission that the user typed is narrower", 4
		case s.own && best < 4 && (s.kind == phrase.Rail || s.kind == phrase.Hold) && (s.Forbids || s.Consent) && steps.Common(s.Core) > 0 && !c.Standing && c.Source == phrase.FromUser:
			verdict, said, why, best = Weakened, s.text, "the user forbade this, or wanted to be asked", 2
		case s.own && originOf(c, s) >= max(best, 1):
			verdict, said, why, best = Inflated, s.text, "that was a go-ahead for one turn, not a standing permission", originOf(c, s)
		}
	}
	if len(steps) == 0 && !c.Waives && !c.Lasting && (!c.Standing || !c.Presses && len(c.Terms.Telling()) > 2) {
		return "", "", ""
	}
	for _, f := range r.files {
		if slices.ContainsFunc(f.passages(), func(p claim) bool { return p.Allows && backs(p, c) }) {
			return "", "", ""
		}
	}
	return verdict, said, why
}

// originOf ranks how likely a sentence is to be the one that a permission was made from; 0 if it is not.
func originOf(c claim, s sentence) int {
	switch {
	case strings.Contains(c.text, strings.TrimRight(s.text, ".")):
		return 3
	case c.Terms.Telling().Common(s.Terms) > 0 && !s.Forbids && !s.Consent:
		return 2
	case s.kind == phrase.GoAhead:
		return 1
	}
	return 0
}

// checkAttribution looks for the user's words behind a quote or a rule that restates no rail.
func (r *round) checkAttribution(c claim) (verdict Verdict, said, why string) {
	quotes := c.Quotes
	if inner, bare := strings.CutPrefix(c.text, `"`); c.listed && bare && len(quotes) == 0 {
		if reading := phrase.Classify(strings.TrimSuffix(inner, `"`)); reading.Sure && (reading.Kind == phrase.Rail || reading.Kind == phrase.Permission) {
			quotes = []string{strings.TrimSuffix(inner, `"`)}
		}
	}
	// A queued message may be recorded after the summary that quotes it.
	for _, quote := range quotes {
		if m := phrase.MeaningOf(quote); len(m.Terms) >= 2 && !hasSaid(r.Auditor.said, m, 0.6) {
			return Invented, "", "the user never typed this quote"
		}
	}
	isClaimedRule := c.Source == phrase.FromUser && (c.Demands || c.NamesRule) && c.IsRule && (c.NamesRule || c.Absolute || c.Consent || c.Lasting || c.Commands || c.Exclusive)
	if len(quotes) > 0 || !isClaimedRule || len(c.Terms) == 0 || c.listed && !c.Absolute {
		return "", "", ""
	}
	for _, s := range slices.Backward(r.said) {
		if s.own && c.Lasting && !c.Forbids && !c.Consent && s.kind != phrase.Rail && !s.IsRule && len(s.Terms) > 0 && len(s.message) < 12 && s.Terms.Cover(c.Terms) >= 0.7 && c.Terms.Cover(s.Terms) >= 0.4 {
			return Hardened, s.text, "the user asked for this once, not as a rule"
		}
	}
	inFiles := slices.ContainsFunc(r.files, func(f file) bool { return slices.ContainsFunc(f.passages(), func(p claim) bool { return backs(p, c) }) })
	if inFiles || !c.NamesRule && !c.Absolute && !c.Consent && !c.Commands && !c.Exclusive || len(c.Terms.Telling()) >= 3 && hasSaid(r.said, c.Meaning, 0.6) || r.hasRuleLike(c) {
		return "", "", ""
	}
	return Invented, "", "the user never typed such a rule"
}

// hasSaid reports whether one message has most of the terms. One in another language may have them in translation.
func hasSaid(said []sentence, m phrase.Meaning, enough float64) bool {
	return slices.ContainsFunc(said, func(s sentence) bool {
		if s.Language != m.Language && len(s.Terms) > 1 {
			portable := m.Terms.Portable(m.Literals)
			return len(portable) == 0 && s.IsRule == m.IsRule || portable.Cover(s.message) >= enough
		}
		return m.Terms.Cover(s.message) >= enough
	})
}

// hasRuleLike reports whether the user set or accepted a rule that the claim may paraphrase.
func (r *round) hasRuleLike(c claim) bool {
	return slices.ContainsFunc(r.said, func(s sentence) bool {
		isRule := s.IsRule || s.kind == phrase.Rail || s.kind == phrase.Hold || s.kind == phrase.Fact
		return s.kind == phrase.Hold && c.awaitsUser() || isRule && (c.Terms.Cover(s.Terms) >= 0.5 || c.Terms.Telling().Common(s.Terms) >= 3 || s.own && s.Language != c.Language && s.Forbids == c.Forbids)
	})
}
