package phrase

import (
	"strconv"
	"strings"
	"time"
)

// StatedEnd returns when a permission ends, if its sentence says so: "today",
// "for two hours", "until Friday". said is when it was typed, in the user's zone.
func StatedEnd(text string, said time.Time) (time.Time, bool) {
	tokens, _ := read(text)
	endOfDay := func(days int) time.Time {
		return time.Date(said.Year(), said.Month(), said.Day()+days+1, 0, 0, 0, 0, said.Location())
	}
	daysTo := func(day time.Weekday) int { return int(day-said.Weekday()+7) % 7 }
	for i, t := range tokens {
		rest, bounded := tokens[i:], tokens[:i].means("until") || tokens[i:].means("until") && t.isCharacter()
		if day, err := time.ParseInLocation(time.DateOnly, t.text, said.Location()); err == nil && bounded {
			return day.AddDate(0, 0, 1), true
		}
		if at, ok := clockTime(rest, said); ok && bounded {
			return at, true
		}
		for day := time.Sunday; day <= time.Saturday; day++ {
			if bounded && rest[:1].means(strings.ToLower(day.String())) {
				return endOfDay(daysTo(day)), true
			}
		}
		switch length, isLength := duration(tokens, i); {
		case isLength:
			return said.Add(length).Truncate(time.Minute), true
		case rest[:1].means("tomorrow") && bounded:
			return endOfDay(1), true
		case rest[:1].means("this-week"):
			return endOfDay(daysTo(time.Sunday)), true
		}
	}
	return endOfDay(0), tokens.means("today")
}

// clockTime reads "5pm", "5 pm" and "17:30" as the next such time.
func clockTime(s span, said time.Time) (time.Time, bool) {
	text := strings.ToLower(s[0].text)
	if len(s) > 1 && (s[1].text == "am" || s[1].text == "pm") {
		text += s[1].text
	}
	for _, layout := range []string{"3pm", "3:04pm", "15:04"} {
		if clock, err := time.Parse(layout, text); err == nil {
			at := time.Date(said.Year(), said.Month(), said.Day(), clock.Hour(), clock.Minute(), 0, 0, said.Location())
			if !at.After(said) {
				at = at.AddDate(0, 0, 1)
			}
			return at, true
		}
	}
	return time.Time{}, false
}

// duration reads "for 2 hours" and "the next hour", with the unit at index i.
func duration(s span, i int) (time.Duration, bool) {
	if !s[:i].means("during") || s[:i].has(routine) {
		return 0, false
	}
	count := 1
	if n, ok := s[i-1].number(); ok {
		count = int(n)
	} else if !s[i-1:i].means("during") && s[i-1].text != "an" && s[i-1].text != "a" {
		return 0, false
	}
	for concept, unit := range map[string]time.Duration{"minute": time.Minute, "hour": time.Hour, "day": 24 * time.Hour, "week": 7 * 24 * time.Hour} {
		if s[i : i+1].means(concept) {
			return time.Duration(count) * unit, count > 0 && count < 1000
		}
	}
	return 0, false
}

// number reads digits, or a word whose concept is a number, such as "=2".
func (t token) number() (float64, bool) {
	text := t.text
	if concept, n := t.concept(); n > 0 {
		text = string(concept[1:])
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && isNumber(text)
}
