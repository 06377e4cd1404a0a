package state

import (
	"slices"
	"time"

	"handoff/rails"
)

// Removal says that the user ended a line. If they say it again, it holds again.
type Removal struct {
	ID string    `json:"id"`
	At time.Time `json:"at"`
	// Pending is set while the handoff may still hold the line: words in a chat end it, and only `new` takes it out.
	Pending bool `json:"pending,omitempty"`
	// Message is the time of the message that a deleted line quoted.
	Message time.Time `json:"message,omitzero"`
}

// Removed is the record of the lines that the user ended: by a command, by words or by deleting them.
type Removed []Removal

// Covers reports whether a line that was said at a time has been ended since.
func (r Removed) Covers(id string, said time.Time) bool {
	return slices.ContainsFunc(r, func(removal Removal) bool { return removal.ID == id && !said.After(removal.At) })
}

// CoversMessage reports whether the user deleted a line that quoted the message of a time. None of it is quoted again.
func (r Removed) CoversMessage(at time.Time) bool {
	return !at.IsZero() && slices.ContainsFunc(r, func(removal Removal) bool { return removal.Message.Equal(at) })
}

// IsPending reports whether a line has ended, though the handoff may still hold it.
func (r Removed) IsPending(id string) bool {
	return slices.ContainsFunc(r, func(removal Removal) bool { return removal.ID == id && removal.Pending })
}

// Remove adds to the record.
func (s *State) Remove(removal Removal) {
	const kept = 5000 // bounds a file that each hook reads
	if s.Removed.Covers(removal.ID, removal.At) {
		return
	}
	s.Removed = last(kept, append(slices.DeleteFunc(s.Removed, func(r Removal) bool { return r.ID == removal.ID }), removal))
	s.Typed = slices.DeleteFunc(s.Typed, func(l Line) bool { return !l.Time.After(removal.At) && rails.ID(l.Text) == removal.ID })
}
