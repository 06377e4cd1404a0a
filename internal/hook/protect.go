package hook

import (
	"os"
	"path/filepath"

	"handoff/internal/concept"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/project"
	"handoff/internal/shell"
	"handoff/rails"
)

// protector finds the calls that would remove a rail or grant a permission.
type protector struct {
	project *project.Project
	project.Contents
}

type threat struct {
	subject, what string
	asked         phrase.Terms // an order with these terms asks for it; nil if none can
}

// tripwires returns guards that match at least every call in which the protector would find a threat.
func (p protector) tripwires() []rails.Guard {
	guards := []rails.Guard{{On: rails.OnRun, Pattern: "handoff*"}}
	paths := []string{"*.md", "*.MD", ".handoff.y*ml", p.stateDir(), p.Handoff.Path}
	paths = append(paths, hookFiles[:]...)
	for _, file := range p.Instructions {
		paths = append(paths, file.Path)
	}
	// Settings for all projects lie outside this one.
	for _, path := range append(paths, "/**/settings*.json", "/**/hooks.json") {
		guards = append(guards, rails.Guard{On: rails.OnEdit, Pattern: filepath.ToSlash(path)})
	}
	return guards
}

func (p protector) threat(raw Call, call rails.Call) (threat, bool) {
	for _, edit := range raw.Edits {
		if t, ok := p.editThreat(edit); ok {
			return t, true
		}
	}
	if raw.Command == "" {
		return threat{}, false
	}
	script := shell.Parse(raw.Command, shell.Place{Dir: filepath.ToSlash(call.Dir), Home: filepath.ToSlash(call.Home)})
	for _, command := range script.Commands {
		if t, ok := p.commandThreat(command); ok {
			return t, true
		}
	}
	for _, write := range script.Writes {
		if t, ok := p.writeThreat(write, raw.Command); ok {
			return t, true
		}
	}
	return threat{}, false
}

var endsARail = phrase.Terms{concept.Delete, concept.Rule}

// contentOf returns nil for a file that is missing, could block a reader, or is too large to be one of ours.
func contentOf(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > markdown.MaxSize {
		return nil
	}
	data, _ := os.ReadFile(path) // one that cannot be read is empty
	return data
}

// hookFiles are where the agents keep a project's hooks.
var hookFiles = [...]string{
	".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json", ".gemini/settings.json", ".opencode/plugins/handoff.js",
}

// stateDir holds the receipts of permissions.
func (p protector) stateDir() string { return filepath.Join(p.project.Store.Dir, "state") }
