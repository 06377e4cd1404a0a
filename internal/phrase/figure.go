package phrase

import (
	"math"
	"strings"

	"handoff/internal/concept"
)

// Figure is a number with what it counts.
type Figure struct {
	Number float64 // as written
	Value  float64 // in the base unit of its dimension
	// Dimension is "time", "bytes", a currency and so on, or "" for a plain count.
	Dimension string
	Noun      string  // the term for what is counted, if a word for it follows
	Period    float64 // in seconds, as in "a week"; 0 if there is none
}

// Equals reports whether two figures say the same, in whatever units. What one of them leaves out is no difference.
func (f Figure) Equals(other Figure) bool {
	near := func(a, b float64) bool {
		converted := f.Dimension != "" && f.Number != f.Value || other.Number != other.Value || f.Period != other.Period
		// Only a conversion may round.
		return math.Abs(a-b) <= 0.025*math.Max(math.Abs(a), math.Abs(b)) && (a == b || converted)
	}
	switch {
	case f.Dimension != other.Dimension:
		return (f.Dimension == "" || other.Dimension == "") && f.Number == other.Number
	case f.Period > 0 && other.Period > 0:
		return near(f.Value/f.Period, other.Value/other.Period)
	}
	return near(f.Value, other.Value)
}

// figures returns the quantities of a span. Dates, versions and numbers that name something are none.
func (s sentence) figures(part span) (figures []Figure) {
	part = s.withNumbersApart(part)
	for i := 0; i < len(part); i++ {
		n, ok := part.numberAt(i)
		if !ok || i > 0 && part[i-1].is(naming) {
			continue
		}
		f := Figure{Number: n, Value: n}
		rest := part[i+1:]
		for len(rest) > 0 && rest[0].is(concept.Hundred, concept.Thousand, concept.Million) {
			times, _ := rest[0].number()
			f.Number, f.Value, rest, i = f.Number*times, f.Value*times, rest[1:], i+1
		}
		rest = rest.upToPause()
		if after := rest.skip(measureWord); len(after) > 0 {
			if u, ok := after[0].unit(); ok {
				f.Dimension, f.Value, rest = u.dimension, f.Value*u.size, after[1:]
			}
		}
		if nouns := s.lex.terms(rest[:min(len(rest), 2*s.lex.tokensPerWord())]); len(nouns) > 0 && !rest.opens(function) {
			f.Noun = nouns[0]
		}
		f.Period = period(rest)
		if f.Period == 0 && f.Dimension != "time" {
			f.Period = period(part[max(0, i-5*s.lex.tokensPerWord()):i].onlyRates())
		}
		figures = append(figures, f)
	}
	return figures
}

// period reads "a week", "in the fortnight" or "every two days" at the start of what follows a number.
func period(s span) float64 {
	const reach = 7
	for i, t := range s[:min(len(s), reach)] {
		if u, ok := t.unit(); ok && u.dimension == "time" {
			if i > 0 {
				if n, counted := s[i-1].number(); counted {
					return n * u.size
				}
			}
			return u.size
		}
		if t.is(joiner, condition) {
			break
		}
	}
	return 0
}

// onlyRates keeps the words such as "weekly", which give a period from before the number too.
func (s span) onlyRates() (rates span) {
	for _, t := range s {
		if t.is(recurring) || strings.HasSuffix(t.text, "ly") || t.isCharacter() {
			rates = append(rates, t)
		}
	}
	return rates
}
