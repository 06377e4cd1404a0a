package safefile

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const (
	draftSuffix = ".handoff-tmp"
	writeRemedy = "check the free space and the folder's permissions"
)

// Replace writes path atomically with mode 0600 and makes its parents. It takes
// no lock, keeps no backup and does not wait for the disk: it is for caches.
func Replace(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return writeError(path, err)
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".*"+draftSuffix)
	if err != nil {
		return writeError(path, err)
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Close()); err == nil {
		err = rename(file.Name(), path)
	}
	if err != nil {
		discard(file.Name())
		return writeError(path, err)
	}
	return nil
}

// Save is like [Replace] for what cannot be made again: it waits for the disk.
// The caller holds a lock that covers path, and has made its folder.
func Save(path string, data []byte) error {
	draft := draftPath(path)
	defer discard(draft)
	file, err := create(draft, 0o600)
	if err == nil {
		err = fill(file, data)
	}
	if err == nil {
		err = rename(draft, path)
	}
	if err != nil {
		return writeError(path, err)
	}
	syncDir(filepath.Dir(path))
	return nil
}

func writeError(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w; %s", path, err, writeRemedy)
}

// draftPath is the same for every write to target, which the lock makes safe.
func draftPath(target string) string {
	return filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+draftSuffix)
}

// writeDraft creates path with the mode and owner of original, if there is one.
func writeDraft(path string, content []byte, original fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if original != nil {
		mode = original.Mode().Perm()
	}
	file, err := create(path, mode)
	if err != nil {
		return err
	}
	if original != nil {
		keepOwner(file, original)
		// This undoes the umask. File systems without modes refuse it.
		_ = file.Chmod(original.Mode())
	}
	return fill(file, content)
}

// create never follows a link that stands at path.
func create(path string, mode fs.FileMode) (*os.File, error) {
	discard(path)
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// fill writes content through to the disk and closes the file.
func fill(file *os.File, content []byte) error {
	_, err := file.Write(content)
	return cmp.Or(err, file.Sync(), file.Close())
}

// writable asks the system as well as the mode: a rename would get past both.
func writable(path string, info fs.FileInfo) bool {
	if info.Mode()&0o222 == 0 {
		return false
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return !os.IsPermission(err)
	}
	_ = file.Close()
	return true
}

// rename retries on Windows, where it fails while a reader has the file open.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for pause := time.Millisecond; err != nil && runtime.GOOS == "windows" && pause < time.Second; pause *= 2 {
		time.Sleep(pause)
		err = os.Rename(from, to)
	}
	return err
}

// syncDir makes a rename durable, on systems that can sync a folder.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

// clearLeftovers removes the drafts of killed writers: that of target, and any
// beside it that is too old to have a live writer.
func clearLeftovers(target string) {
	discard(draftPath(target))
	dir := filepath.Dir(target)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") || !strings.HasSuffix(entry.Name(), draftSuffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > lockTimeout {
			discard(filepath.Join(dir, entry.Name()))
		}
	}
}

// discard removes a file of ours that does no harm if it stays.
func discard(path string) { _ = os.Remove(path) }
