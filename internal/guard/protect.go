package guard

import (
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/concept"
	"handoff/internal/phrase"
	"handoff/rails"
)

// threat is a part of a call that would remove a rail or grant a permission.
type threat struct {
	subject, what string
	asked         phrase.Terms // an order with these terms asks for it; nil if none can
}

// Tripwires returns guards that match at least every call that [Judge.Answer] would stop.
func (j Judge) Tripwires() []rails.Guard {
	guards := []rails.Guard{{On: rails.OnRun, Pattern: "handoff*"}, {On: rails.OnRun, Pattern: "claude*"}}
	for _, rail := range j.Binding.Rails {
		for _, g := range rail.Guards {
			guards = append(guards, rails.Guard{On: g.On, Pattern: g.Pattern}) // its conditions change with no file
		}
	}
	paths := slices.Concat(j.Hooks(), j.Settings, []string{j.Store})
	for _, file := range j.Files {
		paths = append(paths, file.Path)
	}
	for i, path := range paths {
		paths[i] = j.asPattern(path)
	}
	for _, path := range append(paths, "*.md", "*.MD") { // an edit may make a new instruction file
		guards = append(guards, rails.Guard{On: rails.OnEdit, Pattern: filepath.ToSlash(path)})
	}
	return guards
}

func (j Judge) threat(raw Call, call rails.Call) (threat, bool) {
	if j.RailsOnly {
		return threat{}, false
	}
	for _, edit := range raw.Edits {
		if t, ok := j.editThreat(edit); ok {
			return t, true
		}
	}
	if raw.Command == "" {
		return threat{}, false
	}
	script := parse(call)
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

// isLocalState is false for the cache, which anyone may delete.
func (j Judge) isLocalState(path string) bool {
	rest, ok := strings.CutPrefix(filepath.ToSlash(path)+"/", filepath.ToSlash(j.Store)+"/")
	return ok && !strings.HasPrefix(rest, "cache/")
}

// asPattern returns a pattern for just one path.
func (j Judge) asPattern(path string) string {
	if rel, err := filepath.Rel(j.Root, path); err == nil && filepath.IsLocal(rel) {
		path = "./" + rel
	}
	return strings.NewReplacer("[", `\[`, "{", `\{`).Replace(filepath.ToSlash(path))
}
