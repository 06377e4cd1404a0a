package agent

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The last line of a skill or plugin lets any later version tell that the user
// has not changed it, and says how many of the folders above it were made for it.
const (
	sealLead = "<!-- added by handoff init: "
	sealForm = sealLead + "sum=%s folders=%d -->\n"
	// maxFolders is handoff, skills, the agent's folder and one more, as in ~/.config.
	maxFolders = 4
)

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func seal(body string, folders int) string {
	sum := sha256.Sum256([]byte(body))
	return body + fmt.Sprintf(sealForm, fmt.Sprintf("%x", sum[:6]), folders)
}

// unseal reports whether content is a file as we wrote it, whatever git did to its line ends.
func unseal(content []byte) (body string, folders int, ours bool) {
	text := unixLines(string(content))
	body, _, _ = strings.Cut(text, sealLead)
	for folders := range maxFolders + 1 {
		if text == seal(body, folders) {
			return body, folders, true
		}
	}
	return "", 0, false
}

// reseal returns a file with a new body, unless the user wrote or changed it.
func reseal(old []byte, body string, newFolders int) []byte {
	if old == nil {
		return []byte(seal(body, newFolders))
	}
	if was, folders, ours := unseal(old); ours && was != body {
		return []byte(seal(body, folders))
	}
	return old
}

func removeSealed(old []byte) ([]byte, error) {
	if _, _, ours := unseal(old); ours {
		return nil, nil
	}
	return old, nil
}

func isTheirs(path string) bool {
	content, _ := readSmall(path) // the edit reports a file that cannot be read
	_, _, ours := unseal(content)
	return content != nil && !ours
}

func missingFolders(path string) (n int) {
	for _, dir := range foldersAbove(path, maxFolders) {
		if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
			n++
		}
	}
	return n
}

// madeFolders returns the folders that were made for a sealed file, innermost first.
func madeFolders(path string) []string {
	content, _ := readSmall(path) // as above
	_, made, _ := unseal(content)
	return foldersAbove(path, made)
}

func foldersAbove(path string, n int) (folders []string) {
	for dir := filepath.Dir(path); len(folders) < n; dir = filepath.Dir(dir) {
		folders = append(folders, dir)
	}
	return folders
}
