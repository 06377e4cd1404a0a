package agent

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"handoff/internal/safefile"
	"handoff/templates"
)

// A skill's last line lets any later version tell that the user has not changed
// it, and says how many of the folders above it were made for it.
const (
	sealLead = "<!-- added by handoff init: "
	sealForm = sealLead + "sum=%s folders=%d -->\n"
	// maxFolders is handoff, skills, the agent's folder and one more, as in ~/.config.
	maxFolders = 4
)

func seal(body string, folders int) string {
	sum := sha256.Sum256([]byte(body))
	return body + fmt.Sprintf(sealForm, fmt.Sprintf("%x", sum[:6]), folders)
}

// unseal reports whether content is a skill as we wrote it, whatever git did to its line ends.
func unseal(content []byte) (body string, folders int, ours bool) {
	text := strings.ReplaceAll(string(content), "\r\n", "\n")
	body, _, _ = strings.Cut(text, sealLead)
	for folders := range maxFolders + 1 {
		if text == seal(body, folders) {
			return body, folders, true
		}
	}
	return "", 0, false
}

// AddSkill plans the skill, which runs program. It leaves one alone that the user wrote or changed.
func (s Site) AddSkill(program string) safefile.Edit {
	body := strings.ReplaceAll(strings.ReplaceAll(templates.Skill, "\r\n", "\n"), "\n"+OnPath+" new", "\n"+shellWord(program)+" new")
	missing := 0
	for _, dir := range s.skillFolders(maxFolders) {
		if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
			missing++
		}
	}
	return safefile.Edit{Path: s.Skill, What: "add the handoff skill for " + s.Agent.Title, Change: func(old []byte) ([]byte, error) {
		if old == nil {
			return []byte(seal(body, missing)), nil
		}
		if was, folders, ours := unseal(old); ours && was != body {
			return []byte(seal(body, folders)), nil
		}
		return old, nil
	}}
}

// RemoveSkill plans the edit that undoes [Site.AddSkill]. The folders, innermost
// first, were made for it, and are to go if that leaves them empty.
func (s Site) RemoveSkill() (edit safefile.Edit, folders []string) {
	content, _ := readSmall(s.Skill) // the edit reports a file that cannot be read
	_, made, _ := unseal(content)
	return safefile.Edit{Path: s.Skill, What: "remove the handoff skill for " + s.Agent.Title, Change: func(old []byte) ([]byte, error) {
		if _, _, ours := unseal(old); ours {
			return nil, nil
		}
		return old, nil
	}}, s.skillFolders(made)
}

// SkillIsTheirs reports whether there is a skill that the user wrote or changed.
func (s Site) SkillIsTheirs() bool {
	content, _ := readSmall(s.Skill) // as above
	_, _, ours := unseal(content)
	return content != nil && !ours
}

func (s Site) skillFolders(n int) (folders []string) {
	for dir := filepath.Dir(s.Skill); len(folders) < n; dir = filepath.Dir(dir) {
		folders = append(folders, dir)
	}
	return folders
}
