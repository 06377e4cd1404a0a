package compose

import (
	"slices"
	"time"

	"handoff/handoff"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/talk"
	"handoff/rails"
)

// The room, in characters, for what one session adds in the user's words. Marked lines are not held to it.
const (
	railsRoom     = 1400
	deferralsRoom = 500
)

func (c *composer) writeRails() {
	var pointer []handoff.Item
	if len(c.RailFiles) > 0 {
		pointer = append(pointer, handoff.NewItem(phrase.Pointer(c.RailFiles[:min(len(c.RailFiles), 6)])))
	}
	c.replace(handoff.Rails, func(item handoff.Item) bool { return phrase.IsPointer(item.Text) }, pointer)
	c.dropUnrailed()
	c.quoteHeard(handoff.Rails, c.sureOrNoted(handoff.Rails, phrase.Rail, phrase.Hold), railsRoom)
	c.dropReleased()
	c.writeLaterWords()
	c.countUnsure()
	c.writePermissions()
	c.dropPermissions("expired", func(p rails.Permission) bool { return p.Expired(c.Now) })
	c.dropPermissions("taken back", c.Heard.Revokes)
	c.reportReset()
}

// sureOrNoted returns the sure lines of the first kind, and those of any of the
// kinds that the notes restate. A note that the user's words do not back is refused.
func (c *composer) sureOrNoted(section handoff.Kind, kinds ...phrase.Kind) []hear.Line {
	lines := slices.DeleteFunc(c.Heard.Live(kinds[0]), func(l hear.Line) bool { return !l.Sure })
	for _, note := range c.absent(section, c.notes(section), nil) {
		if line, ok := c.Heard.Backing(note.Text, kinds...); ok {
			lines = append(lines, line)
		} else if !phrase.IsPointer(note.Text) && !c.isStanding(note.Text) {
			c.Refused = append(c.Refused, Line{section, note, "the user did not type it"})
		}
	}
	return lines
}

// isStanding reports whether a rail in a file says the same.
func (c *composer) isStanding(text string) bool {
	written := slices.Concat(rails.ReadHandoff("", c.doc, c.railOptions()).Rails, c.Standing)
	return len(rails.Diff([]rails.Rail{rails.New(text, c.railOptions())}, written)) == 0
}

func (c *composer) railOptions() rails.Options {
	return rails.Options{Zone: c.Now.Location(), NoDerived: true}
}

// Quotable returns a typed line as the handoff quotes it.
func Quotable(text, home string) string {
	const longest = 2000 // characters; only a marked line can be so long
	return markdown.Clip(talk.Clean(markdown.Fold(text), home), longest)
}

func (c *composer) quoted(line hear.Line) handoff.Item {
	return c.dated(handoff.NewQuote(Quotable(line.Text, c.Home), c.local(line.Time)), line.Time)
}

// quoteHeard writes the lines that the section lacks. The newest take the room first.
func (c *composer) quoteHeard(kind handoff.Kind, lines []hear.Line, room int) {
	var items, crowdedOut []handoff.Item
	for _, line := range slices.Backward(lines) {
		item := c.quoted(line)
		item.Step = kind == handoff.Next
		isKept := slices.ContainsFunc(c.Standing, func(r rails.Rail) bool { return r.ID == item.ID() })
		if isKept || c.isReset(line) && kind != handoff.Facts || c.Local.Took(item, line.Time) {
			continue
		}
		if line.Marked {
			items = append(items, item)
		} else if room -= len([]rune(item.String())); room >= 0 {
			items = append(items, item)
		} else {
			crowdedOut = append(crowdedOut, item)
		}
	}
	for _, item := range c.absent(kind, crowdedOut, nil) {
		c.Refused = append(c.Refused, Line{kind, item, "newer lines took the room (`handoff rails` still has it)"})
	}
	slices.Reverse(items)
	c.carryQuoted(kind, items)
}

func (c *composer) countUnsure() {
	written := c.doc.Items(handoff.Rails)
	for _, line := range c.Heard.Live(phrase.Rail) {
		if !line.Sure && !line.Doubted && line.Time.After(c.read.Upto) && !slices.ContainsFunc(written, func(item handoff.Item) bool { return item.ID() == line.ID() }) {
			c.Unsure++
		}
	}
}

// isReset reports whether a line belongs to the task that ends. One typed since the last handoff may open the next.
func (c *composer) isReset(line hear.Line) bool {
	return c.Reset && (line.Event == hear.Inherited || !line.Time.After(c.read.Reset))
}

func (c *composer) dropUnrailed() {
	for _, kind := range []handoff.Kind{handoff.Rails, handoff.Facts} {
		c.drop(kind, "ended by the user", func(item handoff.Item) bool { return item.Voice() == handoff.User && c.Heard.Unrails(item.Text) })
	}
}

// writeLaterWords sets beside a rail what the user has since allowed, for as long as the rail stands.
func (c *composer) writeLaterWords() {
	written := c.doc.Items(handoff.Rails)
	var notes []handoff.Item
	for _, line := range c.Heard.Live(phrase.Rail) {
		for _, later := range line.Loosening() {
			if rail := c.quoted(line); slices.ContainsFunc(written, func(item handoff.Item) bool { return item.Text == rail.Text }) {
				note := handoff.NewItem(markdown.Escape(phrase.LaterNote(rail.Text, Quotable(later, c.Home))), handoff.User.On(c.Now))
				notes = append(notes, c.dated(note, line.Time))
			}
		}
	}
	c.carryQuoted(handoff.Rails, notes)
	c.drop(handoff.Rails, "its rail has ended", func(note handoff.Item) bool {
		return phrase.IsLaterNote(note.Text) && !slices.ContainsFunc(written, func(rail handoff.Item) bool {
			_, isOn := phrase.LaterOn(rail.Text, note.Text)
			return isOn
		})
	})
}

// dropReleased removes a hold that notes had brought in, once its go-ahead has come.
func (c *composer) dropReleased() {
	released := map[string]bool{}
	for _, line := range c.Heard.Lines {
		if line.Kind == phrase.Hold {
			released[line.ID()] = !line.IsLive()
		}
	}
	c.drop(handoff.Rails, "released", func(item handoff.Item) bool { return item.Voice() == handoff.User && released[item.ID()] })
}

// writePermissions writes those with a stated end. The others last for their session only.
func (c *composer) writePermissions() {
	noted := len(c.notes(handoff.Permissions)) > 0
	for _, line := range c.sureOrNoted(handoff.Permissions, phrase.Permission) {
		item, granted := c.quoted(line), line.Permissions(c.Now.Location())
		if granted[0].Until.IsZero() && noted {
			c.Refused = append(c.Refused, Line{handoff.Permissions, item, "the user gave it no end"})
		}
		if granted[0].Until.IsZero() || granted[0].Expired(c.Now) || !line.Sure {
			continue
		}
		for _, p := range granted {
			if p.Pattern != "" {
				item.Tags = append(item.Tags, p.Tag())
			}
		}
		item.Tags = append(item.Tags, UntilTag(granted[0].Until))
		for _, item := range c.carry(handoff.Permissions, []handoff.Item{item}) {
			c.Quoted = append(c.Quoted, Line{Kind: handoff.Permissions, Item: item})
			for _, p := range granted {
				c.Granted = append(c.Granted, Grant{p, line.Time})
			}
		}
	}
}

// UntilTag returns the tag for the end of a permission. It names the zone, so it means the same on every machine.
func UntilTag(end time.Time) handoff.Tag {
	return handoff.Tag{Name: "until", Value: end.Format("2006-01-02T15:04Z07:00")}
}

func (c *composer) dropPermissions(why string, ended func(rails.Permission) bool) {
	set := rails.ReadHandoff("", c.doc, c.railOptions())
	c.drop(handoff.Permissions, why, func(item handoff.Item) bool {
		return slices.ContainsFunc(set.Permissions, func(p rails.Permission) bool { return p.Start == item.Start && ended(p) })
	})
}

func (c *composer) drop(kind handoff.Kind, why string, ended func(handoff.Item) bool) {
	gone := slices.DeleteFunc(c.doc.Items(kind), func(item handoff.Item) bool { return !ended(item) })
	for _, item := range gone {
		c.Removed = append(c.Removed, Line{kind, item, why})
	}
	c.edit(c.doc.Remove(gone...))
}

func (c *composer) writeDeferrals() {
	c.quoteHeard(handoff.Next, slices.DeleteFunc(c.Heard.Live(phrase.Deferral), func(l hear.Line) bool { return !l.Sure }), deferralsRoom)
}

// reportReset lists the typed lines that a reset ends and that were never written.
func (c *composer) reportReset() {
	for _, line := range c.Heard.Live(phrase.Rail, phrase.Hold, phrase.Deferral) {
		item := handoff.NewQuote(line.Text, line.Time)
		isListed := slices.ContainsFunc(c.Removed, func(l Line) bool { return l.Item.Text == item.Text })
		if c.isReset(line) && !isListed && line.Kind == phrase.Deferral {
			c.Removed = append(c.Removed, Line{handoff.Next, item, "reset"})
		} else if c.isReset(line) && !isListed {
			c.Removed = append(c.Removed, Line{handoff.Rails, item, "reset"})
		}
	}
}

const holdLead = "Waiting for the user's go-ahead: "

// withHolds adds the session's live holds to the state, which a later session replaces: in Rails they would last.
func (c *composer) withHolds(told []handoff.Item) []handoff.Item {
	var holds []handoff.Item
	for _, line := range c.Heard.Lines {
		if line.Kind != phrase.Hold || !line.Sure {
			continue
		}
		item := c.said(handoff.User, line.Time, holdLead+`"`+c.prose(line.Text, 300)+`"`)
		told = slices.DeleteFunc(told, func(old handoff.Item) bool { return old.Text == item.Text })
		if line.IsLive() && !c.isReset(line) {
			holds = append(holds, item)
		}
	}
	return append(told, newest(holds, 500)...)
}
