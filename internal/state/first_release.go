package state

import (
	"slices"
	"strings"
	"time"

	"handoff/handoff"
)

// FirstRelease is the part of the state that only the first release wrote.
type FirstRelease struct {
	// Seen holds a hash of each line that `new` took. Such a line that is missing now was deleted.
	Seen    []string `json:"seen,omitempty"`
	Written Write    `json:"written,omitzero"`
}

// upgrade fills in what the first release did not note. Its receipts have no time, so they get that of the file.
func (s *State) upgrade(lastChanged time.Time) {
	if s.Written.Stamp != "" {
		s.Writes, s.Written = append(s.Writes, s.Written), Write{}
	}
	granted := map[string]time.Time{}
	for _, receipt := range s.Receipts {
		granted[receipt] = s.Granted[receipt]
		if granted[receipt].IsZero() {
			granted[receipt] = lastChanged
		}
	}
	s.Granted = granted
}

func (r FirstRelease) saw(parts ...string) bool {
	return len(r.Seen) > 0 && slices.Contains(r.Seen, shortHash(strings.Join(parts, "\x00")))
}

// Took reports whether the first release wrote a step, a choice or a deferral once.
func (r FirstRelease) Took(item handoff.Item, said time.Time) bool {
	return r.saw("step", item.ID()) || r.saw("quote", item.String()) || item.Step && r.saw("heard", item.Text, said.UTC().String())
}

// TookRevert reports whether it wrote the dead end for a commit once.
func (r FirstRelease) TookRevert(hash string) bool { return r.saw("revert", hash) }

// FoundTicked is its [State.CameTicked].
func (r FirstRelease) FoundTicked(id string) bool { return r.saw("found ticked", id) }
