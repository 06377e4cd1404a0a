package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	maxSize  = 64 << 20
	maxSteps = 255 // links and missing folders on the way to a file
)

// read returns nil for a missing file, and never for an empty one.
func read(path string) ([]byte, fs.FileInfo, error) {
	// Look before opening: opening a named pipe would block.
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, nil
	case err != nil:
		return nil, nil, readError(path, err)
	case !info.Mode().IsRegular():
		return nil, nil, fmt.Errorf("%s is not a regular file; move it away or name another path", path)
	case info.Size() > maxSize:
		return nil, nil, sizeError(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, readError(path, err)
	}
	defer func() { _ = file.Close() }()
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, maxSize+1)); err != nil {
		return nil, nil, readError(path, err)
	}
	if content.Len() > maxSize {
		return nil, nil, sizeError(path)
	}
	return content.Bytes(), info, nil
}

func readError(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w; check the path and its permissions", path, err)
}

func sizeError(path string) error {
	return fmt.Errorf("%s is over the limit of %d MiB; shorten it or name another file", path, maxSize>>20)
}

// resolve makes path absolute and follows its links, also where it, or what a
// link points to, does not exist yet.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	missing := ""
	for range maxSteps {
		resolved, err := filepath.EvalSymlinks(path)
		if !errors.Is(err, fs.ErrNotExist) {
			return filepath.Join(resolved, missing), err
		}
		if destination, ok := linkDestination(path); ok {
			path = destination
		} else {
			path, missing = filepath.Dir(path), filepath.Join(filepath.Base(path), missing)
		}
	}
	return "", errors.New("too many links or missing folders")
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
