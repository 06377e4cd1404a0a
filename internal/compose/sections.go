package compose

import (
	"slices"

	"handoff/handoff"
)

// wasRemoved reports whether the user has removed a line since it was said. What notes or git say now is new.
func (c *composer) wasRemoved(item handoff.Item) bool {
	at, dated := c.saidAt[item.ID()]
	isDeletedRequest := item.Voice() == handoff.User && c.Local.Removed.CoversMessage(c.Made[item.ID()])
	return isDeletedRequest || dated && !at.Equal(c.Now) && c.Local.Removed.Covers(item.ID(), at)
}

// carry appends the items that the section lacks, and returns them.
func (c *composer) carry(kind handoff.Kind, items []handoff.Item) []handoff.Item {
	if items = c.absent(kind, items, nil); len(items) > 0 {
		c.edit(c.doc.Append(kind, items...))
	}
	return items
}

// absent returns the items that the section does not hold and the user has not
// removed, leaving aside the old items that ignore accepts.
func (c *composer) absent(kind handoff.Kind, items []handoff.Item, ignore func(handoff.Item) bool) []handoff.Item {
	if len(items) == 0 {
		return nil
	}
	have := map[string]bool{}
	for _, item := range c.doc.Items(kind) {
		if ignore == nil || !ignore(item) {
			have[item.Text] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(items), func(item handoff.Item) bool {
		held := have[item.Text] || item.IsNone() || c.wasRemoved(item)
		have[item.Text] = true
		return held
	})
}

// replace puts items at the start of a section, in place of the old ones that
// outdated accepts and no person has edited. One that says the same as an old one keeps its date.
func (c *composer) replace(kind handoff.Kind, outdated func(handoff.Item) bool, items []handoff.Item) {
	goes := func(item handoff.Item) bool { return outdated(item) && !c.wasEdited(item) }
	old := slices.DeleteFunc(c.doc.Items(kind), func(item handoff.Item) bool { return !goes(item) })
	items = c.absent(kind, items, goes)
	same := func(a, b handoff.Item) bool { return a.Markdown == b.Markdown && a.Voice() == b.Voice() }
	if slices.EqualFunc(old, items, same) {
		return
	}
	for _, o := range old {
		if at := slices.IndexFunc(items, func(item handoff.Item) bool { return same(o, item) }); at >= 0 {
			items[at].Tags = o.Tags
		} else if o.Voice() != handoff.Git && o.Voice() != "" {
			c.Replaced = append(c.Replaced, Line{Kind: kind, Item: o})
		}
	}
	c.edit(c.doc.Remove(old...))
	if len(items) > 0 {
		c.edit(c.doc.Prepend(kind, items...))
	} else if kind != handoff.Next && kind != handoff.Rails && kind != handoff.State {
		c.edit(c.doc.RemoveEmpty(kind))
	}
}

// wasEdited reports whether a person has added words or sub-items to a line of ours.
func (c *composer) wasEdited(item handoff.Item) bool {
	_, made := c.Made[item.ID()]
	return !made && c.Origin.WasEdited(item)
}
