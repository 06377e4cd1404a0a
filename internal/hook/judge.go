package hook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/project"
	"handoff/internal/repo"
	"handoff/rails"
)

// Verdict is the guard's answer to a call.
type Verdict struct {
	rails.Stop // its Rail is zero if the call passes, or would change the rails themselves
	Decision   rails.Decision
	Reason     string
}

// railsCall restates a call for the guards. dir is where the agent is.
func railsCall(p *project.Project, raw Call, dir string) rails.Call {
	dir = p.Abs(cmp.Or(raw.Dir, dir))
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	call := rails.Call{Tool: raw.Tool, Command: raw.Command, Root: p.Root, Dir: dir, Home: p.Env.Home, Branch: branchIn}
	for _, path := range raw.Reads {
		call.Reads = append(call.Reads, spellings(path)...)
	}
	for _, edit := range raw.Edits {
		call.Edits = append(call.Edits, spellings(edit.Path)...)
	}
	return call
}

// spellings returns a path, and where it leads if it goes through a link.
func spellings(path string) []string {
	const longest = 4096 // the system opens no longer path
	for dir, rest := path, ""; len(path) <= longest && dir != filepath.Dir(dir); dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return slices.Compact([]string{path, filepath.Join(resolved, rest)})
		}
	}
	return []string{path}
}

func branchIn(dir string) string {
	r, ok := repo.Open(filepath.FromSlash(dir))
	if !ok {
		return ""
	}
	defer func() { _ = r.Close() }() // it was only read
	return r.Branch()
}

// Judge is the guard of a project at one moment.
type Judge struct {
	Project  *project.Project
	Contents project.Contents
	Binding  rails.Set // of the files and the session
	Now      time.Time
	// GoAhead is called only if it could change the answer.
	GoAhead func() hear.GoAhead
}

// Answer judges a call that is made in the project's working folder, unless it names its own.
func (j Judge) Answer(raw Call) Verdict {
	call, goAhead := railsCall(j.Project, raw, "."), sync.OnceValue(j.GoAhead)
	verdict := Verdict{Decision: rails.Pass, Reason: "No guard objects."}
	stops := j.Binding.Check(call, j.Now)
	if len(stops) == 0 && len(j.Binding.Permissions) > 0 {
		if lifted := (rails.Set{Rails: j.Binding.Rails}).Check(call, j.Now); len(lifted) > 0 {
			verdict.Reason = fmt.Sprintf("A permission lifts the rail %s.", cite(lifted[0].Rail))
		}
	}
	for _, stop := range stops {
		if stop.Guard.Decision == rails.Deny || !goAhead().Covers(stop) {
			return Verdict{stop, stop.Guard.Decision, reason(stop)}
		}
		verdict.Reason = fmt.Sprintf("The user has just asked for this, which lifts the rail %s.", cite(stop.Rail))
	}
	if t, ok := (protector{j.Project, j.Contents}).threat(raw, call); ok && !goAhead().AsksFor(t.asked) {
		return Verdict{rails.Stop{Subject: t.subject}, rails.Ask, "handoff: " + t.what + "."}
	}
	return verdict
}

func reason(stop rails.Stop) string {
	doing := map[rails.Action]string{rails.OnRun: "", rails.OnEdit: "changing ", rails.OnRead: "reading ", rails.OnTool: "the tool "}[stop.Guard.On]
	text := fmt.Sprintf("handoff: %s`%s` goes against the rail %s.", doing, display.Excerpt(stop.Subject, 160), cite(stop.Rail))
	if stop.Guard.Decision == rails.Deny {
		return text + " Its deny tag allows no exception."
	}
	return text + " The user has not asked for it in this turn."
}

func cite(rail rails.Rail) string {
	source := fmt.Sprintf("%s:%d", rail.File, rail.Line)
	switch {
	case rail.File == "":
		source = "typed by the user on " + rail.Date
	case rail.Voice == handoff.User:
		source += ", typed by the user on " + rail.Date
	}
	return fmt.Sprintf(`"%s" (%s)`, display.Excerpt(rail.Text, 400), display.Excerpt(source, 200))
}
