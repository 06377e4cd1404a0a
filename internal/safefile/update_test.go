package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func setUp(t *testing.T) (Store, string) {
	t.Helper()
	return Store{Dir: filepath.Join(t.TempDir(), "state")}, filepath.Join(t.TempDir(), "notes.md")
}

func put(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

func get(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func appending(text string) func([]byte) ([]byte, error) {
	return func(old []byte) ([]byte, error) { return append(old, text...), nil }
}

func update(t *testing.T, s Store, path string, change func([]byte) ([]byte, error)) bool {
	t.Helper()
	changed, err := s.Update(path, change)
	must(t, err)
	return changed
}

func backups(t *testing.T, dir string) (contents []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "backups", "*", "*"))
	must(t, err)
	for _, path := range paths {
		contents = append(contents, get(t, path))
	}
	return contents
}

func wantOnly(t *testing.T, path string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if len(entries) != 1 || entries[0].Name() != filepath.Base(path) {
		t.Errorf("the folder holds %v, want only %s", entries, filepath.Base(path))
	}
}

func TestUpdate(t *testing.T) {
	for _, tc := range []struct {
		name          string
		before, after []byte
		changed       bool
		backups       []string
	}{
		{"create", nil, []byte("a"), true, nil},
		{"create empty", nil, []byte{}, true, nil},
		{"stay missing", nil, nil, false, nil},
		{"stay empty", []byte{}, []byte{}, false, nil},
		{"keep", []byte("a"), []byte("a"), false, nil},
		{"replace", []byte("a"), []byte("b"), true, []string{"a"}},
		{"remove", []byte("a"), nil, true, []string{"a"}},
		{"remove empty", []byte{}, nil, true, []string{""}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s, path := setUp(t)
			if tc.before != nil {
				put(t, path, string(tc.before))
			}
			changed := update(t, s, path, func(old []byte) ([]byte, error) {
				if !same(old, tc.before) {
					t.Errorf("change got %#v, want %#v", old, tc.before)
				}
				clear(old)
				return tc.after, nil
			})
			after, _, err := read(path)
			must(t, err)
			if saved := backups(t, s.Dir); changed != tc.changed || !same(after, tc.after) || !slices.Equal(saved, tc.backups) {
				t.Errorf("changed %v, content %#v, backups %q", changed, after, saved)
			}
		})
	}
}

func TestParentsAreMadeOnlyForContent(t *testing.T) {
	s, dir := setUp(t)
	path := filepath.Join(dir, "deep", "file")
	update(t, s, path, func([]byte) ([]byte, error) { return nil, nil })
	if _, err := os.Stat(dir); err == nil {
		t.Error("made a folder for nothing")
	}
	calls := 0
	update(t, s, path, func([]byte) ([]byte, error) { calls++; return []byte("a"), nil })
	if get(t, path) != "a" || calls != 1 {
		t.Errorf("content %q after %d calls", get(t, path), calls)
	}
}

func TestTheLastVersionsAreKeptInOrder(t *testing.T) {
	s, path := setUp(t)
	var written []string
	for i := range keptVersions + 5 {
		written = append(written, strconv.Itoa(i))
		update(t, s, path, func([]byte) ([]byte, error) { return []byte(written[i]), nil })
	}
	if got, want := backups(t, s.Dir), written[4:len(written)-1]; !slices.Equal(got, want) {
		t.Errorf("backups %q, want %q", got, want)
	}
}

func TestBackupsGoBesideTheFileOrNothingIsWritten(t *testing.T) {
	s, path := setUp(t)
	put(t, s.Dir, "a file where the folder should be")
	put(t, path, "a")
	beside := filepath.Join(filepath.Dir(path), BesideName)
	put(t, beside, "likewise")
	if _, err := s.Update(path, appending("b")); err == nil || get(t, path) != "a" {
		t.Fatalf("wrote %q without a backup (%v)", get(t, path), err)
	}
	must(t, os.Remove(beside))
	update(t, s, path, appending("b"))
	if got := backups(t, beside); !slices.Equal(got, []string{"a"}) || get(t, filepath.Join(beside, ".gitignore")) != "*\n" {
		t.Errorf("backups %q, or the folder does not ignore itself", got)
	}
}

func TestRefusals(t *testing.T) {
	for want, prepare := range map[string]func(string) error{
		"read-only":          func(p string) error { return os.WriteFile(p, nil, 0o444) },
		"not a regular file": func(p string) error { return os.Mkdir(p, 0o755) },
		"64 MiB":             func(p string) error { return errors.Join(os.WriteFile(p, nil, 0o644), os.Truncate(p, maxSize+1)) },
	} {
		s, path := setUp(t)
		must(t, prepare(path))
		if changed, err := s.Update(path, appending("a")); changed || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, %v; want an error with %q", changed, err, want)
		}
	}
}

func TestAFailedChangeWritesNothing(t *testing.T) {
	s, path := setUp(t)
	put(t, path, "a")
	failure := errors.New("no")
	if _, err := s.Update(path, func([]byte) ([]byte, error) { return nil, failure }); !errors.Is(err, failure) || get(t, path) != "a" {
		t.Errorf("error %v, content %q", err, get(t, path))
	}
}

func TestAnEditorsSaveIsKept(t *testing.T) {
	s, path := setUp(t)
	put(t, path, "a")
	update(t, s, path, func(old []byte) ([]byte, error) {
		put(t, path, "e")
		return append(old, '+'), nil
	})
	if got := get(t, path); got != "e+" {
		t.Errorf("content %q", got)
	}
	_, err := s.Update(path, func(old []byte) ([]byte, error) {
		put(t, path, string(old)+"e")
		return []byte("ours"), nil
	})
	if !errors.Is(err, errChanged) {
		t.Errorf("endless saves gave %v", err)
	}
	wantOnly(t, path)
}

func TestLeftoversAreCleared(t *testing.T) {
	s, path := setUp(t)
	put(t, draftPath(path), "half")
	other := draftPath(path + ".other")
	put(t, other, "half")
	must(t, os.Chtimes(other, time.Time{}, time.Now().Add(-time.Hour)))
	update(t, s, path, appending("a"))
	wantOnly(t, path)
}

func TestReplace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cache", "entry")
	must(t, Replace(path, []byte("first")))
	must(t, Replace(path, []byte("second")))
	info, err := os.Stat(path)
	must(t, err)
	if get(t, path) != "second" || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("content %q, mode %v", get(t, path), info.Mode())
	}
	wantOnly(t, path)
	if Replace(filepath.Dir(path), nil) == nil {
		t.Error("replaced a folder")
	}
	wantOnly(t, filepath.Dir(path))
}
