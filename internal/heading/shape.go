package heading

import (
	"slices"
	"strings"
	"unicode"
)

// isDiaryEntry reports whether a title carries a tick, a date or a version, as
// entries in a log of work do.
func isDiaryEntry(title string) bool {
	return hasTick(title) || hasDate(title) || opensWithVersion(title)
}

func hasTick(title string) bool { return strings.ContainsAny(title, "✅✔✓☑") }

// opensWithVersion reports whether a title starts like "v4" or "0.12.3".
// "1.2.3" alone is more often the number of a subsection.
func opensWithVersion(title string) bool {
	shape := digitShape(title)
	return strings.HasPrefix(strings.ToLower(shape), "v0") || strings.HasPrefix(title, "0.") && strings.Count(strings.Fields(shape)[0], "-0") == 2
}

// opensWithDate reports whether a date comes before the words of a title.
func opensWithDate(title string) bool {
	end := strings.IndexFunc(title, func(r rune) bool { return unicode.IsLetter(r) && r != '年' && r != '月' })
	return end >= 0 && hasDate(title[:end])
}

func hasDate(text string) bool {
	shape := digitShape(text)
	return slices.ContainsFunc([]string{"0000-00-0", "0000-0-0", "00-00-0000", "0-0日", "0-00日"}, func(date string) bool {
		return strings.Contains(shape, date)
	}) || hasNamedDay(text)
}

// digitShape writes every digit as 0, and what may part a date or a version as a hyphen.
func digitShape(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '0' && r <= '9':
			return '0'
		case strings.ContainsRune("/.年月", r):
			return '-'
		}
		return r
	}, text)
}

// hasNamedDay reports whether a text holds an English month beside a day, as in "4 March" or "Mar 4".
func hasNamedDay(text string) bool {
	const months = " Jan Feb Mar Apr May Jun Jul Aug Sep Sept Oct Nov Dec" +
		" January February March April June July August September October November December "
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || strings.ContainsRune("(),:", r) })
	isDay := func(i int) bool {
		return i >= 0 && i < len(fields) && len(fields[i]) <= 2 && strings.Trim(fields[i], "0123456789") == ""
	}
	for i, field := range fields {
		if (isDay(i-1) || isDay(i+1)) && strings.Contains(months, " "+field+" ") {
			return true
		}
	}
	return false
}

// opensWithPriority reports whether a title's first word is a priority, P0 to P3.
func opensWithPriority(title string) bool {
	word := strings.TrimLeftFunc(title, func(r rune) bool { return !unicode.IsLetter(r) })
	if end := strings.IndexFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }); end >= 0 {
		word = word[:end]
	}
	return slices.Contains([]string{"P0", "P1", "P2", "P3"}, word)
}
