package phrase

import (
	"slices"
	"strings"
	"time"

	"handoff/internal/concept"
)

var weekdays = [...]class{concept.Sunday, concept.Monday, concept.Tuesday, concept.Wednesday, concept.Thursday, concept.Friday, concept.Saturday}

// StatedEnd returns when a permission ends, if its sentence says so: "today",
// "for two hours", "until Friday". said is when it was typed, in the user's zone.
func StatedEnd(text string, said time.Time) (end time.Time, stated bool) {
	end, stated = said, true // a permission whose end cannot be read is over at once
	defer forgive()
	tokens, _ := read(text)
	endOfDay := func(days int) time.Time {
		return time.Date(said.Year(), said.Month(), said.Day()+days+1, 0, 0, 0, 0, said.Location())
	}
	daysTo := func(day time.Weekday) int { return int(day-said.Weekday()+7) % 7 }
	for i, t := range tokens {
		rest, bounded := tokens[i:], tokens[:i].has(concept.Until) || tokens[i:].has(concept.Until) && t.isCharacter()
		if day, err := time.ParseInLocation(time.DateOnly, t.text, said.Location()); err == nil && bounded {
			return day.AddDate(0, 0, 1), true
		}
		if at, ok := clockTime(rest, said); ok && bounded {
			return at, true
		}
		for day := time.Sunday; day <= time.Saturday; day++ {
			if bounded && t.is(weekdays[day]) {
				return endOfDay(daysTo(day)), true
			}
		}
		switch length, isLength := duration(tokens, i); {
		case isLength:
			return said.Add(length).Truncate(time.Minute), true
		case t.is(concept.Tomorrow) && bounded:
			return endOfDay(1), true
		case t.is(concept.ThisWeek):
			return endOfDay(daysTo(time.Sunday)), true
		}
	}
	return endOfDay(0), tokens.has(concept.Today)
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
	if !s[:i].has(concept.During) || s[:i].has(routine) {
		return 0, false
	}
	count := 1
	if n, ok := s[i-1].number(); ok {
		count = int(n)
	} else if !s[i-1].is(concept.During) && s[i-1].text != "an" && s[i-1].text != "a" {
		return 0, false
	}
	for _, name := range []class{concept.Minute, concept.Hour, concept.Day, concept.Week} {
		if s[i].is(name) {
			return time.Duration(count) * time.Duration(units()[name].size) * time.Second, count > 0 && count < 1000
		}
	}
	return 0, false
}

func (t token) tellsTime() bool {
	sense, _ := t.concept()
	return isNumber(t.text) || t.is(numeral) || strings.HasSuffix(string(sense), "day") ||
		slices.Contains([]class{
			concept.Tomorrow, concept.Minute, concept.Hour, concept.Week, concept.Session, concept.During, concept.Until,
		}, sense) && !t.is(function)
}
