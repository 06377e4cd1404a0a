package state

import (
	"fmt"
	"slices"
	"time"

	"handoff/rails"
)

// receipt covers all that a permission allows, so that an edited line is no longer confirmed.
func receipt(p rails.Permission) string {
	const bytes = 16 // too many for another permission to be made to match
	return digest(fmt.Sprintf("%s\x00%s\x00%s\x00%d", p.ID, p.On, p.Pattern, p.Until.Unix()), bytes)
}

// Grant notes that the user has granted a permission.
func (s *State) Grant(p rails.Permission, at time.Time) {
	s.Revoke(p)
	s.Removed = slices.DeleteFunc(s.Removed, func(r Removal) bool { return r.ID == p.ID && r.Pending })
	s.Receipts = append(s.Receipts, receipt(p))
	s.Granted[receipt(p)] = at
}

// Revoke undoes [State.Grant].
func (s *State) Revoke(p rails.Permission) {
	s.Receipts = slices.DeleteFunc(s.Receipts, func(r string) bool { return r == receipt(p) })
	delete(s.Granted, receipt(p))
}

// GrantedAt returns when the user granted a permission, and whether they did.
func (s State) GrantedAt(p rails.Permission) (time.Time, bool) {
	return s.Granted[receipt(p)], slices.Contains(s.Receipts, receipt(p))
}
