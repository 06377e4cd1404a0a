// Package guard judges a tool call: by the rails, by what the user has just
// asked for, and by whether it would change the rails themselves.
package guard

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"handoff/handoff"
	"handoff/internal/config"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/shell"
	"handoff/rails"
)

// Verdict is the guard's answer to a call.
type Verdict struct {
	rails.Stop // its Rail is zero if the call passes, or would change the rails themselves
	Decision   rails.Decision
	Reason     string
}

// Disk is what the guard has to ask of the file system.
type Disk interface {
	// Spellings returns a path, and where it leads if it goes through a link.
	Spellings(path string) []string
	// SamePlace returns the path in this worktree for one in another worktree of the repository, or "".
	SamePlace(path string) string
	// Name returns a path as it is shown.
	Name(path string) string
	// Content returns nil for a file that is missing or cannot be one of ours.
	Content(path string) []byte
	// RailsWith returns what the files would hold if one of them had other content.
	RailsWith(path string, content []byte) (rails.Set, error)
	Branch(dir string) string
	// OnlyFile returns the project's one file whose path ends in these parts, or "" if there are more or none.
	OnlyFile(suffix string) string
	// InGit returns the file as it is staged and as it is committed, or nothing if git does not track it.
	InGit(path string) [][]byte
}

// Place is where calls are made.
type Place struct {
	Disk
	Root, Home string
}

// Restate puts a call, whose folder is absolute, into the terms of the rails.
func (at Place) Restate(raw Call) rails.Call {
	dirs := at.Spellings(raw.Dir)
	call := rails.Call{Tool: raw.Tool, Command: raw.Command, Root: at.Root, Dir: dirs[len(dirs)-1], Home: at.Home, Branch: at.Branch, Earlier: raw.Earlier}
	call.Leads = func(path string) string {
		if names := at.names(path); len(names) > 1 {
			return names[len(names)-1]
		}
		return ""
	}
	for _, path := range raw.Reads {
		call.Reads = append(call.Reads, at.names(path)...)
	}
	for _, edit := range raw.Edits {
		call.Edits = append(call.Edits, at.names(edit.Path)...)
	}
	return call
}

// names returns the spellings of a path, and then its place in this worktree if it lies in another.
func (at Place) names(path string) []string {
	names := at.Spellings(path)
	if same := at.SamePlace(names[len(names)-1]); same != "" {
		return append(names, same)
	}
	return names
}

// Touched returns the folders and files that a call may concern, whether they exist or not.
func (at Place) Touched(raw Call) []string {
	call := at.Restate(raw)
	paths := slices.Concat([]string{call.Dir}, call.Edits, call.Reads)
	if raw.Command == "" {
		return paths
	}
	script := parse(call)
	for _, command := range script.Commands {
		paths = append(paths, command.Places()...)
	}
	for _, access := range slices.Concat(script.Writes, script.Reads) {
		paths = append(paths, access.Path)
	}
	for i, path := range paths {
		paths[i] = cmp.Or(at.SamePlace(filepath.FromSlash(path)), filepath.FromSlash(path))
	}
	return paths
}

func parse(call rails.Call) shell.Script {
	return shell.Parse(call.Command, shell.Place{Dir: filepath.ToSlash(call.Dir), Home: filepath.ToSlash(call.Home)})
}

// Judge is the guard of a project at one moment.
type Judge struct {
	Place
	Binding rails.Set // of the files and the session
	Written rails.Set // of the files alone
	Files   []File    // the handoff first
	Config  config.Config
	// Settings holds the paths that the project's settings may have, and Hooks returns those of the agents' hooks.
	Settings  []string
	Hooks     func() []string
	Store     string // the folder of the local state
	RailsOnly bool   // it does not protect the rails themselves
	Task      string // the name of the session's
	// Own holds the ids of what was typed in this session, which binds it in any task.
	Own []string
	// TypedHere reports whether this machine has heard the user type a rail that says so.
	TypedHere func(rails.Rail) bool
	Now       time.Time
}

// File is the handoff or an instruction file.
type File struct {
	Name, Path string
	HoldsRails bool   // or imports a file that does
	Folder     string // the path of the one to which its rails are bound, if that is not the root
}

// Answer judges a call. goAhead is called only if it could change the answer.
func (j Judge) Answer(raw Call, goAhead func() hear.GoAhead) Verdict {
	call, goAhead := j.Restate(raw), sync.OnceValue(goAhead)
	verdict := Verdict{Decision: rails.Pass, Reason: "No guard objects."}
	stops := j.Binding.Check(call, j.Now)
	if len(stops) == 0 && len(j.Binding.Permissions) > 0 {
		if lifted := (rails.Set{Rails: j.Binding.Rails}).Check(call, j.Now); len(lifted) > 0 {
			verdict.Reason = fmt.Sprintf("A permission lifts the rail %s.", j.cite(lifted[0].Rail))
		}
	}
	for _, stop := range stops {
		if stop.Guard.Decision == rails.Deny || !j.covers(goAhead(), stop) {
			return Verdict{stop, stop.Guard.Decision, j.reason(stop)}
		}
		verdict.Reason = fmt.Sprintf("The user has just asked for this, which lifts the rail %s.", j.cite(stop.Rail))
	}
	if t, ok := j.threat(raw, call); ok && !asksFor(goAhead(), t.asked) {
		return Verdict{rails.Stop{Subject: t.subject}, rails.Ask, "handoff: " + t.what + "."}
	}
	return verdict
}

func (j Judge) reason(stop rails.Stop) string {
	doing := map[rails.Action]string{rails.OnRun: "", rails.OnEdit: "changing ", rails.OnRead: "reading ", rails.OnTool: "the tool "}[stop.Guard.On]
	text := fmt.Sprintf("handoff: %s`%s` goes against the rail %s.", doing, display.Excerpt(stop.Subject, 160), j.cite(stop.Rail))
	if g := stop.Guard; g.Unless+g.Containing+g.Without != "" { // they tell the agent how to keep the rule
		text += " Its guard is " + display.Excerpt(g.Tag().String(), 300) + "."
		if g.Decision == rails.Deny {
			return text + howToEnd(stop.Rail)
		}
	}
	if stop.Guard.Decision == rails.Deny {
		return text + " Its deny tag allows no exception." + howToEnd(stop.Rail)
	}
	return text + " The user has not asked for it in this turn." + howToEnd(stop.Rail)
}

func howToEnd(rail rails.Rail) string {
	if rail.Voice == handoff.User {
		return " To end the rail, the user types `unrail: " + rail.ID + "`."
	}
	return " To end the rail, the user runs `handoff rails drop " + rail.ID + "`."
}

func (j Judge) cite(rail rails.Rail) string {
	source := fmt.Sprintf("%s:%d", rail.File, rail.Line)
	switch {
	case rail.File == "" || rail.Line == 0:
		source = "typed by the user on " + rail.Date
	case rail.Voice == handoff.User && j.TypedHere(rail):
		source += ", typed by the user on " + rail.Date
	}
	return fmt.Sprintf(`"%s" (%s)`, display.Excerpt(rail.Text, 400), display.Excerpt(source, 200))
}

// Remedy tells an agent that cannot put the call to the user what to do.
func (v Verdict) Remedy() string {
	if v.Rail.ID == "" {
		return "Ask the user, who can do it themselves."
	}
	return "Ask the user. If they tell you to do it, the same call goes through."
}
