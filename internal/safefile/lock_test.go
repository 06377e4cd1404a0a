package safefile

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

const writesEach = 10

// TestMain lets the test binary act as one of several competing processes.
func TestMain(m *testing.M) {
	path := os.Getenv("SAFEFILE_TARGET")
	if path == "" {
		os.Exit(m.Run())
	}
	for range writesEach {
		if _, err := (Store{Dir: os.Getenv("SAFEFILE_STORE")}).Update(path, appending("x")); err != nil {
			panic(err)
		}
	}
}

func runWriters(t *testing.T, path string, stores ...string) {
	t.Helper()
	var writers sync.WaitGroup
	for _, store := range stores {
		writers.Go(func() {
			cmd := exec.Command(os.Args[0])
			cmd.Env = append(os.Environ(), "SAFEFILE_TARGET="+path, "SAFEFILE_STORE="+store)
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	writers.Wait()
	if got, want := len(get(t, path)), len(stores)*writesEach; got != want {
		t.Errorf("%d updates are left of %d", got, want)
	}
}

func TestProcessesWithOneStoreLoseNoUpdate(t *testing.T) {
	s, path := setUp(t)
	runWriters(t, path, s.Dir, s.Dir, s.Dir)
}

func TestNestedUpdatesInGoroutines(t *testing.T) {
	s, path := setUp(t)
	var writers sync.WaitGroup
	for range 10 {
		writers.Go(func() {
			_, err := s.Update(path, func(old []byte) ([]byte, error) {
				_, err := s.Update(path+".archive", appending("y"))
				return append(old, 'x'), err
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if outer, inner := get(t, path), get(t, path+".archive"); len(outer) != 10 || len(inner) != 10 {
		t.Errorf("contents %q and %q", outer, inner)
	}
}

func TestLocksExclude(t *testing.T) {
	s, path := setUp(t)
	for name, with := range map[string]func(func() error) error{
		"WithLock": func(do func() error) error { return WithLock(path+".d/lock", do) },
		"lockByFile": func(do func() error) error {
			unlock, err := s.lockByFile(path)
			if err != nil {
				return err
			}
			defer unlock()
			return do()
		},
	} {
		put(t, path, "")
		var writers sync.WaitGroup
		for range 20 {
			writers.Go(func() {
				if err := with(func() error { return os.WriteFile(path, []byte(get(t, path)+"x"), 0o644) }); err != nil {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		if got := get(t, path); len(got) != 20 {
			t.Errorf("%s: content %q", name, got)
		}
	}
}

func TestWaitingEnds(t *testing.T) {
	_, path := setUp(t)
	err := WithLock(path, func() error { return lockError(path, await(time.Millisecond, flock.New(path).TryLock)) })
	if !strings.Contains(err.Error(), "still locked") {
		t.Errorf("error %v", err)
	}
}
