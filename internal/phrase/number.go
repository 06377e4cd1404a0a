package phrase

import (
	"cmp"
	"strconv"
	"strings"
)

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

// number reads digits, or a word whose concept is a number, such as "=2".
func (t token) number() (float64, bool) {
	text := t.text
	if sense, n := t.concept(); n > 0 {
		text = string(sense[1:])
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && isNumber(text)
}

func isNumber(text string) bool {
	for _, r := range text {
		if r >= '0' && r <= '9' {
			return true
		}
		if r != '$' && r != '€' && r != '£' && r != '~' && r != '#' {
			break
		}
	}
	return false
}
