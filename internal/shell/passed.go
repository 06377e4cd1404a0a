package shell

import "slices"

// passed is a list, the latest first, of the commands that must have exited with 0 for a point of a line to be reached.
type passed struct {
	index  int // in the script
	before *passed
}

// Passed takes the line to have exited with 0. It reports whether a command that matches p has
// then passed with no edit below root since, and whether the line made any such edit.
func (s Script) Passed(p Pattern, root string) (hasPassed, edited bool) {
	editsFrom := func(first int) bool {
		return slices.ContainsFunc(s.Writes[min(first, len(s.Writes)):], func(a Access) bool { return Within(a.Path, root) })
	}
	for at := s.passed; at != nil && !hasPassed; at = at.before {
		c := s.Commands[at.index]
		hasPassed = p.Matches(c) && !editsFrom(c.writes)
	}
	return hasPassed, editsFrom(0)
}

// PassedBefore is [Script.Passed] for the part of the line that leads to one of its commands.
func (s Script) PassedBefore(c Command, p Pattern, root string) (hasPassed, edited bool) {
	s.passed, s.Writes = c.passed, s.Writes[:c.writes]
	return s.Passed(p, root)
}
