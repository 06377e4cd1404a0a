package talk

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"handoff/handoff"
)

// How a passage's words count. The values were tuned on labelled sessions; see docs/brief.md.
const (
	reasonGain  = 1.0
	failureGain = 0.5
	openGain    = 0.5
	// A paragraph of the agent's with fewer words needs a name or a number, and counts in full only from fullWords.
	fewestWords, fullWords = 5, 10
	// lengthCost is the power of its length that a passage is divided by.
	lengthCost = 0.3
)

// LineCost is what a line takes besides its text: its marker, its voice and its end.
const LineCost = 10

// candidate is a passage with what is needed to rank it.
type candidate struct {
	index int
	words []string
	worth float64
	cost  int
}

// Choose returns, in their order, the passages that tell most within room
// characters. Each pick counts only for what it adds to the known text and to the earlier picks.
func Choose(passages []Passage, known string, room int) []Passage {
	seen := map[string]bool{}
	for _, word := range wordsOf(known) {
		seen[word] = true
	}
	candidates := make([]candidate, len(passages))
	for i, p := range passages {
		candidates[i] = p.candidate(i)
	}
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return passages[c.index].isIn(known) || c.worth == 0 })
	var picked []int
	for {
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.cost > room || c.novelty(seen) == 0 })
		if len(candidates) == 0 {
			break
		}
		best, most := 0, 0.0
		for i, c := range candidates {
			if score := c.worth * math.Sqrt(c.novelty(seen)); score >= most {
				best, most = i, score
			}
		}
		for _, word := range candidates[best].words {
			seen[word] = true
		}
		room, picked = room-candidates[best].cost, append(picked, candidates[best].index)
		candidates = slices.Delete(candidates, best, best+1)
	}
	slices.Sort(picked)
	chosen := make([]Passage, len(picked))
	for i, index := range picked {
		chosen[i] = passages[index]
	}
	return Join(chosen)
}

// Cost returns the most room that a passage takes.
func (p Passage) Cost() int { return size(p.Text()+p.Answers) + LineCost + len(p.Lines)*len("  - ") }

func (p Passage) isIn(known string) bool {
	if len(p.Lines) == 0 {
		return strings.Contains(known, p.Lead)
	}
	return !slices.ContainsFunc(p.Lines, func(line string) bool { return !strings.Contains(known, line) })
}

func (p Passage) candidate(index int) candidate {
	text := p.Text()
	c := candidate{index: index, words: wordsOf(text), cost: p.Cost()}
	gain := 1.0
	lower := strings.ToLower(text)
	if hasCue(lower, reasonCues) {
		gain += reasonGain
	}
	if hasCue(lower, failureCues) {
		gain += failureGain
	}
	if hasCue(lower, openCues) {
		gain += openGain
	}
	// A few words of the agent's seldom tell anything. A few of the user's often do.
	substance := min(1, float64(len(c.words))/fullWords)
	if p.Voice == handoff.User {
		substance = math.Sqrt(substance)
	} else if p.Voice == handoff.Agent && len(p.Lines) == 0 && len(c.words) < fewestWords && !strings.ContainsAny(text, "`#/0123456789") {
		substance = 0
	}
	c.worth = p.Weight * gain * substance / math.Pow(float64(c.cost), lengthCost)
	return c
}

// novelty returns the share of the candidate's words that have not been seen.
func (c candidate) novelty(seen map[string]bool) float64 {
	unseen := 0
	for _, word := range c.words {
		if !seen[word] {
			unseen++
		}
	}
	return float64(unseen) / float64(max(len(c.words), 1))
}

// Repeats reports whether most of a text's words are in another.
func Repeats(text, other string) bool {
	const most = 0.7
	own, others := wordsOf(text), wordsOf(other)
	shared := len(slices.DeleteFunc(slices.Clone(own), func(word string) bool { _, found := slices.BinarySearch(others, word); return !found }))
	return len(own) > 0 && float64(shared) >= most*float64(len(own))
}

// wordsOf returns the distinct words of a text in any language, sorted: a
// script without spaces in pairs of characters, and others cut to a rough stem.
func wordsOf(text string) (words []string) {
	const shortest, stem = 3, 7
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !isAlphanumeric(r) }) {
		letters := []rune(word)
		switch {
		case unicode.In(letters[len(letters)-1], unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai):
			for i := range max(len(letters)-1, 1) {
				words = append(words, string(letters[i:min(i+2, len(letters))]))
			}
		case len(letters) > 2*stem: // an identifier
			words = append(words, word)
		case len(letters) >= shortest || unicode.IsDigit(letters[0]):
			words = append(words, string(letters[:min(len(letters), stem)]))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}
