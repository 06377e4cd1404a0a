package hear

import (
	"slices"
	"strings"

	"handoff/internal/concept"
	"handoff/internal/phrase"
	"handoff/rails"
)

// unrail ends the rails, holds and facts that the words name; with no words to go by, the last rail.
func (p *Progress) unrail(words string, index int) {
	p.Unrails = append(p.Unrails, words)
	live := Heard{Lines: p.Lines}.Live(phrase.Rail, phrase.Hold)
	if len(unrailTerms(words)) == 0 && len(live) > 0 {
		words = live[len(live)-1].Text
	}
	named := func(l Line) bool { return l.Kind != phrase.GoAhead && names(words, l.Text) }
	endsARail := slices.ContainsFunc(live, named)
	// Ending a rail is no reason to take back the permission that lifted it, or a fact in the same words.
	p.end(index, func(l Line) bool { return named(l) && (l.Kind != phrase.Fact && !l.IsGrantInAFile() || !endsARail) })
	p.follow(Line{Kind: phrase.Permission, Text: "unrail: " + words, Event: index}, "")
}

func unrailTerms(words string) phrase.Terms {
	return slices.DeleteFunc(phrase.TermsOf(words), func(term string) bool { return term == concept.Rule })
}

// names reports whether the words of an unrail line mean a rail: by its id, by
// some of its words and no others, or by all of them.
func names(words, rail string) bool {
	const shortestID = 4
	wanted, own := unrailTerms(words), phrase.TermsOf(rail)
	if own.Has(concept.ForcePush) && len(wanted) == 1 {
		own = append(own, concept.Push)
	}
	byID := len(words) >= shortestID && strings.HasPrefix(rails.ID(rail), words)
	byAll := strings.EqualFold(words, rail) || len(own) > 1 && own.Share(wanted) == 1
	return byID || byAll || wanted.Share(own) == 1
}

// Unrails reports whether the user's words have ended a rail or fact that a file quotes.
func (h Heard) Unrails(text string) bool {
	id := rails.ID(text)
	isDoubted := slices.ContainsFunc(h.Lines, func(l Line) bool { return l.Doubted && l.ID() == id })
	return (isDoubted || h.removed.IsPending(id) || slices.ContainsFunc(h.unrails, func(words string) bool { return names(words, text) })) && !h.holds(id)
}

// Revokes reports whether the user's words have taken back a permission.
func (h Heard) Revokes(p rails.Permission) bool {
	wasHeard := slices.ContainsFunc(h.Lines, func(l Line) bool { return l.Kind == phrase.Permission && l.ID() == p.ID })
	return (wasHeard || h.removed.IsPending(p.ID)) && !h.holds(p.ID)
}

func (h Heard) holds(id string) bool {
	return slices.ContainsFunc(h.Lines, func(l Line) bool { return l.IsLive() && !l.Doubted && l.ID() == id })
}

// HasUnrail reports whether a message has an unrail line.
func HasUnrail(message string) bool {
	return slices.ContainsFunc(split(message), func(u utterance) bool { return u.marker == "unrail" })
}

// Loosening returns the later sentences that allow for good what the line forbids.
func (l Line) Loosening() []string {
	return slices.DeleteFunc(slices.Clone(l.Later), func(later string) bool {
		m := phrase.MeaningOf(later)
		return m.Bounded || !m.Allows && !phrase.Reverses(later) && !phrase.TermsOf(later).Has(concept.Retract)
	})
}
