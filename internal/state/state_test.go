package state_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"handoff/handoff"
	"handoff/internal/state"
	"handoff/rails"
)

var (
	noon       = time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
	permission = rails.Permission{ID: "a1", On: rails.OnRun, Pattern: "make release", Until: noon}
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func storeWith(t testing.TB, dir, content string) state.Store {
	t.Helper()
	store := state.Store{Dir: dir, Handoff: "HANDOFF.md"}
	check(t, os.MkdirAll(store.Folder(), 0o700))
	check(t, os.WriteFile(store.Path(), []byte(content), 0o600))
	return store
}

func TestAStateThatCannotBeReadIsNotOverwritten(t *testing.T) {
	for content, remedy := range map[string]string{`{"version":2}`: "upgrade handoff", `{"version":1,"typed":[`: "delete it"} {
		store := storeWith(t, t.TempDir(), content)
		err := store.Update(func(s *state.State) { s.Grant(permission, noon) })
		if after, _ := os.ReadFile(store.Path()); err == nil || !strings.Contains(err.Error(), remedy) || string(after) != content {
			t.Errorf("%s became %s: %v", content, after, err)
		}
	}
}

func TestARemovalEndsOnlyWhatWasSaidBeforeIt(t *testing.T) {
	const text = "Never push."
	id := rails.ID(text)
	var s state.State
	s.Keep(state.Line{Text: text, Time: noon})
	s.Remove(state.Removal{ID: id, At: noon.Add(-time.Second)})
	if !s.HasTyped(id) || s.Removed.Covers(id, noon) {
		t.Errorf("an earlier removal ended the line: %+v", s)
	}
	s.Remove(state.Removal{ID: id, At: noon})
	if s.HasTyped(id) || !s.Removed.Covers(id, noon) || len(s.Removed) != 1 {
		t.Errorf("the line has not ended: %+v", s)
	}
}

// FuzzRead holds that any file gives a state that can be used, and that only a readable one keeps a receipt.
func FuzzRead(f *testing.F) {
	f.Add(`{"version":1,"typed":[{"kind":"rail","text":"Never push.","time":"2026-03-02T09:00:00Z"}],"dropped":[{"id":"a1","pending":true}]}`)
	f.Add(`{"version":1,"writes":[{"stamp":"","quotes":["a1"],"messages":null}],"sessions":[{"session":"s"}],"finished":{}}`)
	f.Add(`{"seen":["ab"],"written":{"stamp":"x"},"receipts":["r","r"],"granted":null}`)
	f.Add(`null`)
	doc, err := handoff.Parse([]byte("## Rails\n- \"Never push.\" [user 2026-03-02]\n"))
	check(f, err)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		store := storeWith(t, dir, content)
		use := func(s *state.State) {
			s.NoteDeletions(doc, nil)
			origin, _ := s.Origin(doc)
			s.Wrote(doc, noon, origin, nil)
			s.SetPosition(s.Position("s"))
			s.Grant(permission, noon)
		}
		s, readErr := store.Read()
		if readErr != nil && len(s.Typed)+len(s.Receipts)+len(s.Removed) > 0 {
			t.Errorf("a damaged state gave %+v", s)
		}
		use(&s)
		if store.Update(use) != nil {
			return
		}
		s, err := store.Read()
		if at, granted := s.GrantedAt(permission); readErr != nil || err != nil || !granted || !at.Equal(noon) {
			t.Errorf("read: %v; read again: %v; granted: %v at %v", readErr, err, granted, at)
		}
	})
}
