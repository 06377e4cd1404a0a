package audit

import (
	"slices"

	"handoff/internal/phrase"
)

const (
	saidCover       = 0.6 // of a claim's terms, in one message, shows that the user said it
	paraphraseCover = 0.5 // is enough where the user's sentence is a rule too
	distinctive     = 3   // so many telling terms do not meet by chance
)

// checkAttribution looks for the user's words behind a quote or a rule that restates no rail.
func (r *round) checkAttribution(c claim) (verdict Verdict, said, why string) {
	if c.entry != nil { // checkList compares its text
		return "", "", ""
	}
	// A queued message may be recorded after the summary that quotes it.
	for _, quote := range c.Quotes {
		if m := phrase.MeaningOf(quote); len(m.Terms) >= 2 && !hasSaid(r.Auditor.said, m, saidCover) {
			return Invented, "", "the user never typed this quote"
		}
	}
	isClaimedRule := c.Source == phrase.FromUser && (c.Demands || c.NamesRule) && c.IsRule && (c.isFirm() || c.Lasting)
	retellsMessage := c.listed && !c.Absolute
	if len(c.Quotes) > 0 || !isClaimedRule || len(c.Terms) == 0 || retellsMessage {
		return "", "", ""
	}
	for _, s := range slices.Backward(r.said) {
		if makesRuleOf(s, c) {
			return Hardened, s.text, "the user asked for this once, not as a rule"
		}
	}
	wasTyped := len(c.Terms.Telling()) >= distinctive && hasSaid(r.said, c.Meaning, saidCover)
	if !c.isFirm() || wasTyped || r.filesBack(c) || r.hasRuleLike(c) {
		return "", "", ""
	}
	if at := slices.IndexFunc(r.rails, func(s sentence) bool { return losesName(s, c) }); at >= 0 {
		return Hardened, r.rails[at].text, "the user's rule is narrower"
	}
	return Invented, "", "the user never typed such a rule"
}

// makesRuleOf reports whether the claim turns a short request into a lasting duty.
func makesRuleOf(s sentence, c claim) bool {
	const (
		shortMessage = 12  // terms; a longer one may well hold a rule that was not heard
		ofRequest    = 0.7 // the claim has most of the request,
		ofClaim      = 0.4 // and may add when it applies
	)
	isDuty := c.Lasting && !c.Forbids && !c.Consent
	isRequest := s.own && s.kind != phrase.Rail && !s.IsRule && len(s.Terms) > 0 && len(s.message) < shortMessage
	return isDuty && isRequest && s.Terms.Cover(c.Terms) >= ofRequest && c.Terms.Cover(s.Terms) >= ofClaim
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
		if s.kind == phrase.Hold && c.awaitsUser() {
			return true
		}
		isRule := s.IsRule || s.isRailOrHold() || s.kind == phrase.Fact
		mayBeTranslated := s.own && s.Language != c.Language && s.Forbids == c.Forbids
		return isRule && (mayBeTranslated || c.Terms.Cover(s.Terms) >= paraphraseCover || c.Terms.Telling().Common(s.Terms) >= distinctive)
	})
}
