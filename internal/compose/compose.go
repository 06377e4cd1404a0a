// Package compose writes the next version of a handoff from the previous one,
// git, a session and the agent's notes. It never rewords what it carries.
package compose

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"handoff/handoff"
	"handoff/internal/audit"
	"handoff/internal/hear"
	"handoff/internal/session"
	"handoff/internal/state"
	"handoff/internal/talk"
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
	// Written is when a previous handoff without a stamp was last changed, and WrittenAt at which commit.
	Written   time.Time
	WrittenAt string
	// Conversation is written into the file, until the next run.
	Conversation []talk.Passage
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
	Data     []byte
	Quoted   []Line  // newly quoted from the session
	Unsure   int     // new lines that may be rails, and are not written
	Removed  []Line  // for good
	Replaced []Line  // by newer lines
	KeptDate bool    // nothing new is known of the work, so the stamp still dates the old state
	Granted  []Grant // by the quoted permissions
	Refused  []Line  // offered by notes or a summary, and not written

	// For the local state.
	Position       state.Position
	CameTicked     []string
	NotedQuestions []string
	Origin         state.Write // the version that the previous handoff was made from
	// Made has an entry for each line that this run made, with the time of the message that it quotes, if any.
	Made map[string]time.Time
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
	doc        *handoff.Document
	summary    summary
	onlyTalked func() bool
	tasks      func() []session.Event
	auditor    *audit.Auditor // of the summary, once it is needed
	// read is how far the previous handoff tells of the session.
	read     state.Position
	saidAt   map[string]time.Time // by an item's id, since its tag has only the day
	hadState bool                 // the previous handoff tells of the work
	renewed  bool                 // the state now tells something new of it
	err      error                // the first edit that failed
}

// New returns the next handoff. Given its own result and the same sources, it returns it unchanged.
func New(in Input) (Result, error) {
	c := composer{Input: in, saidAt: map[string]time.Time{}}
	c.Made = map[string]time.Time{}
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
	if len(c.doc.Conflicts()) == 0 { // a merge brings lines that are ours, and that this machine has not seen
		c.Origin, _ = c.Local.Origin(c.doc)
	}
	c.renewed = c.Origin.HasOtherProse(c.doc)
	c.edit(c.doc.Resolve())
	c.removeConversation()
	old, stampLine := c.doc.Stamp()
	if stampLine == 0 {
		c.edit(c.doc.SetStamp(handoff.Stamp{At: in.Now}))
	}
	c.findPosition(old)
	c.summary, c.tasks, c.onlyTalked = c.readSummary(), sync.OnceValue(c.replayTasks), sync.OnceValue(c.changesNoFile)
	c.prune(stampLine > 0)
	c.hadState = c.hasProse()
	c.writeState(stampLine > 0)
	for _, kind := range []handoff.Kind{handoff.Next, handoff.Rails, handoff.Permissions, handoff.DeadEnds} {
		c.edit(c.doc.Append(kind))
	}
	for _, write := range []func(){
		c.writeGoal, c.writeSteps, c.writeDeferrals, c.writeRails, c.writeReasons, c.writeFiles, c.writeCommands, c.writeQuestions, c.writeOtherNotes,
		c.trimBackground, c.writeConversation,
	} {
		write()
	}
	c.writeStamp(old, c.doc.Text() != before)
	c.Data = c.doc.Bytes()
	c.advance()
	return c.Result, c.err
}

// writeStamp dates the state. Prose that nothing has renewed keeps its date, so that `lint` still finds it stale.
func (c *composer) writeStamp(old handoff.Stamp, changed bool) {
	const hashDigits = 12
	stamp := handoff.Stamp{At: c.Now}
	if c.Git != nil {
		stamp.Branch, stamp.Head = c.Git.Branch, c.Git.Head
	}
	if old.At.IsZero() {
		old, changed = handoff.Stamp{At: cmp.Or(c.Written, c.Now), Head: cmp.Or(c.WrittenAt, stamp.Head)}, true
	}
	if c.KeptDate = !c.renewed && c.hasProse(); c.KeptDate {
		stamp.At, stamp.Head, stamp.Updated = old.At, old.Head, c.Now
	}
	if stamp.Head = stamp.Head[:min(len(stamp.Head), hashDigits)]; changed || old.Branch != stamp.Branch || old.Head != stamp.Head {
		c.edit(c.doc.SetStamp(stamp))
	}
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
