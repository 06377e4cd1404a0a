package audit

import (
	"slices"

	"handoff/internal/phrase"
)

// checkFigures finds the user's numbers that come back changed, and nowhere unchanged.
func (r *round) checkFigures() {
	const longest = 300 // bytes; a longer sentence is mostly output
	for i := range r.said {
		r.figures = append(r.figures, r.said[i].Figures...)
	}
	suspects := slices.DeleteFunc(slices.Clone(r.claims), func(c claim) bool {
		return !slices.ContainsFunc(c.Figures, func(f phrase.Figure) bool { return !r.wasSaid(f) })
	})
	for _, s := range slices.Backward(r.said) {
		for _, figure := range s.Figures {
			if !s.own || len(s.text) > longest || r.hasFindingAbout(s.text) {
				continue
			}
			for _, c := range suspects {
				if r.hasDrifted(figure, s, c) && !r.hasAlarmOn(c.text) {
					r.findings = append(r.findings, Finding{Drifted, s.text, c.text, "the number or its unit has changed"})
					break
				}
			}
		}
	}
}

func (r *round) hasDrifted(typed phrase.Figure, s sentence, c claim) bool {
	if len(c.Figures) == 0 || c.inCode || slices.ContainsFunc(c.Figures, typed.Equals) {
		return false
	}
	topic := slices.DeleteFunc(comparableTopic(s, c), phrase.IsUnit)
	common, cover := topic.Common(c.Terms), topic.Cover(c.Terms)
	authority, translated := c.claimsAuthority(), s.Language != c.Language
	return slices.ContainsFunc(c.Figures, func(f phrase.Figure) bool {
		mayBeSameNoun := (f.Noun == "" || typed.Noun == "") && (authority || cover == 1)
		sameThing := f.Dimension == typed.Dimension && (f.Dimension != "" || f.Noun == typed.Noun || mayBeSameNoun || translated)
		switch {
		case r.wasSaid(f):
			return false
		case f.Number == typed.Number: // so the unit or the period differs
			return common > 0 || authority && (f.Number > 12 || translated)
		case !sameThing || r.isElsewhere(typed, topic):
			return false
		}
		// Summaries are full of the agent's own measurements of the same things.
		sameTopic := cover >= 0.6 && (common > 1 || len(topic) == 1 && f.Dimension != "")
		sameNoun := cover >= 0.5 && common > 0 && f.Noun != "" && f.Noun == typed.Noun
		return authority && common > 0 && cover >= 0.3 || !c.Reports && (sameTopic || sameNoun)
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
	return slices.ContainsFunc(r.claims, func(c claim) bool {
		return !c.listed && topic.Common(c.line) > 0 && slices.ContainsFunc(c.Figures, typed.Equals)
	})
}

func (r *round) hasFindingAbout(said string) bool {
	return slices.ContainsFunc(r.findings, func(f Finding) bool { return f.Said == said })
}
