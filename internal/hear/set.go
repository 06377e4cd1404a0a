package hear

import (
	"slices"
	"time"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/rails"
)

// Over returns what binds now: the rails and permissions of the files, without
// those that the user ended, and with the sure ones of the session.
func (h Heard) Over(files rails.Set, opts rails.Options, zone *time.Location) rails.Set {
	set := files
	set.Rails = slices.DeleteFunc(slices.Clone(files.Rails), func(r rails.Rail) bool { return r.Voice == handoff.User && h.Unrails(r.Text) })
	set.Permissions = slices.DeleteFunc(slices.Clone(files.Permissions), h.Revokes)
	for _, line := range h.Live(phrase.Rail, phrase.Hold, phrase.Permission) {
		id := line.ID()
		switch {
		case !line.Sure:
		case line.Kind == phrase.Permission:
			set.Permissions = slices.DeleteFunc(set.Permissions, func(p rails.Permission) bool { return p.ID == id && !p.Confirmed })
			if !slices.ContainsFunc(set.Permissions, func(p rails.Permission) bool { return p.ID == id }) {
				set.Permissions = append(set.Permissions, line.Permissions(zone)...)
			}
		case !slices.ContainsFunc(set.Rails, func(r rails.Rail) bool { return r.ID == id && r.Folder == "" }):
			rail := rails.New(markdown.Fold(line.Text), opts)
			rail.Voice, rail.Date = handoff.User, line.Time.In(zone).Format(time.DateOnly)
			if line.Kind == phrase.Rail || len(rail.Guards) > 0 {
				set.Rails = append(set.Rails, rail)
			}
		}
	}
	return set
}

// Permissions returns what a typed permission allows: one entry for each
// pattern, or one without a pattern if its words are not wholly understood.
func (l Line) Permissions(zone *time.Location) []rails.Permission {
	p := rails.Permission{ID: l.ID(), Text: markdown.Fold(l.Text), Voice: handoff.User, Confirmed: true}
	if end, ok := phrase.StatedEnd(l.Text, l.Time.In(zone)); ok && !l.Time.IsZero() {
		p.Until = end
	}
	var granted []rails.Permission
	for _, deed := range phrase.Grants(l.Text) {
		// A permission cannot say "only while on this branch".
		if p.On, p.Pattern = rails.Action(deed.On), deed.Pattern; deed.Branch == "" && p.On.Validate(p.Pattern) == nil {
			granted = append(granted, p)
		}
	}
	if len(granted) == 0 {
		p.On, p.Pattern = "", ""
		return []rails.Permission{p}
	}
	return granted
}

// Backing returns the user's own words for what a model has written down as their rail or permission.
func (h Heard) Backing(claim string, kinds ...phrase.Kind) (Line, bool) {
	terms, forbids := phrase.TermsOf(claim), phrase.ForceOf(claim).Forbids
	best, most := Line{}, 0.0
	for _, line := range h.Live(kinds...) {
		share := (terms.Share(line.Terms) + line.Terms.Share(terms)) / 2
		if share >= max(most, sameSubject) && (share == 1 || forbids == phrase.ForceOf(line.Text).Forbids) {
			best, most = line, share
		}
	}
	return best, most > 0
}
