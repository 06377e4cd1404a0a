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
	timeInName   = "20060102T150405Z"
	// lastPrefix marks the copy of what was written last, which has no number yet.
	lastPrefix = "last-"
	// BesideName is the folder that stands in for a Store.Dir that is not writable.
	BesideName = ".handoff-backups"
)

// backUp saves content, which was written at a time, as the newest version of target.
func (s Store) backUp(target string, content []byte, written time.Time) error {
	return s.save(target, content, func(last []byte, number int) string {
		if same(last, content) {
			return ""
		}
		// The number leads, so that names sort by age even if the clock goes back.
		return fmt.Sprintf("%08d-%s", number, written.UTC().Format(timeInName))
	})
}

// saveLast keeps what was just written, for when the file is deleted.
func (s Store) saveLast(target string, content []byte) error {
	return s.save(target, content, func([]byte, int) string {
		return lastPrefix + time.Now().UTC().Format(timeInName) + "-" + strings.ReplaceAll(s.By, " ", "_")
	})
}

// save first gives the last written version a number. Then it saves content, unless name returns "", and drops the oldest.
func (s Store) save(target string, content []byte, name func(last []byte, number int) string) error {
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
	saved, number, err := versions(dir)
	var last []byte
	for i, name := range saved {
		if rest, ok := strings.CutPrefix(name, lastPrefix); ok && err == nil {
			number++
			saved[i] = fmt.Sprintf("%08d-%s", number, rest)
			last, _ = os.ReadFile(filepath.Join(dir, name)) // if it cannot be read, content is saved again
			err = rename(filepath.Join(dir, name), filepath.Join(dir, saved[i]))
		}
	}
	if name := name(last, number+1); name != "" && err == nil {
		if err = rename(file.Name(), filepath.Join(dir, name)); !strings.HasPrefix(name, lastPrefix) {
			saved = append(saved, name)
		}
	}
	if err != nil {
		return err
	}
	syncDir(dir)
	for _, name := range saved[:max(0, len(saved)-keptVersions)] {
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
		} else if strings.HasPrefix(entry.Name(), lastPrefix) {
			names = append(names, entry.Name())
		}
	}
	return names, last, err
}

// createState calls open with target's own folder of the given kind: the one
// under s.Dir, or if that fails the one beside target.
func (s Store) createState(target, kind string, open func(dir string) (*os.File, error)) (*os.File, error) {
	name := stateName(target)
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

func stateName(target string) string {
	sum := sha256.Sum256([]byte(target))
	return fmt.Sprintf("%s-%x", filepath.Base(target), sum[:4])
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
