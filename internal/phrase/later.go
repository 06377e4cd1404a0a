package phrase

import "strings"

const laterLead = "Later, on the rail "

// LaterNote returns the line with which a handoff sets the user's later words beside a rail. It is no rail itself.
func LaterNote(rail, later string) string { return laterLead + `"` + rail + `": "` + later + `"` }

// IsLaterNote reports whether a line was made by [LaterNote].
func IsLaterNote(item string) bool { return strings.HasPrefix(item, laterLead) }

// LaterOn returns the later words in a line, if it is a note on the rail.
func LaterOn(rail, line string) (later string, ok bool) {
	later, ok = strings.CutPrefix(line, strings.TrimSuffix(LaterNote(rail, ""), `"`))
	return strings.TrimSuffix(later, `"`), ok
}
