package project

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"handoff/handoff"
	"handoff/rails"
)

// Drop is a heard line that the user took back.
type Drop struct {
	ID string    `json:"id"`
	At time.Time `json:"at"`
}

// Drops is a list of them.
type Drops []Drop

// Cover reports whether a line that was said at a time has been dropped since.
func (d Drops) Cover(id string, said time.Time) bool {
	return slices.ContainsFunc(d, func(drop Drop) bool { return drop.ID == id && !said.After(drop.At) })
}

// Written is what the last `new` left in the handoff.
type Written struct {
	Stamp  string    `json:"stamp"`
	At     time.Time `json:"at"`
	Quotes []string  `json:"quotes,omitempty"` // the ids of the quoted rails and facts
}

// Drop notes that the user took lines back.
func (s *State) Drop(at time.Time, ids ...string) {
	s.Dropped = slices.DeleteFunc(s.Dropped, func(d Drop) bool { return slices.Contains(ids, d.ID) })
	for _, id := range ids {
		s.Dropped = append(s.Dropped, Drop{id, at})
	}
	s.Dropped = s.Dropped[max(0, len(s.Dropped)-maxSeen):]
}

// Drops returns what the user took back, by a command or by deleting its line.
// Under another stamp, as after a checkout, a missing line was not deleted.
func (s State) Drops(c Contents) Drops {
	drops := slices.Clone(s.Dropped)
	if c.Doc == nil {
		return drops
	}
	if stamp, _ := c.Doc.Stamp(); stamp.String() != s.Written.Stamp {
		return drops
	}
	present := map[string]bool{}
	for _, rail := range c.Rails {
		present[rail.ID] = true
	}
	for _, item := range c.Doc.Items(handoff.Facts) {
		present[item.ID()] = true
	}
	for _, id := range s.Written.Quotes {
		if !present[id] {
			drops = append(drops, Drop{id, s.Written.At})
		}
	}
	return drops
}

// Wrote notes the handoff that `new` has just written.
func (s *State) Wrote(doc *handoff.Document, at time.Time) {
	stamp, _ := doc.Stamp()
	s.Written = Written{Stamp: stamp.String(), At: at}
	for _, item := range append(doc.Items(handoff.Rails), doc.Items(handoff.Facts)...) {
		if item.Voice() == handoff.User {
			s.Written.Quotes = append(s.Written.Quotes, item.ID())
		}
	}
}

// receipt covers all that a permission allows, so that an edited line is no longer confirmed.
func receipt(p rails.Permission) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%d", p.ID, p.On, p.Pattern, p.Until.Unix()))
	return fmt.Sprintf("%x", sum[:16])
}

// Confirm notes that the user has granted permissions.
func (s *State) Confirm(permissions ...rails.Permission) {
	s.Revoke(permissions...)
	for _, p := range permissions {
		s.Receipts = append(s.Receipts, receipt(p))
	}
}

// Revoke undoes [State.Confirm].
func (s *State) Revoke(permissions ...rails.Permission) {
	for _, p := range permissions {
		s.Receipts = slices.DeleteFunc(s.Receipts, func(r string) bool { return r == receipt(p) })
	}
}

// confirm marks the permissions that have a receipt.
func (p *Project) confirm(permissions []rails.Permission) error {
	if len(permissions) == 0 {
		return nil
	}
	state, err := p.State()
	for i := range permissions {
		permissions[i].Confirmed = slices.Contains(state.Receipts, receipt(permissions[i]))
	}
	return err
}
