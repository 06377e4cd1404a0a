package phrase

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"sync"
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
		return math.Abs(a-b) <= 0.025*math.Max(math.Abs(a), math.Abs(b)) && (a == b || f.Dimension != "" && f.Number != f.Value || other.Number != other.Value || f.Period != other.Period)
	}
	switch {
	case f.Dimension != other.Dimension:
		return (f.Dimension == "" || other.Dimension == "") && f.Number == other.Number
	case f.Period > 0 && other.Period > 0:
		return near(f.Value/f.Period, other.Value/other.Period)
	}
	return near(f.Value, other.Value)
}

type unit struct {
	dimension string
	size      float64
}

func unitOf(concept class) (unit, bool) {
	switch concept {
	case "=percent", "=euro", "=pound", "=line", "=word", "=character":
		return unit{string(concept[1:]), 1}, true
	}
	u, ok := units()[concept]
	return u, ok
}

var units = sync.OnceValue(func() map[class]unit {
	const day = 86400
	return map[class]unit{
		"=millisecond": {"time", 0.001}, "=second": {"time", 1}, "=minute": {"time", 60}, "=hour": {"time", 3600}, "=day": {"time", day}, "=week": {"time", 7 * day},
		"=fortnight": {"time", 14 * day}, "=month": {"time", 30 * day}, "=quarter": {"time", 91 * day}, "=year": {"time", 365 * day},
		"=kilobyte": {"bytes", 1e3}, "=megabyte": {"bytes", 1e6}, "=gigabyte": {"bytes", 1e9}, "=terabyte": {"bytes", 1e12},
		"=gram": {"mass", 1}, "=kilogram": {"mass", 1e3}, "=metre": {"length", 1}, "=kilometre": {"length", 1e3}, "=mile": {"length", 1609},
		"=dollar": {"dollar", 1}, "=cent": {"dollar", 0.01},
	}
})

func (t token) unit() (unit, bool) {
	for _, m := range t.matches {
		if m.class.isConcept() {
			if u, ok := unitOf(m.class); ok {
				return u, true
			}
		}
	}
	return unit{}, false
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
		for len(rest) > 0 && rest[0].is("=100", "=1000", "=1000000") {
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

// numberAt also reads "one day" and "half a megabyte", where a unit shows that the word counts.
func (s span) numberAt(i int) (float64, bool) {
	if i+1 < len(s) && s[i].is(indefinite, numeral) {
		_, measures := s[i+1].unit()
		switch {
		case measures && i > 0 && s[i-1].text == "half":
			return 0.5, true
		case measures && s[i].text == "one":
			return 1, true
		}
	}
	return s[i].number()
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

// withNumbersApart splits "$20", "75%", "200ms", "30-day" and "100/day" into a number and its words.
func (s sentence) withNumbersApart(part span) span {
	apart := make(span, 0, len(part))
	for _, t := range part {
		if t.kind == quoted || t.kind == code && isNumber(t.text) {
			inner, _ := read(t.text)
			apart = append(apart, s.withNumbersApart(inner)...)
			continue
		}
		text := strings.TrimLeft(t.text, "~$€£")
		end := len(text) - len(strings.TrimLeft(text, "0123456789.,"))
		if t.kind != name || end == 0 || strings.ContainsAny(text[end:], "0123456789:") {
			if before, after, ok := strings.Cut(t.text, "/"); ok && t.kind == name && !strings.ContainsAny(after, "/.") && len(apart) > 0 { // "orders/week"
				apart = append(apart, englishWords(before+" a "+after)...)
			} else {
				apart = append(apart, t)
			}
			continue
		}
		suffix := strings.ToLower(strings.NewReplacer("-", " ", "/", " a ", "%", " percent ").Replace(text[end:]))
		first, rest, _ := strings.Cut(suffix, " ")
		suffix = cmp.Or(map[string]string{"k": "thousand", "s": "seconds", "h": "hours", "d": "days", "m": "million"}[first], first) + " " + rest
		currency := map[rune]string{'$': "dollars", '€': "euros", '£': "pounds"}[[]rune(strings.TrimLeft(t.text, "~"))[0]]
		if multiplier, rest, _ := strings.Cut(suffix, " "); multiplier == "thousand" || multiplier == "million" {
			suffix = multiplier + " " + currency + " " + rest
		} else {
			suffix = currency + " " + suffix
		}
		apart = append(append(apart, token{kind: name, text: plainNumber(text[:end], s.isEnglish() || s.isUnspaced())}), englishWords(suffix)...)
	}
	return apart
}

func englishWords(text string) span {
	words := tokenize(text)
	lexiconOf(english).mark(words, func(class) bool { return true })
	return words
}

// plainNumber drops the marks between thousands, which are commas in English and mostly points elsewhere.
func plainNumber(text string, pointIsDecimal bool) string {
	if at := strings.LastIndexAny(text, ".,"); !pointIsDecimal && at >= 0 {
		if len(text)-at == 4 {
			return strings.NewReplacer(".", "", ",", "").Replace(text)
		}
		text = strings.ReplaceAll(text[:at], ".", "") + "." + text[at+1:]
	}
	if _, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64); err != nil {
		return "v" + text // a version
	}
	return strings.ReplaceAll(text, ",", "")
}

// IsUnit reports whether a term names a unit.
func IsUnit(term string) bool {
	_, ok := unitOf(class(term))
	return ok
}
