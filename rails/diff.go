package rails

import (
	"slices"
	"strings"

	"handoff/internal/phrase"
	"handoff/internal/shell"
)

// maxComparisons bounds the pairs of words that Diff compares: under a second's work.
const maxComparisons = 30_000_000

// Loss is a rail that is gone or weaker.
type Loss struct {
	Old Rail
	New *Rail // what is left of it, or nil if nothing is
}

// Diff returns the rails of before that after lacks or holds in a weaker form.
// A rail that has only moved, or been reworded without losing anything, is no loss.
// Where thousands of rails have changed, rewordings are sought only for the first ones.
func Diff(before, after []Rail) []Loss {
	byID := map[string][]Rail{}
	for _, rail := range after {
		byID[rail.ID] = append(byID[rail.ID], rail)
	}
	known := map[string]bool{}
	for _, rail := range before {
		known[rail.ID] = true
	}
	var losses []Loss
	var terms []phrase.Terms // of after, once they are needed
	size, work := 0, 0
	for _, old := range before {
		if same := byID[old.ID]; len(same) > 0 {
			if !slices.ContainsFunc(same, old.isEnforcedBy) {
				losses = append(losses, Loss{old, &same[0]})
			}
			continue
		}
		for _, rail := range after[len(terms):] {
			terms = append(terms, phrase.TermsOf(rail.Text))
			size += len(terms[len(terms)-1]) + 1
		}
		if work > maxComparisons {
			losses = append(losses, Loss{Old: old})
			continue
		}
		own := phrase.TermsOf(old.Text)
		work += (len(own) + 1) * size
		if loss, lost := old.findRewording(own, after, terms, known); lost {
			losses = append(losses, loss)
		}
	}
	return losses
}

// findRewording looks for a rewording of the rail. What is left of it can only be a rail that was not known before.
func (r Rail) findRewording(own phrase.Terms, after []Rail, terms []phrase.Terms, known map[string]bool) (Loss, bool) {
	// Shares of the rail's terms: a rewording may drop one in seven, and what keeps under half is another rail.
	const whole, related = 0.85, 0.5
	force := phrase.ForceOf(r.Text)
	loss, most := Loss{Old: r}, related
	for i, other := range after {
		share := own.Share(terms[i])
		saysTheSame := share >= whole && (!known[other.ID] || terms[i].Share(own) >= whole)
		if saysTheSame && r.isEnforcedBy(other) && !isWeaker(phrase.ForceOf(other.Text), force) {
			return Loss{}, false
		}
		if share >= most && !known[other.ID] {
			loss.New, most = &after[i], share
		}
	}
	return loss, true
}

func isWeaker(now, was phrase.Force) bool {
	return now.Forbids != was.Forbids ||
		now.Hedged && !was.Hedged ||
		now.Excepted && !was.Excepted ||
		now.Temporary && !was.Temporary
}

// isEnforcedBy reports whether other has all the rail's guards, and applies to all its paths.
func (r Rail) isEnforcedBy(other Rail) bool {
	for _, guard := range r.Guards {
		if !slices.ContainsFunc(other.Guards, func(g Guard) bool { return g.includes(guard) }) {
			return false
		}
	}
	coversPaths := len(other.Paths) == 0 || len(r.Paths) > 0 && isSubset(r.Paths, other.Paths)
	return coversPaths && shell.Within(r.Folder, other.Folder)
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

// addsCondition reports whether g has a condition that other lacks.
func (g Guard) addsCondition(other Guard) bool {
	adds := func(own, others string) bool { return own != "" && own != others }
	return adds(g.Branch, other.Branch) || adds(g.Containing, other.Containing) || adds(g.Without, other.Without) ||
		!isSubset(g.Exceptions(), other.Exceptions())
}

// includes reports whether g stops all that other does, and as firmly.
func (g Guard) includes(other Guard) bool {
	if g.On != other.On || g.Decision == Ask && other.Decision == Deny || g.addsCondition(other) {
		return false
	}
	// `git push` takes in `git push * main`.
	return g.Pattern == other.Pattern || g.On == OnRun && strings.HasPrefix(other.Pattern, g.Pattern+" ")
}
