package state

import (
	"cmp"
	"slices"
	"time"

	"handoff/handoff"
	"handoff/rails"
)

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
	sum := shortHash(doc.Text())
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
	return shortHash(ids)
}

func isTagged(item handoff.Item) bool { return item.Voice() != "" && item.Voice() != handoff.Added }

// Wrote notes a version of the handoff, so that a deletion from it shows. origin is the one
// that it was made from. messages has an entry for each line that `new` has made, with a time if it quotes a message.
func (s *State) Wrote(doc *handoff.Document, at time.Time, origin Write, messages map[string]time.Time) {
	const kept = 10 // a checkout may bring back any of the recent versions
	stamp, _ := doc.Stamp()
	write := Write{Stamp: stamp.String(), At: at, Sum: shortHash(doc.Text()), Prose: proseOf(doc), Messages: map[string]time.Time{}}
	for _, section := range doc.Sections() {
		for _, item := range section.Items {
			id := item.ID()
			said, isNew := messages[id]
			if isOurs := isTagged(item) && (isNew || !origin.WasEdited(item)); !isOurs {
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
