package safefile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	keptVersions = 20
	// BesideName is the folder that stands in for a Store.Dir that is not writable.
	BesideName = ".handoff-backups"
)

// backUp saves content as the newest version of target and drops the oldest.
func (s Store) backUp(target string, content []byte) error {
	file, err := s.createState(target, "backups", func(dir string) (*os.File, error) {
		return create(filepath.Join(dir, draftSuffix), 0o600)
	})
	if err != nil {
		return err
	}
	defer discard(file.Name())
	if err := fill(file, content); err != nil {
		return err
	}
	dir := filepath.Dir(file.Name())
	older, last, err := versions(dir)
	if err != nil {
		return err
	}
	// The number leads, so that names sort by age even if the clock goes back.
	name := fmt.Sprintf("%08d-%s", last+1, time.Now().UTC().Format("20060102T150405Z"))
	if err := rename(file.Name(), filepath.Join(dir, name)); err != nil {
		return err
	}
	syncDir(dir)
	for _, name := range older[:max(0, len(older)+1-keptVersions)] {
		discard(filepath.Join(dir, name))
	}
	return nil
}

// versions lists the backups in dir, oldest first, with the newest one's number.
func versions(dir string) (names []string, last int, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		prefix, _, _ := strings.Cut(entry.Name(), "-")
		if number, err := strconv.Atoi(prefix); err == nil {
			names, last = append(names, entry.Name()), number
		}
	}
	return names, last, err
}

// createState calls open with target's own folder of the given kind: the one
// under s.Dir, or if that fails the one beside target.
func (s Store) createState(target, kind string, open func(dir string) (*os.File, error)) (*os.File, error) {
	sum := sha256.Sum256([]byte(target))
	name := fmt.Sprintf("%s-%x", filepath.Base(target), sum[:4])
	if dir := filepath.Join(s.Dir, kind, name); s.Dir != "" && os.MkdirAll(dir, 0o777) == nil {
		if file, err := open(dir); err == nil {
			return file, nil
		}
	}
	dir := filepath.Join(filepath.Dir(target), BesideName)
	if err := makeIgnored(dir); err != nil {
		return nil, err
	}
	for _, part := range []string{kind, name} {
		dir = filepath.Join(dir, part)
		if err := makeRealDir(dir); err != nil {
			return nil, err
		}
	}
	return open(dir)
}

// makeIgnored makes a folder that git does not see.
func makeIgnored(dir string) error {
	if err := makeRealDir(dir); err != nil {
		return err
	}
	path := filepath.Join(dir, ".gitignore")
	if info, err := os.Lstat(path); err == nil && info.Size() > 0 {
		return nil
	}
	file, err := create(path, 0o666)
	if err != nil {
		return err
	}
	return fill(file, []byte("*\n"))
}

// makeRealDir refuses a link, with which a checkout could steer our writes.
func makeRealDir(dir string) error {
	err := os.Mkdir(dir, 0o777)
	if info, statErr := os.Lstat(dir); statErr == nil && info.IsDir() {
		return nil
	}
	return err
}
