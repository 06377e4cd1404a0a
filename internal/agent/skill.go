package agent

import (
	"path/filepath"
	"strings"

	"handoff/internal/safefile"
	"handoff/templates"
)

// Skill is one of ours, at one site.
type Skill struct {
	Path       string
	what, text string
}

// Skills returns the site's, the main one first.
func (s Site) Skills() []Skill {
	at := func(name, text string) Skill {
		return Skill{filepath.Join(s.skills, name, "SKILL.md"), "the " + name + " skill for " + s.Agent.Title, text}
	}
	return []Skill{at("handoff", templates.Skill()), at("rails", templates.RailsSkill())}
}

// Add plans the skill, which runs program. It leaves one alone that the user wrote or changed.
func (s Skill) Add(program string) safefile.Edit {
	body, missing := withProgram(s.text, program), missingFolders(s.Path)
	return safefile.Edit{Path: s.Path, What: "add " + s.what, Change: func(old []byte) ([]byte, error) {
		return reseal(old, body, missing), nil
	}}
}

// withProgram puts program into a skill's commands, and into the rules that let them run unasked.
func withProgram(text, program string) string {
	word := shellWord(program)
	return strings.NewReplacer("\n"+OnPath+" ", "\n"+word+" ", "Bash("+OnPath+" ", "Bash("+word+" ").Replace(unixLines(text))
}

// Remove plans the edit that undoes [Skill.Add]. The folders, innermost
// first, were made for it, and are to go if that leaves them empty.
func (s Skill) Remove() (edit safefile.Edit, folders []string) {
	return safefile.Edit{Path: s.Path, What: "remove " + s.what, Change: removeSealed}, madeFolders(s.Path)
}

// IsTheirs reports whether there is a skill of this name that the user wrote or changed.
func (s Skill) IsTheirs() bool { return isTheirs(s.Path) }
