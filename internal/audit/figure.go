package audit

import (
	"slices"

	"handoff/internal/phrase"
)

// checkFigures finds the user's numbers that come back changed, and nowhere unchanged.
func (r *round) checkFigures() {
	const longest = 300 // bytes; a longer sentence is mostly output
	suspects := newIndex(slices.DeleteFunc(slices.Clone(r.claims), func(c claim) bool {
		return !slices.ContainsFunc(c.Figures, func(f phrase.Figure) bool { return !r.wasSaid(f) })
	}), func(c claim) phrase.Terms { return c.Terms })
	for _, s := range slices.Backward(r.said) {
		for _, figure := range s.Figures {
			if !s.own || len(s.text) > longest || r.changed[s.text] {
				continue
			}
			for _, c := range suspects.near(s.Terms) {
				if !r.hasAlarmOn(c.text) && r.hasDrifted(figure, s, *c) {
					r.add(Finding{Drifted, s.text, c.text, "the number or its unit has changed"})
					break
				}
			}
		}
	}
}

// addsLimit reports whether the user is said to demand a bound whose number they never gave.
// One is mostly typed as a word: "a page", "a single file".
func (r *round) addsLimit(c claim) bool {
	isDemand := c.Source == phrase.FromUser && c.Demands && !c.inCode && !c.listed
	return isDemand && slices.ContainsFunc(c.Figures, func(f phrase.Figure) bool {
		return f.IsLimit && f.Number != 1 && !slices.ContainsFunc(r.figures, f.Equals)
	}) && !r.filesBack(c)
}

func (r *round) hasDrifted(typed phrase.Figure, s sentence, c claim) bool {
	if len(c.Figures) == 0 || c.inCode || slices.ContainsFunc(c.Figures, typed.Equals) {
		return false
	}
	const smallNumber = 12 // up to here, two numbers are often equal by chance
	topic := slices.DeleteFunc(comparableTopic(s, c), phrase.IsUnit)
	common, cover := topic.Common(c.Terms), topic.Cover(c.Terms)
	authority, translated := c.claimsAuthority(), s.Language != c.Language
	return slices.ContainsFunc(c.Figures, func(f phrase.Figure) bool {
		mayBeSameNoun := (f.Noun == "" || typed.Noun == "") && (authority || cover == 1)
		sameThing := f.Dimension == typed.Dimension && (f.Dimension != "" || f.Noun == typed.Noun || mayBeSameNoun || translated)
		switch {
		case r.wasSaid(f), (f.Dimension == phrase.Clock) != (typed.Dimension == phrase.Clock):
			return false
		case f.Dimension == phrase.Clock && !authority && cover < 1: // logs are full of times
			return false
		case f.Number == typed.Number: // so the unit or the period differs
			return common > 0 || authority && (f.Number > smallNumber || translated)
		case !sameThing || r.isElsewhere(typed, topic):
			return false
		}
		// Summaries are full of the agent's own measurements of the same things.
		sameTopic := cover >= mostTerms && (common > 1 || len(topic) == 1 && f.Dimension != "")
		sameNoun := cover >= halfOfTerms && common > 0 && f.Noun != "" && f.Noun == typed.Noun
		isAttributed := authority && common > 0 && cover >= someTerms
		return isAttributed || !c.Reports && (sameTopic || sameNoun)
	})
}

func comparableTopic(s sentence, c claim) phrase.Terms {
	s.Core = s.Terms
	return comparable(s, c).Telling()
}

// wasSaid reports whether the user also typed or accepted the figure, as when they changed their mind.
func (r *round) wasSaid(f phrase.Figure) bool {
	return slices.ContainsFunc(r.figures, func(said phrase.Figure) bool { return said.Dimension == f.Dimension && said.Equals(f) })
}

// isElsewhere reports whether the summary has the user's figure in its own words too. A quote in the list of messages does not do.
func (r *round) isElsewhere(typed phrase.Figure, topic phrase.Terms) bool {
	return slices.ContainsFunc(r.claimIndex.near(topic), func(c *claim) bool {
		return !c.listed && topic.Common(c.line) > 0 && slices.ContainsFunc(c.Figures, typed.Equals)
	})
}
