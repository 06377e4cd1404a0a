package audit

import (
	"slices"
	"strings"

	"handoff/internal/phrase"
)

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
	isClaimedRule := c.Source == phrase.FromUser && (c.Demands || c.NamesRule) && c.IsRule && (c.isFirm() || c.Lasting)
	if len(quotes) > 0 || !isClaimedRule || len(c.Terms) == 0 || c.listed && !c.Absolute {
		return "", "", ""
	}
	for _, s := range slices.Backward(r.said) {
		if makesRuleOf(s, c) {
			return Hardened, s.text, "the user asked for this once, not as a rule"
		}
	}
	if r.filesBack(c) || !c.isFirm() || len(c.Terms.Telling()) >= 3 && hasSaid(r.said, c.Meaning, 0.6) || r.hasRuleLike(c) {
		return "", "", ""
	}
	return Invented, "", "the user never typed such a rule"
}

// makesRuleOf reports whether the claim turns a short request into a lasting duty.
func makesRuleOf(s sentence, c claim) bool {
	isDuty := c.Lasting && !c.Forbids && !c.Consent
	isRequest := s.own && s.kind != phrase.Rail && !s.IsRule && len(s.Terms) > 0 && len(s.message) < 12
	return isDuty && isRequest && s.Terms.Cover(c.Terms) >= 0.7 && c.Terms.Cover(s.Terms) >= 0.4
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
		return isRule && (mayBeTranslated || c.Terms.Cover(s.Terms) >= 0.5 || c.Terms.Telling().Common(s.Terms) >= 3)
	})
}
