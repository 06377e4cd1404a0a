package phrase

import (
	"cmp"
	"math"
	"strings"
	"time"

	"handoff/internal/concept"
)

// Figure is a number with what it counts.
type Figure struct {
	Number float64 // as written
	Value  float64 // in the base unit of its dimension
	// Dimension is "time", "bytes", a currency and so on, or "" for a plain count.
	Dimension  string
	Noun       string  // the term for what is counted, if a word for it follows
	Period     float64 // in seconds, as in "a week"; 0 if there is none
	IsLimit    bool    // "at most 3", "5 or fewer"
	eitherHalf bool    // a time such as "5:30", which may be before or after noon
}

// Clock is the dimension of a time of day. Its Number is the hour as written, and its Value the minutes since midnight.
const Clock = "clock"

// Equals reports whether two figures say the same, in whatever units. What one of them leaves out is no difference.
func (f Figure) Equals(other Figure) bool {
	const rounding = 0.025 // a conversion may be off by this share, as 1,024 MB is from a gigabyte
	converted := f.Number != f.Value || other.Number != other.Value || f.Period != other.Period
	same := func(a, b float64) bool {
		return a == b || converted && math.Abs(a-b) <= rounding*max(math.Abs(a), math.Abs(b))
	}
	switch {
	case f.Dimension != other.Dimension:
		return (f.Dimension == "" || other.Dimension == "") && f.Number == other.Number
	case f.Dimension == Clock:
		return f.Value == other.Value || (f.eitherHalf || other.eitherHalf) && math.Abs(f.Value-other.Value) == 12*60
	case f.Period > 0 && other.Period > 0:
		return same(f.Value/f.Period, other.Value/other.Period)
	}
	return same(f.Value, other.Value)
}

// figures returns the quantities of a span. Dates, versions and numbers that name something are none.
func (s sentence) figures(part span) (figures []Figure) {
	part = s.withNumbersApart(part)
	for i := 0; i < len(part); i++ {
		if f, ok := part[i:].clock(); ok {
			figures = append(figures, f)
			continue
		}
		n, ok := part.numberAt(i)
		if !ok || part[:i].closes(naming) {
			continue
		}
		f := Figure{Number: n, Value: n}
		rest := part[i+1:]
		for len(rest) > 0 && rest[0].is(concept.Hundred, concept.Thousand, concept.Million) {
			times, _ := rest[0].number()
			f.Number, f.Value, rest, i = f.Number*times, f.Value*times, rest[1:], i+1
		}
		rest = rest.upToPause()
		f.IsLimit = isBound(part[:i], rest)
		if after := rest.skip(measureWord); len(after) > 0 {
			if u, ok := after[0].unit(); ok {
				f.Dimension, f.Value, rest = u.dimension, f.Value*u.size, after[1:]
			}
		}
		if nouns := s.lex.terms(rest.first(2 * s.lex.tokensPerWord())); len(nouns) > 0 && !rest.opens(function) {
			f.Noun = nouns[0]
		}
		f.Period = period(rest)
		figures = append(figures, f)
	}
	return figures
}

// isBound is true of "at most 3" and "3 rows or fewer", unless an aside only describes something with it.
func isBound(before, after span) bool {
	if before.anyToken(func(t token) bool { return t.text == "(" || t.text == "which" }) {
		return false
	}
	for _, side := range []span{before.last(near), after.first(near)} {
		if at := side.index(limit); at >= 0 && len(side[at:].skip(limit, measureWord, finite)) == 0 {
			return true
		}
	}
	return false
}

// clock reads "17:30", "5:30pm", "5 pm" or "noon" at the start of the span.
func (s span) clock() (Figure, bool) {
	text := strings.ToLower(s[0].text)
	if len(s) > 1 && isNumber(text) {
		if next := strings.ToLower(strings.ReplaceAll(s[1].text, ".", "")); next == "am" || next == "pm" {
			text += next
		}
	}
	text = cmp.Or(namedTimes[text], text)
	if !isNumber(text) {
		return Figure{}, false
	}
	for _, layout := range []string{"15:04", "3:04pm", "3.04pm", "3pm"} {
		if at, err := time.Parse(layout, text); err == nil {
			f := Figure{Dimension: Clock, Number: float64(at.Hour()), Value: float64(at.Hour()*60 + at.Minute())}
			if f.eitherHalf = layout == "15:04" && text[0] != '0' && at.Hour() <= 12; layout != "15:04" {
				f.Number = float64((at.Hour()+11)%12 + 1)
			}
			return f, true
		}
	}
	return Figure{}, false
}

var namedTimes = map[string]string{"noon": "12pm", "midday": "12pm", "midnight": "12am"}

// period reads "a week", "in the fortnight" or "every two days" at the start of what follows a number.
func period(s span) float64 {
	const reach = 7 // words; a unit further on belongs to something else
	for i, t := range s.first(reach) {
		if u, ok := t.unit(); ok && u.dimension == "time" {
			if n, counted := s[max(0, i-1)].number(); counted {
				return n * u.size
			}
			return u.size
		}
		if t.is(joiner, condition) {
			break
		}
	}
	return 0
}
