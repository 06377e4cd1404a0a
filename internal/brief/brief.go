// Package brief fits a handoff and its rails into the few thousand characters
// that a new context is given.
package brief

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/talk"
	"handoff/rails"
)

// Input is what a brief is made from.
type Input struct {
	// Head is its first line.
	Head string
	// OtherTasks follows it in the brief for a new session.
	OtherTasks string
	// TypedHere reports whether this machine has heard the user type a rail. If it is nil, all that say so were.
	TypedHere func(rails.Rail) bool
	Name      string            // of the handoff
	Doc       *handoff.Document // nil if there is none
	// Set is what binds now, of what the files hold. Heard has the rest.
	rails.Set
	Heard hear.Heard
	// Conversation ends the brief for a new session. Without one, that in the file does.
	Conversation []talk.Passage
	// Typed is what the record is made from.
	Typed []hear.Message
	// IsLoaded reports whether the agent has a line by itself, which is then left out. It may be nil.
	IsLoaded func(rails.Place) bool
	Home     string
	Now      time.Time
}

// Start returns the brief for the start of a session, or "" if there is nothing to tell.
func Start(in Input, budget Budget) string {
	parts := []*part{in.rails(), in.typedRails(), in.permissions(), in.typedFacts(), in.unsure()}
	parts[len(parts)-1].first = false
	for _, kind := range []handoff.Kind{
		handoff.Goal, handoff.State, handoff.Next, handoff.Facts, handoff.DeadEnds, handoff.Decisions,
		handoff.Questions, handoff.Commands, handoff.Files, handoff.Other,
	} {
		parts = append(parts, in.section(kind))
	}
	parts[slices.IndexFunc(parts, func(p *part) bool { return p.title == handoff.State.Title() })].extraShares = 2
	if in.Doc == nil && !hasLines(parts) && in.OtherTasks == "" {
		return ""
	}
	in.Head = strings.TrimSpace(in.Head + "\n" + in.OtherTasks)
	if len(in.Conversation) == 0 {
		return fit(in.Head+"\n", append(parts, in.writtenConversation()), budget)
	}
	return in.withConversation(parts, budget)
}

func (in Input) isLoaded(at rails.Place) bool { return in.IsLoaded != nil && in.IsLoaded(at) }

func hasLines(parts []*part) bool {
	return slices.ContainsFunc(parts, func(p *part) bool { return len(p.lines) > 0 })
}

func (in Input) rails() *part {
	p := &part{title: "Rails", first: true, where: "run `handoff rails`"}
	seen := map[string]bool{}
	for _, rail := range in.Rails {
		if seen[rail.ID] || seen[rail.Folder+rail.ID] || in.isLoaded(rail.Place) && len(in.later(rail)) == 0 {
			continue
		}
		seen[rail.Folder+rail.ID] = true
		p.lines = append(p.lines, display.Safe(in.railLine(rail))+laterWords(in.later(rail)))
	}
	if in.Doc != nil {
		p.where = "read " + display.Safe(in.Name) + ", or " + p.where
	}
	return p
}

// later returns what the user has said on a rail since: here, or as the handoff notes.
func (in Input) later(rail rails.Rail) (words []string) {
	for _, line := range in.Heard.Lines {
		if len(line.Later) > 0 && line.IsLive() && line.ID() == rail.ID {
			words = slices.Clone(line.Later)
		}
	}
	if in.Doc != nil {
		for _, item := range in.Doc.Items(handoff.Rails) {
			if later, ok := phrase.LaterOn(rail.Text, item.Text); ok && !slices.Contains(words, later) {
				words = append(words, later)
			}
		}
	}
	return words
}

func (in Input) railLine(rail rails.Rail) string {
	line := "- " + rail.Text
	if rail.Voice == handoff.User {
		line = `- "` + rail.Text + `"`
	}
	if rail.Voice != "" {
		line += " " + handoff.Tag{Name: string(rail.Voice), Value: rail.Date}.String()
	}
	words := []string{line}
	for _, guard := range rail.Guards {
		if !guard.Derived {
			words = append(words, guard.Tag().String())
		}
	}
	line = strings.Join(words, " ")
	switch {
	case len(rail.Paths) > 0:
		line += " (for " + strings.Join(rail.Paths, ", ") + ")"
	case rail.Folder != "":
		line += " (in " + rail.Folder + "/)"
	case rail.File != in.Name:
		line += " (" + rail.File + ")"
	case rail.Voice == handoff.User && in.TypedHere != nil && !in.TypedHere(rail):
		line += fmt.Sprintf(" (%s:%d; not typed on this machine)", rail.File, rail.Line)
	}
	return line
}

func (in Input) permissions() *part {
	p := &part{title: "Permissions", where: "run `handoff rails`"}
	for _, permission := range in.Permissions {
		if permission.Expired(in.Now) || in.isLoaded(permission.Place) {
			continue
		}
		line := "- " + permission.Text
		if permission.Voice == handoff.User {
			line = `- "` + permission.Text + `"`
		}
		if permission.Pattern != "" {
			line += " " + permission.Tag().String()
		}
		if !permission.Until.IsZero() {
			line += " [until " + permission.Until.In(in.Now.Location()).Format("2006-01-02 15:04") + "]"
		}
		if !permission.Confirmed {
			line += " (only written in " + permission.File + "; not confirmed by the user)"
		}
		p.lines = append(p.lines, display.Safe(line))
	}
	return p
}

// section returns the items of all sections of a kind.
func (in Input) section(kind handoff.Kind) *part {
	p := &part{title: kind.Title(), where: "read " + display.Safe(in.Name)}
	if in.Doc == nil {
		return p
	}
	var isModels []bool
	for _, s := range in.Doc.Sections() {
		if s.Title == talk.Title {
			continue
		}
		// A title that says more than the kind goes with the section's first line.
		title := ""
		if s.Kind == kind && s.Line > 1 && s.Title != "" && !strings.EqualFold(s.Title, kind.Title()) {
			title = "### " + markdown.Clip(s.Title, 100) + "\n"
		}
		for _, item := range s.Items {
			isDone := item.Done && (kind == handoff.Next || kind == handoff.Questions)
			isUsersFact := kind == handoff.Facts && item.Voice() == handoff.User
			if s.Kind != kind || item.IsNone() || isDone || isUsersFact && in.Heard.Unrails(item.Text) {
				continue
			}
			if in.conversationTells(item) {
				continue
			}
			if kind == handoff.Next && item.Voice() == handoff.Summary {
				p.title = kind.Title() + " (those from a summary are not approved by the user)"
			}
			p.lines, title = append(p.lines, display.Safe(title+in.itemLine(item))), ""
			isModels = append(isModels, item.Voice() == handoff.Agent || item.Voice() == handoff.Summary || item.Voice() == handoff.Git)
		}
	}
	if kind == handoff.Facts || kind == handoff.DeadEnds || kind == handoff.Decisions {
		if _, stamped := in.Doc.Stamp(); stamped > 0 { // these grow at the end
			p.rank(isModels)
		}
	}
	return p
}

// rank puts the lines of people before those of models, and among each the newest first.
func (p *part) rank(isModels []bool) {
	lines := p.lines
	p.lines = nil
	for _, wanted := range []bool{false, true} {
		for i, line := range slices.Backward(lines) {
			if isModels[i] == wanted {
				p.lines, p.order = append(p.lines, line), append(p.order, i)
			}
		}
	}
}

func (in Input) itemLine(item handoff.Item) string {
	if item.IsCode() {
		return strings.TrimRight(in.Doc.Text()[item.Start:item.End], "\r\n")
	}
	if lines := strings.TrimRight(in.Doc.Text()[item.Start:item.End], "\r\n"); strings.HasPrefix(lines, "- ") && strings.Contains(lines, "\n  - ") {
		return markdown.Unescape(strings.ReplaceAll(lines, "\r\n", "\n"))
	}
	return "- " + in.withoutGoal(markdown.Unescape(item.String()))
}

// withoutGoal spares a last request that is the goal from standing twice.
func (in Input) withoutGoal(line string) string {
	for _, goal := range in.Doc.Items(handoff.Goal) {
		if lead, rest, ok := strings.Cut(line, `: "`+goal.Text+`"`); ok && goal.Voice() == handoff.User {
			return lead + ": the goal above." + rest
		}
	}
	return line
}
