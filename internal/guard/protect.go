package guard

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/agents"
	"handoff/internal/concept"
	"handoff/internal/phrase"
	"handoff/internal/shell"
	"handoff/rails"
)

// threat is a part of a call that would remove a rail or grant a permission.
type threat struct {
	subject, what string
	asked         phrase.Terms // an order with these terms asks for it; nil if none can
}

// Tripwires returns guards that match at least every call that [Judge.Answer] would stop.
func (j Judge) Tripwires() []rails.Guard {
	guards := []rails.Guard{{On: rails.OnRun, Pattern: "handoff*"}}
	for _, rail := range j.Binding.Rails {
		guards = append(guards, rail.Guards...)
	}
	paths := append(hookFiles(), "*.md", "*.MD", ".handoff.y*ml", j.Store)
	for _, file := range j.Files {
		paths = append(paths, file.Path)
	}
	// Settings for all projects lie outside this one.
	for _, path := range append(paths, "/**/settings*.json", "/**/hooks.json") {
		guards = append(guards, rails.Guard{On: rails.OnEdit, Pattern: filepath.ToSlash(path)})
	}
	return guards
}

func (j Judge) threat(raw Call, call rails.Call) (threat, bool) {
	for _, edit := range raw.Edits {
		if t, ok := j.editThreat(edit); ok {
			return t, true
		}
	}
	if raw.Command == "" {
		return threat{}, false
	}
	script := shell.Parse(raw.Command, shell.Place{Dir: filepath.ToSlash(call.Dir), Home: filepath.ToSlash(call.Home)})
	for _, command := range script.Commands {
		if t, ok := j.commandThreat(command); ok {
			return t, true
		}
	}
	for _, write := range script.Writes {
		if t, ok := j.writeThreat(write, raw.Command); ok {
			return t, true
		}
	}
	return threat{}, false
}

var endsARail = phrase.Terms{concept.Delete, concept.Rule}

// hookFiles returns where the agents keep a project's hooks.
func hookFiles() (names []string) {
	for _, a := range agents.All() {
		names = append(names, path.Join(a.Folder, a.Hooks), path.Join(a.Folder, a.LocalHooks))
	}
	return slices.Compact(names)
}

// isLocalState is false for the cache, which anyone may delete.
func (j Judge) isLocalState(path string) bool {
	rest, ok := strings.CutPrefix(filepath.ToSlash(path)+"/", filepath.ToSlash(j.Store)+"/")
	return ok && !strings.HasPrefix(rest, "cache/")
}
