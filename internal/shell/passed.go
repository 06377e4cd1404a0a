package shell

import "slices"

// passed is a list, the latest first, of the commands that must have exited with 0 for a point of a line to be reached.
type passed struct {
	index  int // in the script
	before *passed
}

// Lead is the part of a line up to some point.
type Lead struct {
	script Script
	passed *passed
	writes int
}

// Before returns the part of the line that leads to one of its commands.
func (s Script) Before(c Command) Lead { return Lead{s, c.passed, c.writes} }

// Whole returns the line, taken to have exited with 0.
func (s Script) Whole() Lead { return Lead{s, s.passed, len(s.Writes)} }

// Shows reports whether a command has passed with no edit below root since, and whether there was any such edit.
func (l Lead) Shows(p Pattern, root string) (hasPassed, edited bool) {
	editsFrom := func(first int) bool {
		return slices.ContainsFunc(l.script.Writes[min(first, l.writes):l.writes], func(a Access) bool { return within(root, a.Path) })
	}
	for at := l.passed; at != nil && !hasPassed; at = at.before {
		c := l.script.Commands[at.index]
		hasPassed = p.Matches(c) && !editsFrom(c.writes)
	}
	return hasPassed, editsFrom(0)
}
