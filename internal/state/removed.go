package state

import (
	"slices"
	"time"

	"handoff/handoff"
	"handoff/rails"
)

// Removal says that the user ended a line. If they say it again, it holds again.
type Removal struct {
	ID string    `json:"id"`
	At time.Time `json:"at"`
	// Pending is set while the handoff may still hold the line: words in a chat end it, and only `new` takes it out.
	Pending bool `json:"pending,omitempty"`
}

// Removed is the record of the lines that the user ended: by a command, by words or by deleting them.
type Removed []Removal

// Covers reports whether a line that was said at a time has been ended since.
func (r Removed) Covers(id string, said time.Time) bool {
	return slices.ContainsFunc(r, func(removal Removal) bool { return removal.ID == id && !said.After(removal.At) })
}

// IsPending reports whether a line has ended, though the handoff may still hold it.
func (r Removed) IsPending(id string) bool {
	return slices.ContainsFunc(r, func(removal Removal) bool { return removal.ID == id && removal.Pending })
}

// Remove adds to the record.
func (s *State) Remove(removal Removal) {
	const kept = 5000
	if s.Removed.Covers(removal.ID, removal.At) {
		return
	}
	s.Removed = last(kept, append(slices.DeleteFunc(s.Removed, func(r Removal) bool { return r.ID == removal.ID }), removal))
	s.Typed = slices.DeleteFunc(s.Typed, func(l Line) bool { return !l.Time.After(removal.At) && rails.ID(l.Text) == removal.ID })
}

// Write is a version of the handoff as `new` left it, here or elsewhere.
type Write struct {
	Stamp string    `json:"stamp"`
	At    time.Time `json:"at"`
	Sum   string    `json:"sum,omitempty"`
	Lines []string  `json:"quotes,omitempty"` // the ids of those that `new` is the writer of
}

// Wrote notes the version that `new` has just written.
func (s *State) Wrote(doc *handoff.Document, at time.Time) {
	s.Saw(doc, at)
	for i := range s.Removed {
		s.Removed[i].Pending = false
	}
}

// Knows reports whether a version with a stamp has been noted.
func (s State) Knows(stamp handoff.Stamp) bool {
	return slices.ContainsFunc(s.Writes, func(w Write) bool { return w.Stamp == stamp.String() })
}

// Saw notes a version, so that a deletion from it shows.
func (s *State) Saw(doc *handoff.Document, at time.Time) {
	const kept = 10
	stamp, _ := doc.Stamp()
	write := Write{Stamp: stamp.String(), At: at, Sum: digest(doc.Text(), 6)}
	for _, section := range doc.Sections() {
		for _, item := range section.Items {
			if item.Voice() != "" && item.Voice() != handoff.Added {
				write.Lines = append(write.Lines, item.ID())
			}
		}
	}
	s.Writes = last(kept, append(slices.DeleteFunc(s.Writes, func(w Write) bool { return w.Sum == write.Sum }), write))
}

// NoteDeletions records the lines that the user has deleted from the handoff:
// those that it lacks although it bears the stamp of a version that had them.
// Git takes the stamp away with the lines. A rail that has moved to another file is not deleted.
func (s *State) NoteDeletions(doc *handoff.Document, inFiles []rails.Rail) {
	if doc == nil || len(s.Writes) == 0 {
		return
	}
	stamp, _ := doc.Stamp()
	sum := digest(doc.Text(), 6)
	var origin Write
	for _, write := range s.Writes {
		if write.Sum == sum { // two versions of one second share a stamp
			return
		}
		if write.Stamp == stamp.String() {
			origin = write
		}
	}
	present := map[string]bool{}
	for _, rail := range inFiles {
		present[rail.ID] = true
	}
	for _, section := range doc.Sections() {
		for _, item := range section.Items {
			present[item.ID()] = true
		}
	}
	for _, id := range origin.Lines {
		if !present[id] {
			s.Remove(Removal{ID: id, At: origin.At})
		}
	}
}
