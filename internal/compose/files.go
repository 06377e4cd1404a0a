package compose

import (
	"path"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/session"
)

const (
	editedLead   = "Edited: "
	listedLead   = "Named in the last summary: "
	planFileLead = "Plan: "
)

// editedPath returns, from the project's root, the file that an event changed inside it.
func (c *composer) editedPath(e session.Event) (string, bool) {
	if e.Kind != session.Edit || e.Status == session.Refused || e.Status == session.Failed || e.Text == "" {
		return "", false
	}
	slashed := func(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }
	name := slashed(e.Text)
	if !path.IsAbs(name) && !strings.Contains(name, ":/") {
		name = path.Join(slashed(c.Session.Dir), name)
	}
	// A transcript from another checkout has its own root.
	for _, root := range []string{c.Root, c.Session.Dir} {
		if rel, ok := strings.CutPrefix(name, slashed(root)+"/"); ok && !strings.EqualFold(path.Base(rel), "HANDOFF.md") {
			return rel, true
		}
	}
	return "", false
}

func (c *composer) writeFiles() {
	var names []string
	var items []handoff.Item
	var last time.Time
	listed := map[string]bool{}
	for _, e := range slices.Backward(c.Session.Events) {
		if name, ok := c.editedPath(e); ok && !listed[name] {
			listed[name] = true
			if names = append(names, name); last.IsZero() {
				last = e.Time
			}
		}
		if e.Kind == session.Plan && e.About != "" && len(items) == 0 {
			items = append(items, c.said(handoff.Agent, e.Time, planFileLead+c.code(e.About, 160)))
		}
	}
	if len(names) > 0 {
		items = slices.Insert(items, 0, c.said(handoff.Agent, last, editedLead+c.paths(names, 5)+"."))
	}
	if listed := c.summaryFiles(names); len(listed) > 0 {
		items = append(items, c.said(handoff.Summary, c.summary.at, listedLead+c.paths(listed, len(listed))+"."))
	}
	if len(items) > 0 && c.hasNews() && !c.Behind {
		c.replace(handoff.Files, func(item handoff.Item) bool {
			return isExtracted(item) && (strings.HasPrefix(item.Text, editedLead) || strings.HasPrefix(item.Text, planFileLead) || strings.HasPrefix(item.Text, listedLead))
		}, items)
	}
	c.carry(handoff.Files, c.notes(handoff.Files))
}
