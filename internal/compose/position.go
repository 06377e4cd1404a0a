package compose

import (
	"slices"

	"handoff/handoff"
	"handoff/internal/session"
	"handoff/internal/state"
)

// findPosition works out how much of the session the previous handoff has taken in.
func (c *composer) findPosition(stamp handoff.Stamp) {
	c.read = c.Local.Position(c.Session.ID)
	if c.Reset {
		// What was typed since the last handoff may open the next task.
		c.read.Reset = c.read.Upto
	}
	c.Position = c.read
	// Git has put an older version in its place, or taken it away.
	if c.Previous == nil || stamp.At.Before(c.read.Stamped) {
		c.read = state.Position{Reset: c.read.Reset, Upto: c.read.Reset}
	}
}

// advance notes that the handoff now tells of the whole session.
func (c *composer) advance() {
	stamp, _ := c.doc.Stamp()
	c.Position.Upto, c.Position.Stamped, c.Position.Noted = c.Session.End(), stamp.At, nil
	for _, kind := range []handoff.Kind{handoff.State, handoff.Next, handoff.Questions} {
		if len(c.notes(kind)) > 0 || c.Notes != nil && c.Notes.Has(kind) || c.notesStand(kind) {
			c.Position.Noted = append(c.Position.Noted, kind)
		}
	}
}

// hasNew reports whether an event that match accepts came after the previous handoff.
func (c *composer) hasNew(match func(session.Event) bool) bool {
	return slices.ContainsFunc(c.workEvents(), func(e session.Event) bool { return match(e) && (c.read.Upto.IsZero() || e.Time.After(c.read.Upto)) })
}

// hasNews reports whether there is anything to tell that the previous handoff has not seen.
func (c *composer) hasNews() bool {
	return c.Summary != "" || c.hasNew(func(e session.Event) bool { return e.Kind != session.Call && e.Via != session.Builtin })
}

// notesStand reports whether notes wrote a section since the last request. They outrank the reply that follows them.
func (c *composer) notesStand(kind handoff.Kind) bool {
	return slices.Contains(c.read.Noted, kind) && !c.hasNew(isRequest)
}
