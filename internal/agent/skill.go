package agent

import (
	"strings"

	"handoff/internal/safefile"
	"handoff/templates"
)

// AddSkill plans the skill, which runs program. It leaves one alone that the user wrote or changed.
func (s Site) AddSkill(program string) safefile.Edit {
	body := strings.ReplaceAll(unixLines(templates.Skill()), "\n"+OnPath+" new", "\n"+shellWord(program)+" new")
	missing := missingFolders(s.Skill)
	return safefile.Edit{Path: s.Skill, What: "add the handoff skill for " + s.Agent.Title, Change: func(old []byte) ([]byte, error) {
		return reseal(old, body, missing), nil
	}}
}

// RemoveSkill plans the edit that undoes [Site.AddSkill]. The folders, innermost
// first, were made for it, and are to go if that leaves them empty.
func (s Site) RemoveSkill() (edit safefile.Edit, folders []string) {
	return safefile.Edit{Path: s.Skill, What: "remove the handoff skill for " + s.Agent.Title, Change: removeSealed}, madeFolders(s.Skill)
}

// SkillIsTheirs reports whether there is a skill that the user wrote or changed.
func (s Site) SkillIsTheirs() bool { return isTheirs(s.Skill) }
