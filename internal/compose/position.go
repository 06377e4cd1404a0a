package compose

import (
	"cmp"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/session"
	"handoff/internal/shell"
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
	if c.Previous == nil || cmp.Or(stamp.Updated, stamp.At).Before(c.read.Stamped) {
		c.read = state.Position{Reset: c.read.Reset, Upto: c.read.Reset}
	}
}

// advance notes that the handoff now tells of the whole session.
func (c *composer) advance() {
	stamp, _ := c.doc.Stamp()
	c.Position.Upto, c.Position.Stamped, c.Position.Noted = c.Session.End(), cmp.Or(stamp.Updated, stamp.At), nil
	for _, kind := range []handoff.Kind{handoff.State, handoff.Next, handoff.Questions} {
		if len(c.notes(kind)) > 0 || c.Notes != nil && c.Notes.Has(kind) || c.notesStand(kind) {
			c.Position.Noted = append(c.Position.Noted, kind)
		}
	}
}

// isOver reports whether an event belongs to a task that a reset ended.
func (c *composer) isOver(e session.Event) bool {
	return !c.read.Reset.IsZero() && !e.Time.After(c.read.Reset)
}

// hasNew reports whether an event that match accepts came after the previous handoff.
func (c *composer) hasNew(match func(session.Event) bool) bool {
	return slices.ContainsFunc(c.workEvents(), func(e session.Event) bool { return match(e) && (c.read.Upto.IsZero() || e.Time.After(c.read.Upto)) })
}

// hasNews reports whether there is anything to tell that the previous handoff has not seen.
func (c *composer) hasNews() bool {
	return c.Summary != "" || c.hasNew(func(e session.Event) bool { return e.Kind != session.Call && e.Via != session.Builtin })
}

// changesNoFile reports whether the session has changed no file since the previous
// handoff. It may be a side question, so what it tells replaces nothing.
func (c *composer) changesNoFile() bool {
	const mostCommands = 100 // nobody runs more for a side question, nor plans, nor fills a context
	commands := 0
	return c.Summary == "" && !c.hasNew(func(e session.Event) bool {
		if e.Kind == session.Run && e.Status != session.Refused {
			commands++
			return commands > mostCommands || c.writesToProject(e)
		}
		_, edited := c.editedPath(e)
		return edited || e.Kind == session.Plan || e.Kind == session.Summary
	})
}

func (c *composer) writesToProject(run session.Event) bool {
	const here = "/project" // stands for the folder that the command runs in
	return makesCommit(run) || slices.ContainsFunc(shell.Parse(run.Text, shell.Place{Dir: here}).Writes, func(w shell.Access) bool {
		return strings.HasPrefix(w.Path, here+"/") || strings.HasPrefix(w.Path, c.Root+"/")
	})
}

func makesCommit(e session.Event) bool {
	return e.Kind == session.Run && strings.Contains(e.Text, "git commit")
}

// notesStand reports whether notes wrote a section since the last request. They outrank the reply that follows them.
func (c *composer) notesStand(kind handoff.Kind) bool {
	return slices.Contains(c.read.Noted, kind) && !c.hasNew(isRequest)
}
