package compose

import (
	"slices"

	"handoff/handoff"
	"handoff/rails"
)

func (c *composer) writeRails() {
	var pointer []handoff.Item
	if len(c.RailFiles) > 0 {
		pointer = append(pointer, handoff.NewItem(rails.Pointer(c.RailFiles[:min(len(c.RailFiles), 6)])))
	}
	c.replace(handoff.Rails, func(item handoff.Item) bool { return rails.IsPointer(item.Text) }, pointer)
	c.dropExpired()
	for _, kind := range []handoff.Kind{handoff.Rails, handoff.Permissions} {
		for _, item := range c.absent(kind, c.notes(kind), nil) {
			c.Refused = append(c.Refused, Line{kind, item, "the user did not type it"})
		}
	}
}

func (c *composer) dropExpired() {
	set := rails.ReadHandoff("", c.doc, rails.Options{Zone: c.Now.Location(), NoDerived: true})
	var gone []handoff.Item
	for _, item := range c.doc.Items(handoff.Permissions) {
		if slices.ContainsFunc(set.Permissions, func(p rails.Permission) bool { return p.Start == item.Start && p.Expired(c.Now) }) {
			gone, c.Removed = append(gone, item), append(c.Removed, Line{handoff.Permissions, item, "expired"})
		}
	}
	c.edit(c.doc.Remove(gone...))
}
