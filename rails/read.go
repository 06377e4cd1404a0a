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
			r.block(b, file.Blocks[i+1:])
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
			if item.IsCode() || item.IsNone() || phrase.IsPointer(item.Text) || item.Voice() == handoff.User && phrase.IsLaterNote(item.Text) {
				continue
			}
			if r.noteStray(item, place); r.whole(item, place, s.Kind) || item.Voice() != "" {
				continue
			}
			// In steps and dead ends, "don't" tells of the work, and sets no rule.
			if slices.Contains([]handoff.Kind{handoff.Other, handoff.State, handoff.Goal, handoff.Commands, handoff.Files}, s.Kind) {
				place.End = place.Start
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

type reader struct {
	name  string
	file  *markdown.File
	opts  Options
	paths []string
	set   Set

	kind      handoff.Kind // of the section that is being read
	kindLevel int
	leads     []lead
	gaps      bool // the section lists what is missing, so "no export" bans nothing
}

// lead is a line that opens a list. One such as "Never:" makes a prohibition of each item.
type lead struct {
	text  string
	depth int // of the block that holds it; -1 for a heading
}

// over returns the text of an item with the lead before it.
func (l lead) over(item string) string { return strings.TrimRight(l.text, ":： ") + ": " + item }

func (r *reader) heading(b markdown.Block) {
	title := markdown.Plain(r.file.Join(b.Lines))
	if kind := handoff.Kind(heading.Label(title)); kind != handoff.Other || b.Level <= r.kindLevel {
		r.kind, r.kindLevel = kind, b.Level
	}
	r.set.HasRails = r.set.HasRails || r.kind == handoff.Rails
	r.set.HasPermissions = r.set.HasPermissions || r.kind == handoff.Permissions
	r.leads, r.gaps = []lead{{title, -1}}, phrase.ReportsGaps(title)
	if item := handoff.ParseItem(title); hasTag(item, "deny", "ask") || phrase.Restricts(title) && !phrase.LeadsBans(title) {
		r.addRail(item, r.place(b.Start, b.End))
	}
}

func (r *reader) block(b markdown.Block, following []markdown.Block) {
	for len(r.leads) > 0 && r.leads[len(r.leads)-1].depth >= b.Depth {
		r.leads = r.leads[:len(r.leads)-1]
	}
	opensList := len(following) > 0 && following[0].Kind == markdown.Item && following[0].Depth > b.Depth
	text := markdown.Plain(r.file.Join(b.Lines))
	if opensList && phrase.LeadsBans(text) {
		r.leads = append(r.leads, lead{text, b.Depth})
		return
	} else if opensList && b.Depth == 0 && len(text) < 30 {
		r.leads = nil // another label, such as "Do:", ends the heading's list
	}
	// A tag ends an entry, even inside a paragraph.
	start := 0
	for i, line := range b.Lines {
		if i+1 == len(b.Lines) || strings.HasSuffix(r.file.Slice(line), "]") && len(handoff.ParseItem(r.file.Slice(line)).Tags) > 0 {
			r.entry(b, b.Lines[start:i+1], opensList, following)
			start = i + 1
		}
	}
	if sentences := phrase.Sentences(text); opensList && len(sentences) > 0 {
		r.leads = append(r.leads, lead{text[sentences[len(sentences)-1].Start:], b.Depth})
	}
}

// banOver returns the nearest lead that makes a prohibition of an item.
func (r *reader) banOver(item string) (lead, bool) {
	for i, l := range slices.Backward(r.leads) {
		if phrase.LeadsBans(l.text) || i == len(r.leads)-1 && phrase.LeadsInto(l.text, item) {
			return l, true
		}
	}
	return lead{}, false
}

// commandsIn returns the lines of a short code block as a list of code spans.
// A comment may mark a line as the right way, so a block with one yields nothing.
func (r *reader) commandsIn(b markdown.Block) string {
	const most = 12
	var commands []string
	for _, line := range b.Lines {
		switch command := strings.TrimSpace(r.file.Slice(line)); {
		case strings.Contains(command, "#"), len(commands) == most:
			return ""
		case command != "" && !strings.HasPrefix(command, "```") && !strings.HasPrefix(command, "~~~"):
			commands = append(commands, markdown.CodeSpan(command))
		}
	}
	return strings.Join(commands, ", ")
}

func (r *reader) entry(b markdown.Block, lines []markdown.Span, opensList bool, following []markdown.Block) {
	text := r.file.Join(lines)
	place := r.place(r.file.LineSpan(r.file.Line(lines[0].Start)).Start, r.file.LineSpan(r.file.Line(lines[len(lines)-1].Start)).End)
	if b.Kind == markdown.Row || b.Kind == markdown.Header {
		text = strings.Join(markdown.Cells(text), " | ")
	}
	item, kind := handoff.ParseItem(text), r.kind
	if b.Kind != markdown.Item || opensList && strings.HasSuffix(markdown.Plain(text), ":") {
		kind = handoff.Other
	} else if len(r.paths) > 0 && kind != handoff.Permissions {
		kind = handoff.Rails
	}
	if b.Kind == markdown.Item {
		if l, ok := r.banOver(markdown.Plain(text)); ok && !phrase.Commands(item.Text) {
			item, kind = handoff.ParseItem(l.over(text)), handoff.Rails
		}
	}
	sentences, offset := phrase.Sentences(text), markdown.Offsets(lines)
	bare, tags := make([]string, len(sentences)), make([][]handoff.Tag, len(sentences))
	for i, s := range sentences {
		if bare[i], tags[i] = cutSentenceTags(text[s.Start:s.End]); tags[i] != nil && isWhole(item, kind) {
			// The whole entry is one rail, and has the guards of all its sentences.
			all := slices.Concat(item.Tags, tags[i])
			item = handoff.ParseItem(strings.Replace(item.Markdown, text[s.Start:s.End], bare[i], 1))
			item.Tags = all
		}
	}
	if isWhole(item, kind) {
		r.noteStray(item, place)
	} else {
		r.noteStray(handoff.ParseItem(strings.Join(bare, " ")), place)
	}
	if item.IsNone() || r.whole(item, place, kind) || b.Kind == markdown.Header {
		return
	}
	for i, s := range sentences {
		sentence := bare[i]
		said, isLast := markdown.Plain(sentence), i == len(sentences)-1 && len(following) > 0
		if isLast && following[0].Kind == markdown.Code && strings.HasSuffix(said, ":") {
			if commands := r.commandsIn(following[0]); phrase.LeadsInto(said, commands) {
				sentence = lead{text: said}.over(commands)
			}
		}
		toldByItems := isLast && opensList && phrase.LeadsInto(said, markdown.Plain(r.file.Join(following[0].Lines)))
		if tags[i] == nil && (toldByItems || !phrase.Restricts(said) || r.gaps && !phrase.Commands(said)) {
			continue
		}
		switch {
		case !phrase.NeedsLeadIn(said):
		case i > 0:
			sentence = bare[i-1] + text[sentences[i-1].End:s.Start] + bare[i]
		case len(r.leads) > 0 && r.leads[len(r.leads)-1].depth >= 0:
			sentence = r.leads[len(r.leads)-1].over(sentence)
		}
		at := place
		if len(sentences) > 1 && b.Kind != markdown.Row {
			at = r.place(offset(s.Start), offset(s.End))
		}
		rail := handoff.ParseItem(sentence)
		rail.Tags = append(rail.Tags, tags[i]...)
		r.addRail(rail, at)
	}
}

func (r *reader) noteStray(item handoff.Item, place Place) {
	if message := strayTag(item.Markdown); message != "" && item.Voice() == "" {
		r.set.Faults = append(r.set.Faults, Fault{place, message})
	}
}

func isWhole(item handoff.Item, kind handoff.Kind) bool {
	return hasTag(item, "deny", "ask", "guard", "allow") || kind == handoff.Rails || kind == handoff.Permissions
}

func (r *reader) place(start, end int) Place {
	return Place{File: r.name, Line: r.file.Line(start), Start: start, End: end}
}

// whole takes an item as one rail or permission if its tags or its section say so.
func (r *reader) whole(item handoff.Item, place Place, kind handoff.Kind) bool {
	switch {
	case hasTag(item, "deny", "ask", "guard"), kind == handoff.Rails && !hasTag(item, "allow"):
		r.addRail(item, place)
	case hasTag(item, "allow"), kind == handoff.Permissions && !phrase.Restricts(markdown.Plain(item.Text)):
		r.addPermission(item, place)
	case kind == handoff.Permissions:
		r.addRail(item, place)
	default:
		return false
	}
	return true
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
