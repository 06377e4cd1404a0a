package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

const maxSize = 64 << 20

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
