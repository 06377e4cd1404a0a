package safefile

import (
	"errors"
	"os"
	"runtime"
	"slices"
	"testing"
)

func becoming(content []byte) func([]byte) ([]byte, error) {
	return func([]byte) ([]byte, error) { return content, nil }
}

func TestNeededPlansInOrderAndApplyFollows(t *testing.T) {
	store, path := setUp(t)
	moved, empty := path+".old", path+".empty"
	put(t, path, "theirs")
	needed, err := Needed([]Edit{
		{Path: path, Change: becoming([]byte("theirs")), What: "same"},
		{Path: empty, Change: becoming(nil), What: "already missing"},
		{Path: empty, Change: becoming([]byte{}), What: "create"},
		{Path: path, MoveTo: moved, What: "move"},
		{Path: moved, Change: becoming([]byte("theirs")), What: "same after the move"},
		{Path: path, Change: appending("ours"), Executable: true, What: "write"},
	})
	must(t, err)
	wantOnly(t, path)
	var done []string
	for _, edit := range needed {
		must(t, store.Apply(edit))
		done = append(done, edit.What)
	}
	if want := []string{"create", "move", "write"}; !slices.Equal(done, want) {
		t.Errorf("applied %q, want %q", done, want)
	}
	if got := []string{get(t, path), get(t, moved), get(t, empty)}; !slices.Equal(got, []string{"ours", "theirs", ""}) {
		t.Errorf("the files hold %q", got)
	}
	info, err := os.Stat(path)
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode()&0o100 == 0 {
		t.Errorf("mode = %v, want it executable", info.Mode())
	}
	must(t, store.Apply(Edit{Path: path, Change: becoming(nil)}))
	if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("after removal: %v", err)
	}
}

func TestNeededFailsBeforeAnythingIsApplied(t *testing.T) {
	_, path := setUp(t)
	refusal := errors.New("refused")
	good := Edit{Path: path, Change: appending("a")}
	if needed, err := Needed([]Edit{good, {Path: path, Change: func([]byte) ([]byte, error) { return nil, refusal }}}); !errors.Is(err, refusal) || needed != nil {
		t.Errorf("a refusal gave %v, %v", needed, err)
	}
	if needed, err := Needed([]Edit{good, {Path: t.TempDir(), Change: appending("a")}}); err == nil || needed != nil {
		t.Errorf("a folder gave %v, %v", needed, err)
	}
}
