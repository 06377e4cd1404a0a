package state

import (
	"cmp"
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
	// Messages holds, for the id of a line that quotes a message, the time of that.
	Messages map[string]time.Time `json:"messages,omitempty"`
	// Prose is a hash of the state as people and models told it.
	Prose string `json:"prose,omitempty"`
}

// Origin returns the noted version that a handoff was made from, by hand or by a command other than `new`.
func (s State) Origin(doc *handoff.Document) (origin Write, known bool) {
	stamp, _ := doc.Stamp()
	sum := digest(doc.Text(), 6)
	for _, write := range s.Writes {
		if write.Sum == sum { // two versions of one second share a stamp
			return write, true
		}
		if write.Stamp == stamp.String() {
			origin, known = write, true
		}
	}
	return origin, known
}

// WasEdited reports whether a person has made or changed a line that bears one of our tags.
func (w Write) WasEdited(item handoff.Item) bool {
	return w.Sum != "" && isTagged(item) && !slices.Contains(w.Lines, item.ID()) // the first release noted only some lines
}

// HasOtherProse reports whether a person has changed the state of a handoff since.
func (w Write) HasOtherProse(doc *handoff.Document) bool {
	return w.Prose != "" && w.Prose != proseOf(doc)
}

func proseOf(doc *handoff.Document) string {
	var ids string
	for _, item := range doc.Items(handoff.State) {
		if item.Voice() != handoff.Git {
			ids += item.ID()
		}
	}
	return digest(ids, 6)
}

func isTagged(item handoff.Item) bool { return item.Voice() != "" && item.Voice() != handoff.Added }

// Wrote notes a version of the handoff, so that a deletion from it shows. origin is the one
// that it was made from. messages has an entry for each line that `new` has made, with a time if it quotes a message.
func (s *State) Wrote(doc *handoff.Document, at time.Time, origin Write, messages map[string]time.Time) {
	const kept = 10
	stamp, _ := doc.Stamp()
	write := Write{Stamp: stamp.String(), At: at, Sum: digest(doc.Text(), 6), Prose: proseOf(doc), Messages: map[string]time.Time{}}
	for _, section := range doc.Sections() {
		for _, item := range section.Items {
			id := item.ID()
			said, isNew := messages[id]
			if !isTagged(item) || !isNew && origin.WasEdited(item) {
				continue
			}
			write.Lines = append(write.Lines, id)
			if said = cmp.Or(said, origin.Messages[id]); !said.IsZero() {
				write.Messages[id] = said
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
	origin, _ := s.Origin(doc)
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
			s.Remove(Removal{ID: id, At: origin.At, Message: origin.Messages[id]})
		}
	}
}
