// Package compose writes the next version of a handoff from the previous one,
// git, a session and the agent's notes. It never rewords what it carries.
package compose

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/audit"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/redact"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/rails"
	"handoff/templates"
)

// Input is all that a handoff is made from. Any source may be missing.
type Input struct {
	Previous []byte
	Git      *Git
	Session  *session.Session // read with [SessionOptions]
	Summary  string           // stands in for the session's last summary
	Notes    *handoff.Document
	Goal     string
	Reset    bool

	// Behind is set if the session ended well before the previous handoff was written.
	Behind bool
	// Written is when the previous handoff was last changed.
	Written time.Time
	// Earlier is the session that was cleared for this one, if it was never handed off.
	Earlier *session.Session
	// Local is what this machine remembers, with the user's deletions noted.
	Local state.State
	Heard hear.Heard // in Session
	// RailFiles names the shared instruction files that hold rails.
	RailFiles []string
	// Standing holds the rails of all instruction files.
	Standing []rails.Rail
	// Files holds what a summary may cite.
	Files []audit.File

	Root, Home string
	Now        time.Time // in the user's zone
}

// Result is the new handoff, and what the user should know of it.
type Result struct {
	Data    []byte
	Quoted  []Line // newly quoted from the session
	Unsure  int    // new lines that may be rails, and are not written
	Removed []Line
	Granted []Grant // by the quoted permissions
	Refused []Line  // offered by notes or a summary, and not written

	// For the local state.
	Position   state.Position
	CameTicked []string
}

// Grant is a permission, and when the user typed it.
type Grant struct {
	rails.Permission
	At time.Time
}

// Line is an item in the report.
type Line struct {
	Kind handoff.Kind
	Item handoff.Item
	Why  string
}

type composer struct {
	Input
	Result
	doc     *handoff.Document
	summary summary
	// read is how far the previous handoff tells of the session.
	read   state.Position
	saidAt map[string]time.Time // by an item's id, since its tag has only the day
	err    error                // the first edit that failed
}

// New returns the next handoff. Given its own result and the same sources, it returns it unchanged.
func New(in Input) (Result, error) {
	c := composer{Input: in, saidAt: map[string]time.Time{}}
	if c.Session == nil {
		c.Session = &session.Session{}
	}
	start := in.Previous
	if len(strings.TrimSpace(string(start))) == 0 {
		start, c.Previous = []byte(templates.Handoff()), nil
	}
	var err error
	if c.doc, err = handoff.Parse(start); err != nil {
		return Result{}, err
	}
	before := c.doc.Text()
	c.edit(c.doc.Resolve())
	old, stampLine := c.doc.Stamp()
	stamp := handoff.Stamp{At: in.Now}
	if in.Git != nil {
		stamp.Branch, stamp.Head = in.Git.Branch, in.Git.Head[:min(len(in.Git.Head), 12)]
	}
	if stampLine == 0 {
		c.edit(c.doc.SetStamp(stamp))
	}
	c.findPosition(old)
	c.summary = c.readSummary()
	c.doubtSummary()
	c.prune(stampLine > 0)
	c.writeState(stampLine > 0)
	for _, kind := range []handoff.Kind{handoff.Next, handoff.Rails, handoff.Permissions, handoff.DeadEnds} {
		c.edit(c.doc.Append(kind))
	}
	for _, write := range []func(){
		c.writeGoal, c.writeSteps, c.writeDeferrals, c.writeRails, c.writeReasons, c.writeFiles, c.writeCommands, c.writeQuestions, c.writeOtherNotes,
	} {
		write()
	}
	if c.doc.Text() != before || old.Branch != stamp.Branch || old.Head != stamp.Head || old.At.IsZero() {
		c.edit(c.doc.SetStamp(stamp))
	}
	c.Data = c.doc.Bytes()
	c.advance()
	return c.Result, c.err
}

func (c *composer) edit(err error) {
	if c.err == nil {
		c.err = err
	}
}

// prune removes what has ended: ticked steps, and on a reset the task itself.
func (c *composer) prune(ours bool) {
	for _, kind := range []handoff.Kind{handoff.Goal, handoff.State, handoff.Next, handoff.Rails, handoff.Questions} {
		var gone []handoff.Item
		for _, item := range c.doc.Items(kind) {
			switch {
			case item.Done && ours && (kind == handoff.Next || kind == handoff.Questions) && c.isFinished(item):
				c.Removed = append(c.Removed, Line{kind, item, "done"})
			case c.Reset && isOfTheTask(kind, item):
				if item.Voice() != handoff.Git {
					c.Removed = append(c.Removed, Line{kind, item, "reset"})
				}
			default:
				if item.Done && (!ours || slices.Contains(c.Local.CameTicked, item.ID())) {
					c.CameTicked = append(c.CameTicked, item.ID())
				}
				continue
			}
			gone = append(gone, item)
		}
		c.edit(c.doc.Remove(gone...))
	}
}

func isOfTheTask(kind handoff.Kind, item handoff.Item) bool {
	switch kind {
	case handoff.Rails:
		return item.Voice() == handoff.User
	case handoff.Questions:
		return isExtracted(item)
	default:
		return true
	}
}

// isFinished is false for a ticked step with an open one under it, and for one
// that was already ticked in the file that we took over.
func (c *composer) isFinished(item handoff.Item) bool {
	return !strings.Contains(item.Markdown, "[ ] ") && !slices.Contains(c.Local.CameTicked, item.ID()) && !c.Local.FoundTicked(item.ID())
}

// clean makes outside text fit to be written.
func (c *composer) clean(text string) string {
	return redact.Home(display.Safe(text), c.Home)
}

// prose returns plain text, cleaned and cut to limit characters, as Markdown.
func (c *composer) prose(text string, limit int) string {
	return markdown.Escape(markdown.Clip(markdown.Fold(c.clean(text)), limit))
}

func (c *composer) code(text string, limit int) string {
	return markdown.CodeSpan(markdown.Clip(markdown.Fold(c.clean(text)), limit))
}

// said returns an item in a voice, dated at a time if that is known.
func (c *composer) said(voice handoff.Voice, at time.Time, text string) handoff.Item {
	return c.dated(handoff.NewItem(text, voice.On(c.local(at))), at)
}

func (c *composer) dated(item handoff.Item, at time.Time) handoff.Item {
	c.saidAt[item.ID()] = at
	return item
}

// wasRemoved reports whether the user has removed a line since it was said. What notes or git say now is new.
func (c *composer) wasRemoved(item handoff.Item) bool {
	at, dated := c.saidAt[item.ID()]
	return dated && !at.Equal(c.Now) && c.Local.Removed.Covers(item.ID(), at)
}

func (c *composer) local(at time.Time) time.Time {
	if at.IsZero() {
		return c.Now
	}
	return at.In(c.Now.Location())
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
// outdated accepts. One that says the same as an old one keeps its date.
func (c *composer) replace(kind handoff.Kind, outdated func(handoff.Item) bool, items []handoff.Item) {
	old := slices.DeleteFunc(c.doc.Items(kind), func(item handoff.Item) bool { return !outdated(item) })
	items = c.absent(kind, items, outdated)
	same := func(a, b handoff.Item) bool { return a.Text == b.Text && a.Voice() == b.Voice() }
	if slices.EqualFunc(old, items, same) {
		return
	}
	for i, item := range items {
		if at := slices.IndexFunc(old, func(o handoff.Item) bool { return same(o, item) }); at >= 0 {
			items[i] = old[at]
		}
	}
	c.edit(c.doc.Remove(old...))
	if len(items) > 0 {
		c.edit(c.doc.Prepend(kind, items...))
	} else if kind != handoff.Next && kind != handoff.Rails && kind != handoff.State {
		c.edit(c.doc.RemoveEmpty(kind))
	}
}

func isExtracted(item handoff.Item) bool {
	return item.Voice() == handoff.Agent || item.Voice() == handoff.Summary
}

// within returns the leading items that fit into a number of characters.
func within(items []handoff.Item, limit int) []handoff.Item {
	for i, item := range items {
		if limit -= len([]rune(item.String())) + len("- \n"); limit < 0 {
			return items[:i]
		}
	}
	return items
}

// newest is like within, from the end.
func newest(items []handoff.Item, limit int) []handoff.Item {
	reversed := slices.Clone(items)
	slices.Reverse(reversed)
	return items[len(items)-len(within(reversed, limit)):]
}

// some joins the first few of a list, and counts the rest.
func some(list []string, most int) string {
	if len(list) <= most {
		return strings.Join(list, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(list[:most], ", "), len(list)-most)
}
