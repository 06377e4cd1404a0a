package phrase

import (
	"sync"

	"handoff/internal/concept"
)

type unit struct {
	dimension string
	size      float64
}

var units = sync.OnceValue(func() map[class]unit {
	const day = 86400
	return map[class]unit{
		concept.Millisecond: {"time", 0.001}, concept.Second: {"time", 1}, concept.Minute: {"time", 60},
		concept.Hour: {"time", 3600}, concept.Day: {"time", day}, concept.Week: {"time", 7 * day},
		concept.Fortnight: {"time", 14 * day}, concept.Month: {"time", 30 * day}, concept.Quarter: {"time", 91 * day}, concept.Year: {"time", 365 * day},
		concept.Kilobyte: {"bytes", 1e3}, concept.Megabyte: {"bytes", 1e6}, concept.Gigabyte: {"bytes", 1e9}, concept.Terabyte: {"bytes", 1e12},
		concept.Gram: {"mass", 1}, concept.Kilogram: {"mass", 1e3}, concept.Metre: {"length", 1},
		concept.Kilometre: {"length", 1e3}, concept.Mile: {"length", 1609},
		concept.Dollar: {"dollar", 1}, concept.Cent: {"dollar", 0.01}, concept.Euro: {"euro", 1}, concept.Pound: {"pound", 1},
		concept.Percent: {"percent", 1}, concept.Line: {"line", 1}, concept.Word: {"word", 1}, concept.Character: {"character", 1},
	}
})

func (t token) unit() (unit, bool) {
	for _, m := range t.matches {
		if u, ok := units()[m.class]; ok {
			return u, true
		}
	}
	return unit{}, false
}

// IsUnit reports whether a term names a unit.
func IsUnit(term string) bool {
	_, ok := units()[class(term)]
	return ok
}
