package safefile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Version is a file's content at one time.
type Version struct {
	Time time.Time
	By   string // the command that wrote it; "" for an editor, git or the like
	Data []byte
}

// History returns the saved versions of a file, oldest first, and then the one on disk if that differs.
func (s Store) History(path string) ([]Version, error) {
	target, err := resolve(path)
	if err != nil {
		return nil, readError(path, err)
	}
	var history []Version
	for _, parent := range []string{s.Dir, filepath.Join(filepath.Dir(target), BesideName)} {
		dir := filepath.Join(parent, "backups", stateName(target))
		names, _, _ := versions(dir) // no folder, no versions
		for _, name := range names {
			// A checkout could put a link beside the file.
			if info, err := os.Lstat(filepath.Join(dir, name)); err != nil || !info.Mode().IsRegular() {
				continue
			}
			data, _, err := read(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			_, rest, _ := strings.Cut(name, "-")
			when, by, _ := strings.Cut(rest, "-")
			at, _ := time.Parse(timeInName, when) // without one it is still a version
			history = append(history, Version{at, strings.ReplaceAll(by, "_", " "), data})
		}
	}
	current, info, err := read(target)
	if current != nil && (len(history) == 0 || !same(history[len(history)-1].Data, current)) {
		history = append(history, Version{Time: info.ModTime(), Data: current})
	}
	return history, err
}

// Saved returns the base names of the files that have saved versions.
func (s Store) Saved() (names []string) {
	entries, _ := os.ReadDir(filepath.Join(s.Dir, "backups")) // no folder, no versions
	for _, entry := range entries {
		if end := strings.LastIndexByte(entry.Name(), '-'); end > 0 {
			names = append(names, entry.Name()[:end])
		}
	}
	return slices.Compact(names)
}
