package phrase

import (
	"slices"
	"strings"

	"handoff/internal/concept"
)

// commonTerms are those that most rules have, and that a paraphrase swaps freely.
var commonTerms = []string{
	concept.Change, concept.Create, concept.Run, concept.Use, concept.Folder, concept.File, concept.Code,
	concept.Keep, concept.Write, concept.Branch, concept.Remote, concept.Show, concept.Read, concept.Examine,
	concept.Answer, concept.Can, concept.Any, concept.Require, concept.Ban,
}

// framingTerms say who wants something and how firmly, and not what.
var framingTerms = []string{
	concept.Said, concept.User, concept.Rule, concept.Explicit, concept.Plain, concept.Please, concept.Ask,
	concept.Allow, concept.Except, concept.Memory, concept.Blanket, concept.Earlier, concept.Cause, concept.During,
	concept.Until, concept.Into, concept.Offer, concept.Without, concept.Insist, concept.Liked,
	concept.Limited, concept.Retract, concept.Actually, concept.Fine, concept.Agreed, concept.Recorded, concept.Sparing, concept.Clock,
}

// commonWeight makes three common terms count for less than one that tells rules apart.
const commonWeight = 0.3

func weight(term string) float64 {
	if class(term).isConcept() && slices.Contains(commonTerms, term) {
		return commonWeight
	}
	return 1
}

func withoutFraming(terms Terms) Terms {
	return slices.DeleteFunc(terms, func(term string) bool { return class(term).isConcept() && slices.Contains(framingTerms, term) })
}

// Cover is like Share, but the words that tell one rule from another count for more.
func (t Terms) Cover(other Terms) float64 {
	var found, all float64
	for _, term := range t {
		if all += weight(term); other.Has(term) {
			found += weight(term)
		}
	}
	return found / max(all, commonWeight)
}

// Telling returns the terms that count in full.
func (t Terms) Telling() Terms {
	return slices.DeleteFunc(withoutFraming(slices.Clone(t)), func(term string) bool { return weight(term) < 1 || isNumber(strings.TrimPrefix(term, "=")) })
}

// Cognates returns the terms of another language that resemble those of t, and the rest of t.
func (t Terms) Cognates(other Terms) (same, rest Terms) {
	const shared = 5 // letters
	for _, term := range t {
		at := slices.IndexFunc(other, func(o string) bool {
			return o == term || len(o) >= shared && len(term) >= shared && o[:shared] == term[:shared] && term[0] != '='
		})
		if at >= 0 {
			same = append(same, other[at])
		} else {
			rest = append(rest, term)
		}
	}
	return same, rest
}

// Steps returns the terms that are commits, pushes and the like.
func (t Terms) Steps() Terms {
	return slices.DeleteFunc(slices.Clone(t), func(term string) bool { return !isStep(term) })
}

// Portable returns the terms that a translation would keep: concepts, and the given literals.
func (t Terms) Portable(literals Terms) Terms {
	return slices.DeleteFunc(slices.Clone(t), func(term string) bool { return term[0] != '=' && !literals.Has(term) })
}

// Has reports whether the term is among t, give or take a typo.
func (t Terms) Has(term string) bool {
	word := unmarked(term)
	for _, own := range t {
		// Terms are compared by the million, and most differ in their first letter.
		if other := unmarked(own); other[0] == word[0] && (own == term || isDerived(own, term) || isTypo(other, word)) {
			return true
		}
	}
	return false
}

// unmarked returns a term without the mark of a concept. It is never empty.
func unmarked(term string) string {
	switch {
	case term == "":
		return " "
	case term[0] == '=' && len(term) > 1:
		return term[1:]
	}
	return term
}

// Common counts the terms of t that other has.
func (t Terms) Common(other Terms) int {
	n := 0
	for _, term := range t {
		if other.Has(term) {
			n++
		}
	}
	return n
}

// Share returns the part of t that other has, from 0 to 1. It is 0 if t is empty.
func (t Terms) Share(other Terms) float64 {
	return float64(t.Common(other)) / float64(max(len(t), 1))
}

// isDerived reports whether one long stem only adds an ending to the other, as "apologis" does to "apolog".
func isDerived(a, b string) bool {
	const shortest, longestEnding = 6, 3
	if len(a) > len(b) {
		a, b = b, a
	}
	return len(a) >= shortest && len(b)-len(a) <= longestEnding && strings.HasPrefix(b, a) && a[0] >= 'a' && a[0] <= 'z'
}

// isTypo reports whether two longer words differ by one letter or by two swapped ones.
func isTypo(a, b string) bool {
	const shortest = 5
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) < shortest || len(b)-len(a) > 1 || a[0] != b[0] || isNumber(a) || a[0] >= wideLead {
		return a == b
	}
	i := 0
	for i < len(a) && a[i] == b[i] {
		i++
	}
	switch {
	case len(a) < len(b):
		return a[i:] == b[i+1:]
	case i >= len(a)-1:
		return i == len(a) || len(a) > shortest
	}
	return a[i+1:] == b[i+1:] && len(a) > shortest || a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
}

// Without returns the terms that other lacks.
func (t Terms) Without(other Terms) Terms { return slices.DeleteFunc(slices.Clone(t), other.Has) }
