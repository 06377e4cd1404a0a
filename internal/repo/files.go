package repo

import (
	"os"
	"path/filepath"
	"strings"

	"handoff/internal/safefile"
)

// realPath makes path absolute and resolves its links.
func realPath(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	return safefile.RealPath(path)
}

func joinUnlessAbs(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

func isGitDir(dir string) bool {
	return safefile.Exists(filepath.Join(dir, "HEAD")) &&
		(safefile.Exists(filepath.Join(dir, "objects")) || safefile.Exists(filepath.Join(dir, "commondir")))
}

// readText reads one of git's optional files. Anything but a readable regular
// file counts as empty, so that a pipe cannot block us.
func readText(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(string(data), "\ufeff")
}

func readLine(path string) string {
	return strings.TrimRight(readText(path), "\r\n")
}
