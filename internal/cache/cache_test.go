package cache

import (
	"os"
	"slices"
	"testing"
)

func TestOnlyAWholeEntryOfThisNameIsRead(t *testing.T) {
	dir, want := t.TempDir(), []string{"tides", "caf\xe9"}
	entry := Open(dir, "a")
	Save(entry, want)
	if got := Load[[]string](entry); !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	whole, err := os.ReadFile(entry.path)
	if err != nil {
		t.Fatal(err)
	}
	other := Open(dir, "b")
	if err := os.WriteFile(other.path, whole, 0o600); err != nil || other.Read() != nil {
		t.Errorf("another name's entry was read: %v", err)
	}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			if err := os.WriteFile(entry.path, damaged, 0o600); err != nil || Load[[]string](entry) != nil {
				t.Fatalf("damage at byte %d went unseen: %v", i, err)
			}
		}
	}
}
