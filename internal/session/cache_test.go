package session_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"handoff/internal/session"
	"handoff/internal/sessiontest"
)

// live is a transcript on disk with a cache folder of its own.
type live struct {
	ref   session.Ref
	cache string
}

func newLive(dir string) live {
	return live{session.Ref{Agent: "claude", Path: filepath.Join(dir, "s.jsonl")}, filepath.Join(dir, "cache")}
}

type fataler interface{ Fatal(...any) }

func must(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func (l live) write(t fataler, data []byte) { must(t, os.WriteFile(l.ref.Path, data, 0o600)) }

func (l live) add(t fataler, data []byte) {
	file, err := os.OpenFile(l.ref.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	must(t, err)
	_, err = file.Write(data)
	must(t, err)
	must(t, file.Close())
}

func (l live) read(t fataler, cache string) *session.Session {
	s, err := session.Load(l.ref, session.Options{Cache: cache})
	must(t, err)
	return s
}

// agreed reads through the cache, and fails unless a read without one says the same.
func (l live) agreed(t fataler) *session.Session {
	got, want := l.read(t, l.cache), l.read(t, "")
	for i := range max(want.LastOf(session.Summary), 0) {
		if want.Events[i].Kind == session.Summary {
			want.Events[i].Text = ""
		}
	}
	if !slices.Equal(got.Events, want.Events) || !slices.Equal(got.Warnings, want.Warnings) || got.Cursor != want.Cursor {
		t.Fatal(fmt.Sprintf("with the cache %+v\nwithout it     %+v", got, want))
	}
	return got
}

func (l live) cacheFile(t *testing.T) string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(l.cache, "*"))
	if len(files) != 1 {
		t.Fatalf("cache files: %q, want one", files)
	}
	return files[0]
}

const shipCommand = "<command-message>ship</command-message>\n<command-name>/ship</command-name>"

func drawTranscript(t *rapid.T) []byte {
	c := newClaude("s").Reply("Ready.")
	parents := []string{c.Parent}
	for i := range rapid.IntRange(1, 25).Draw(t, "steps") {
		text := fmt.Sprint("text ", i)
		switch rapid.IntRange(0, 9).Draw(t, "step") {
		case 0:
			parents = append(parents, c.Parent)
			c.Typed(text)
		case 1:
			c.Parent = rapid.SampledFrom(parents).Draw(t, "rewind")
			c.Typed(text)
		case 2:
			c.Compact(text, i%2 == 0)
		case 3:
			c.Assistant(sessiontest.Usage{Input: i + 1, Output: 7}, sessiontest.Text(text))
		case 4:
			c.Run("ls", text, i%2 == 0)
		case 5:
			c.Raw("noise\n")
		case 6:
			c.Raw(rapid.SampledFrom(strings.SplitAfter(string(c.Bytes()), "\n")).Draw(t, "repeated"))
		case 7:
			c.Queue(rapid.SampledFrom([]string{"enqueue", "remove", "dequeue", "popAll"}).Draw(t, "operation"), "queued")
		default:
			typingCases[rapid.IntRange(0, len(typingCases)-1).Draw(t, "case")].build(c)
		}
	}
	return c.Bytes()
}

// said is what UnchangedBut vouches for.
func said(s *session.Session) []session.Event {
	return slices.DeleteFunc(slices.Clone(s.Events), func(e session.Event) bool { return e.Kind == session.Reply || e.Kind == session.Call })
}

func TestAnySplitIntoAppendsReadsLikeTheWhole(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		check(t, seed.Value.Set("1"))
	}
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		must(t, err)
		l, data := newLive(dir), drawTranscript(t)
		var cursor session.Cursor
		var known []session.Event
		for len(data) > 0 {
			n := rapid.IntRange(min(1+len(data)/8, len(data)), len(data)).Draw(t, "bytes")
			if end := bytes.IndexByte(data, '\n'); rapid.Bool().Draw(t, "one line") {
				n = max(end+rapid.IntRange(0, 1).Draw(t, "line ending"), 1)
			}
			l.add(t, data[:n])
			data = data[n:]
			s := l.agreed(t)
			next, ok := unchangedSince(l.ref, cursor)
			if ok && (!slices.Equal(said(s), known) || next != s.Cursor) {
				t.Fatalf("unchanged up to %s, but %+v became %+v at %s", next, known, said(s), s.Cursor)
			}
			cursor, known = s.Cursor, said(s)
		}
	})
}

// padded has its one prompt beyond the bytes that are sampled.
func padded(prompt string) *claude {
	return newClaude("s").Run("ls", long, false).Typed(prompt).Run("ls", long, false)
}

func TestAWarmReadSkipsTheOldBytes(t *testing.T) {
	l, c := newLive(t.TempDir()), padded("old words")
	l.write(t, c.Bytes())
	l.agreed(t)
	l.write(t, bytes.Replace(c.Typed("b").Bytes(), []byte("old words"), []byte("not read!"), 1))
	if got := typed(l.read(t, l.cache)); got != "prompt: old words | prompt: b" {
		t.Errorf("typed %q", got)
	}
	info, err := os.Stat(l.cacheFile(t))
	check(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 || info.Size() > 1000 {
		t.Errorf("the cache has mode %v and %d bytes", info.Mode(), info.Size())
	}
}

func TestAFileThatDidNotJustGrowIsReadAgain(t *testing.T) {
	for name, change := range map[string]func(*testing.T, live){
		"truncated": func(t *testing.T, l live) { l.write(t, newClaude("s").Typed("new").Bytes()) },
		"rewritten longer": func(t *testing.T, l live) {
			l.write(t, newClaude("s").Typed("new").Run("ls", long+long+long, false).Bytes())
		},
		"edited in place": func(t *testing.T, l live) {
			l.write(t, padded("new").Bytes())
			check(t, os.Chtimes(l.ref.Path, time.Time{}, time.Now().Add(time.Hour)))
		},
		"replaced": func(t *testing.T, l live) {
			if runtime.GOOS == "windows" {
				t.Skip("files have no inode")
			}
			check(t, padded("new").Reply("x").Flush(l.ref.Path+".new"))
			check(t, os.Rename(l.ref.Path+".new", l.ref.Path))
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLive(t.TempDir())
			l.write(t, padded("old").Bytes())
			cursor := l.agreed(t).Cursor
			change(t, l)
			if _, ok := unchangedSince(l.ref, cursor); ok {
				t.Error("the file counts as unchanged")
			}
			if got := typed(l.agreed(t)); got != "prompt: new" {
				t.Errorf("typed %q", got)
			}
		})
	}
}

func TestAFaultyCacheChangesNoAnswer(t *testing.T) {
	l := newLive(t.TempDir())
	l.write(t, newClaude("s").Typed("a").Reply("x").Bytes())
	l.agreed(t)
	path := l.cacheFile(t)
	good, err := os.ReadFile(path)
	check(t, err)
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 1
		for _, bad := range [][]byte{good[:i], flipped} {
			check(t, os.WriteFile(path, bad, 0o600))
			l.agreed(t)
		}
	}
	l.cache = filepath.Join(l.ref.Path, "under a file")
	if got := typed(l.agreed(t)); got != "prompt: a" {
		t.Errorf("with no folder to write to: typed %q", got)
	}
}

func TestReadersAtOnce(t *testing.T) {
	l, c := newLive(t.TempDir()), newClaude("s")
	var readers sync.WaitGroup
	for i := range 30 {
		check(t, c.Typed("a").Reply("x").Flush(l.ref.Path))
		for range 3 {
			readers.Go(func() {
				if s, err := session.Load(l.ref, session.Options{Cache: l.cache}); err != nil || len(said(s)) <= i {
					t.Errorf("after %d prompts: %+v, %v", i+1, s, err)
				}
			})
		}
	}
	readers.Wait()
	if got := len(said(l.agreed(t))); got != 30 {
		t.Errorf("%d prompts, want 30", got)
	}
	l.cacheFile(t)
}

func TestARewindBringsBackAnEarlierSummarysText(t *testing.T) {
	l, c := newLive(t.TempDir()), newClaude("s").Typed("a").Compact("first", true)
	fork := c.Parent
	check(t, c.Typed("gone").Compact("second", true).Flush(l.ref.Path))
	l.agreed(t)
	c.Parent = fork
	check(t, c.Typed("b").Flush(l.ref.Path))
	if s := l.agreed(t); s.Events[s.LastOf(session.Summary)].Text != "first" {
		t.Errorf("events %+v", s.Events)
	}
}

func TestAForkFollowsItsParentsFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a, b=c")
	l, parent, parentPath := newLive(dir), newClaude("parent").Typed("a").Compact("x", false), filepath.Join(dir, "parent.jsonl")
	check(t, parent.Fork("s").Typed("b").Flush(l.ref.Path))
	var cursor session.Cursor
	expect := func(want string) {
		t.Helper()
		_, before := unchangedSince(l.ref, cursor)
		s := l.agreed(t)
		cursor = s.Cursor
		if _, after := unchangedSince(l.ref, cursor); typed(s) != want || before || !after {
			t.Errorf("typed %q, want %q; unchanged before the read %v, after it %v", typed(s), want, before, after)
		}
	}
	expect("prompt: b")
	check(t, parent.Flush(parentPath))
	expect("prompt: a | prompt: b")
	check(t, os.Remove(parentPath))
	expect("prompt: b")
}

func TestOldCachesAreRemoved(t *testing.T) {
	l := newLive(t.TempDir())
	l.write(t, newClaude("s").Typed("a").Bytes())
	check(t, os.Mkdir(l.cache, 0o700))
	days := map[string]int{"old": 31, "recent": 29}
	for name, age := range days {
		check(t, os.WriteFile(filepath.Join(l.cache, name), nil, 0o600))
		check(t, os.Chtimes(filepath.Join(l.cache, name), time.Time{}, time.Now().AddDate(0, 0, -age)))
	}
	l.agreed(t)
	for name := range days {
		if _, err := os.Stat(filepath.Join(l.cache, name)); (err != nil) != (name == "old") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
