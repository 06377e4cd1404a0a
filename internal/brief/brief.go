// Package brief fits a handoff and its rails into the few thousand characters
// that a new context is given.
package brief

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/rails"
)

// Input is what a brief is made from.
type Input struct {
	project.Contents
	Freshness   project.Freshness
	InRepo      bool
	Branch      string
	Uncommitted int
	Now         time.Time
	// Agent leaves out the rails that this agent loads by itself, unless it is "".
	Agent string
	// Heard is what the user typed in the session, if there is one.
	Heard hear.Heard
	// Head stands in for the freshness line, unless it is "".
	Head string
}

// Gather reads what a brief of the project needs. With an error, it still returns what could be read.
func Gather(p *project.Project, contents project.Contents, now time.Time) (Input, error) {
	in := Input{Contents: contents, Now: now, InRepo: p.Repo != nil}
	if in.InRepo {
		in.Branch = p.Repo.Branch()
	}
	if contents.Doc == nil {
		return in, nil
	}
	var err error
	if in.Freshness, err = p.Freshness(contents.Handoff, contents.Doc); err != nil {
		return in, err
	}
	paths, err := p.Uncommitted()
	in.Uncommitted = len(paths)
	return in, err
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
	if in.Doc == nil && !hasLines(parts) {
		return ""
	}
	return fit(cmp.Or(in.Head, in.FreshnessLine())+"\n", parts, budget)
}

func hasLines(parts []*part) bool {
	return slices.ContainsFunc(parts, func(p *part) bool { return len(p.lines) > 0 })
}

// FreshnessLine says how old the handoff is and what has happened since.
func (in Input) FreshnessLine() string {
	if in.Doc == nil {
		return "There is no " + display.Safe(in.Handoff.Name) + " yet."
	}
	facts := []string{"written " + Ago(in.Now.Sub(in.Freshness.Written))}
	if in.Freshness.Commit != "" {
		facts = append(facts, display.Count(in.Freshness.Behind, "commit")+" since")
	}
	if in.InRepo {
		where := "on a detached HEAD"
		if in.Branch != "" {
			where = "on " + in.Branch
		}
		if stamp, _ := in.Doc.Stamp(); stamp.Branch != "" && stamp.Branch != in.Branch {
			where += " (written on " + markdown.Clip(markdown.Fold(stamp.Branch), 80) + ")"
		}
		facts = append(facts, where, display.Count(in.Uncommitted, "uncommitted file"))
	}
	return display.Safe(in.Handoff.Name + ": " + strings.Join(facts, ", ") + ".")
}

// Ago says how long ago something was, roughly.
func Ago(age time.Duration) string {
	switch {
	case age < time.Minute:
		return "just now"
	case age < 2*time.Hour:
		return display.Count(int(age.Minutes()), "minute") + " ago"
	case age < 48*time.Hour:
		return display.Count(int(age.Hours()), "hour") + " ago"
	}
	return display.Count(int(age.Hours()/24), "day") + " ago"
}

func (in Input) rails() *part {
	p := &part{title: "Rails", first: true, where: "run `handoff rails`"}
	seen := map[string]bool{}
	for _, rail := range in.Rails {
		if seen[rail.ID] || slices.Contains(in.File(rail.File).LoadedBy, in.Agent) || rail.Voice == handoff.User && in.Heard.Unrails(rail.Text) {
			continue
		}
		seen[rail.ID] = true
		p.lines = append(p.lines, display.Safe(in.railLine(rail)))
	}
	if in.Doc != nil {
		p.where = "read " + display.Safe(in.Handoff.Name) + ", or " + p.where
	}
	return p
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
	if len(rail.Paths) > 0 {
		line += " (for " + strings.Join(rail.Paths, ", ") + ")"
	} else if rail.File != in.Handoff.Name {
		line += " (" + rail.File + ")"
	}
	return line
}

func (in Input) permissions() *part {
	p := &part{title: "Permissions", where: "run `handoff rails`"}
	for _, permission := range in.Permissions {
		if permission.Expired(in.Now) || slices.Contains(in.File(permission.File).LoadedBy, in.Agent) {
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
	p := &part{title: kind.Title(), where: "read " + display.Safe(in.Handoff.Name)}
	if in.Doc == nil {
		return p
	}
	for _, s := range in.Doc.Sections() {
		// A title that says more than the kind goes with the section's first line.
		title := ""
		if s.Kind == kind && s.Line > 1 && s.Title != "" && !strings.EqualFold(s.Title, kind.Title()) {
			title = "### " + markdown.Clip(s.Title, 100) + "\n"
		}
		for _, item := range s.Items {
			if s.Kind != kind || item.IsNone() || item.Done && (kind == handoff.Next || kind == handoff.Questions) ||
				kind == handoff.Facts && item.Voice() == handoff.User && in.Heard.Unrails(item.Text) {
				continue
			}
			if kind == handoff.Next && item.Voice() == handoff.Summary {
				p.title = kind.Title() + " (those from a summary are not approved by the user)"
			}
			p.lines, title = append(p.lines, display.Safe(title+in.itemLine(item))), ""
		}
	}
	if kind == handoff.Facts || kind == handoff.DeadEnds || kind == handoff.Decisions {
		if _, stamped := in.Doc.Stamp(); stamped > 0 { // these grow at the end
			p.newestFirst()
		}
	}
	return p
}

func (p *part) newestFirst() {
	slices.Reverse(p.lines)
	for i := range p.lines {
		p.order = append(p.order, -i)
	}
}

func (in Input) itemLine(item handoff.Item) string {
	if item.IsCode() {
		return strings.TrimRight(in.Doc.Text()[item.Start:item.End], "\r\n")
	}
	return "- " + markdown.Unescape(item.String())
}
