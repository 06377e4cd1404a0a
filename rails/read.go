package rails

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/heading"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
)

// Read finds the rails and permissions of an instruction file such as
// CLAUDE.md: sentences that restrict, under any heading, and all items under a
// heading that is just "Rails", "Permissions" or the like. name is used in places.
func Read(name string, data []byte, opts Options) (Set, error) {
	file, err := markdown.Parse(data)
	if err != nil {
		return Set{}, fmt.Errorf("%s: %w", name, err)
	}
	r := reader{name: name, file: file, opts: opts, paths: scopePaths(file.FrontMatter)}
	for i, b := range file.Blocks {
		switch b.Kind {
		case markdown.Heading:
			r.heading(b)
		case markdown.Paragraph, markdown.Item, markdown.Row, markdown.Header:
			var next markdown.Block
			if i+1 < len(file.Blocks) {
				next = file.Blocks[i+1]
			}
			r.block(b, next)
		case markdown.Code, markdown.Comment:
		}
	}
	return r.set, nil
}

// ReadHandoff finds the rails and permissions of a handoff: every item of those
// sections, and elsewhere the sentences that a person wrote and that restrict.
func ReadHandoff(name string, doc *handoff.Document, opts Options) Set {
	r := reader{name: name, opts: opts}
	r.set.HasRails, r.set.HasPermissions = doc.Has(handoff.Rails), doc.Has(handoff.Permissions)
	for _, s := range doc.Sections() {
		for _, item := range s.Items {
			place := Place{File: name, Line: item.Line, Start: item.Start, End: item.End}
			if holdsNoRule(item) {
				continue
			}
			r.noteBadTag(item, place)
			switch {
			case isOneRule(item, s.Kind):
				r.addRule(item, place, s.Kind)
			case item.Voice() == "" && maySetRules(s.Kind):
				place.End = place.Start // the item holds more than the rail, so removing the rail takes nothing out
				for _, span := range phrase.Sentences(item.Markdown) {
					if sentence := item.Markdown[span.Start:span.End]; phrase.Commands(markdown.Plain(sentence)) {
						r.addRail(handoff.ParseItem(sentence), place)
					}
				}
			}
		}
	}
	return r.set
}

func holdsNoRule(item handoff.Item) bool {
	isLaterNote := item.Voice() == handoff.User && phrase.IsLaterNote(item.Text)
	return item.IsCode() || item.IsNone() || phrase.IsPointer(item.Text) || isLaterNote
}

// maySetRules is false for steps, dead ends and the like, where "don't" tells of the work.
func maySetRules(kind handoff.Kind) bool {
	return slices.Contains([]handoff.Kind{handoff.Other, handoff.State, handoff.Goal, handoff.Commands, handoff.Files}, kind)
}

// reader gathers the rails and permissions of one file.
type reader struct {
	name  string
	file  *markdown.File
	opts  Options
	paths []string
	set   Set

	kind      handoff.Kind // of the section that is being read
	kindLevel int
	leads     []lead
	listsGaps bool // the section lists what is missing, so "no export" bans nothing
}

// lead is a line that opens a list. One such as "Never:" makes a prohibition of each item.
type lead struct {
	text  string
	depth int // of the block that holds it; -1 for a heading
}

func withLead(lead, item string) string { return strings.TrimRight(lead, ":： ") + ": " + item }

func (r *reader) heading(b markdown.Block) {
	title := markdown.Plain(r.file.Join(b.Lines))
	if kind := handoff.Kind(heading.Label(title)); kind != handoff.Other || b.Level <= r.kindLevel {
		r.kind, r.kindLevel = kind, b.Level
	}
	r.set.HasRails = r.set.HasRails || r.kind == handoff.Rails
	r.set.HasPermissions = r.set.HasPermissions || r.kind == handoff.Permissions
	r.leads, r.listsGaps = []lead{{title, -1}}, phrase.ReportsGaps(title)
	if item := handoff.ParseItem(title); hasTag(item, "deny", "ask") || phrase.Restricts(title) && !phrase.LeadsBans(title) {
		r.addRail(item, r.place(b.Start, b.End))
	}
}

// block reads a paragraph, an item or a row. next is the block after it, or zero.
func (r *reader) block(b, next markdown.Block) {
	for len(r.leads) > 0 && r.leads[len(r.leads)-1].depth >= b.Depth {
		r.leads = r.leads[:len(r.leads)-1]
	}
	opensList := next.Kind == markdown.Item && next.Depth > b.Depth
	text := markdown.Plain(r.file.Join(b.Lines))
	if opensList && phrase.LeadsBans(text) {
		r.leads = append(r.leads, lead{text, b.Depth})
		return
	}
	const maxLabel = 30 // bytes; a longer line is a sentence about the same list
	if opensList && b.Depth == 0 && len(text) < maxLabel {
		r.leads = nil // another label, such as "Do:", ends the heading's list
	}
	// A tag ends an entry, even inside a paragraph.
	start := 0
	for i, line := range b.Lines {
		if i+1 == len(b.Lines) || endsInTag(r.file.Slice(line)) {
			r.entry(entry{b.Kind, b.Lines[start : i+1], opensList, next})
			start = i + 1
		}
	}
	if sentences := phrase.Sentences(text); opensList && len(sentences) > 0 {
		r.leads = append(r.leads, lead{text[sentences[len(sentences)-1].Start:], b.Depth})
	}
}

func endsInTag(line string) bool {
	return strings.HasSuffix(line, "]") && len(handoff.ParseItem(line).Tags) > 0
}

func (r *reader) noteBadTag(item handoff.Item, place Place) {
	if message := badTagIn(item.Markdown); message != "" && item.Voice() == "" {
		r.set.Faults = append(r.set.Faults, Fault{place, message})
	}
}

func (r *reader) place(start, end int) Place {
	return Place{File: r.name, Line: r.file.Line(start), Start: start, End: end}
}

// isOneRule reports whether an item's tags or section make one rail or permission of all of it.
func isOneRule(item handoff.Item, section handoff.Kind) bool {
	return hasTag(item, "deny", "ask", "guard", "allow") || section == handoff.Rails || section == handoff.Permissions
}

// addRule adds an item for which [isOneRule] holds. Its tags count before its section.
func (r *reader) addRule(item handoff.Item, place Place, section handoff.Kind) {
	switch {
	case hasTag(item, "deny", "ask", "guard"):
		r.addRail(item, place)
	case hasTag(item, "allow"), section == handoff.Permissions && !phrase.Restricts(markdown.Plain(item.Text)):
		r.addPermission(item, place)
	default:
		r.addRail(item, place)
	}
}

// plain returns the text of an item for lists. A quote stays exactly as typed.
func plain(item handoff.Item) string {
	if !strings.Contains(item.Markdown, "**") && !strings.Contains(item.Markdown, "](") {
		return item.Text
	}
	return markdown.Plain(item.Markdown)
}

// ID returns the id of a rail or permission with the given text.
func ID(text string) string { return handoff.Item{Text: text}.ID() }

func (r *reader) addRail(item handoff.Item, place Place) {
	rail := Rail{Place: place, Text: plain(item), Paths: r.paths, Voice: item.Voice(), Date: item.Date()}
	rail.ID = ID(rail.Text)
	for _, tag := range item.Tags {
		if tag.Name == "deny" || tag.Name == "ask" {
			if guard, err := guardOf(tag); r.accepts(tag, place, err) {
				rail.Guards = append(rail.Guards, guard)
			}
		}
	}
	if hasTag(item, "guard") {
		rail.Guards = nil
	} else if !hasTag(item, "deny", "ask") && len(r.paths) == 0 { // a rail for some paths bans nothing everywhere
		rail.Guards = derive(rail.Text, r.opts)
	}
	r.set.Rails = append(r.set.Rails, rail)
}

// addPermission adds one permission for each allow tag, or one without a pattern.
func (r *reader) addPermission(item handoff.Item, place Place) {
	p := Permission{Place: place, Text: plain(item), Voice: item.Voice()}
	p.ID = ID(p.Text)
	for _, tag := range item.Tags {
		if tag.Name == "until" {
			p.Until, _ = tag.Time(cmp.Or(r.opts.Zone, time.Local))
		}
	}
	before := len(r.set.Permissions)
	for _, tag := range item.Tags {
		if tag.Name != "allow" {
			continue
		}
		err := actionOf(tag).Validate(tag.Value)
		if tag.Conditions != "" {
			err = errors.New("a permission takes no condition; put all of it into the pattern")
		}
		if r.accepts(tag, place, err) {
			p.On, p.Pattern = actionOf(tag), tag.Value
			r.set.Permissions = append(r.set.Permissions, p)
		}
	}
	if len(r.set.Permissions) == before {
		r.set.Permissions = append(r.set.Permissions, p)
	}
}

func (r *reader) accepts(tag handoff.Tag, place Place, err error) bool {
	if err != nil {
		r.set.Faults = append(r.set.Faults, Fault{place, fmt.Sprintf("%s has no effect: %v", tag, err)})
	}
	return err == nil
}
