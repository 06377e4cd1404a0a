package safefile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks is as many as Linux follows on the way to a file.
const maxLinks = 40

// RealPath follows the links in a path, also where it, or what a link points
// to, does not exist yet. A path whose links lead round in a circle stays as it is.
func RealPath(path string) string {
	resolved, _ := follow(path) // whoever opens the file meets the same fault
	return resolved
}

// resolve is like [RealPath] for a file that is about to be used: the path is absolute, and can be reached.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return follow(path)
}

// follow returns the best answer that it has, with the first fault other than a missing file.
func follow(given string) (resolved string, fault error) {
	path, missing := given, ""
	for links := 0; links <= maxLinks; {
		resolved, err := filepath.EvalSymlinks(path)
		if err == nil {
			return filepath.Join(resolved, missing), fault
		}
		if !errors.Is(err, fs.ErrNotExist) {
			fault = cmp.Or(fault, err)
		}
		if destination, ok := linkDestination(path); ok {
			path, links = destination, links+1
		} else if parent := filepath.Dir(path); parent != path {
			path, missing = parent, filepath.Join(filepath.Base(path), missing)
		} else {
			return filepath.Join(path, missing), cmp.Or(fault, err)
		}
	}
	return given, cmp.Or(fault, errors.New("too many links"))
}

func linkDestination(path string) (string, bool) {
	destination, err := os.Readlink(path)
	if err != nil || filepath.IsAbs(destination) {
		return destination, err == nil
	}
	// A leading ".." leaves the real folder, not a link to it.
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	return filepath.Join(dir, destination), err == nil
}

// Exists reports whether anything stands at a path, if only a link to nothing.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsDir reports whether a path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
