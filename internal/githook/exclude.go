package githook

import (
	"path/filepath"
	"strings"

	"handoff/internal/safefile"
)

const excludeMark = "# added by handoff init"

// Exclude plans a line in the repository's own exclude file that keeps a path,
// given from the root, out of git on this machine. A * in it stands for any name.
func Exclude(commonDir, name string) safefile.Edit {
	entry := excludeEntry(name)
	return safefile.Edit{Path: excludeFile(commonDir), What: "keep " + name + " out of git", Change: func(old []byte) ([]byte, error) {
		text := string(old)
		switch {
		case strings.Contains(text, entry):
			return old, nil
		case text != "" && !strings.HasSuffix(text, "\n"):
			return []byte(entry + text), nil // so that undoing it restores the bytes
		}
		return []byte(text + entry), nil
	}}
}

// Include plans the edit that undoes [Exclude].
func Include(commonDir, name string) safefile.Edit {
	return safefile.Edit{Path: excludeFile(commonDir), What: "stop ignoring " + name, Change: func(old []byte) ([]byte, error) {
		if old == nil {
			return nil, nil
		}
		return []byte(strings.Replace(string(old), excludeEntry(name), "", 1)), nil
	}}
}

func excludeFile(commonDir string) string { return filepath.Join(commonDir, "info", "exclude") }

func excludeEntry(name string) string {
	escape := strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?")
	return excludeMark + "\n/" + escape.Replace(name) + "\n"
}
