package safefile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockTimeout = 30 * time.Second
	lockPoll    = 2 * time.Millisecond
)

// WithLock runs do while it holds an OS lock on the file at path, which it makes
// if need be. It gives up after 30 seconds. The lock ends with the process, so a
// killed holder leaves nothing to clean up.
func WithLock(path string, do func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return lockError(path, err)
	}
	lock := flock.New(path)
	if err := await(lockTimeout, lock.TryLock); err != nil {
		return lockError(path, err)
	}
	defer release(lock)
	return do()
}

// lock excludes every other Update of target. It locks the folder, because the
// file is about to be replaced and a sandboxed writer may be unable to reach
// s.Dir. Where folders take no locks (Windows, NFS) it uses a lock file.
func (s Store) lock(target string) (unlock func(), err error) {
	if runtime.GOOS != "windows" {
		err = await(lockTimeout, func() (bool, error) { return held.take(target) })
		if err == nil {
			return func() { held.drop(target) }, nil
		}
		if errors.Is(err, context.DeadlineExceeded) {
			return nil, lockError(target, err)
		}
	}
	return s.lockByFile(target)
}

func (s Store) lockByFile(target string) (unlock func(), err error) {
	file, err := s.createState(target, "locks", func(dir string) (*os.File, error) {
		return os.OpenFile(filepath.Join(dir, "lock"), os.O_RDWR|os.O_CREATE, 0o666)
	})
	if err != nil {
		return nil, lockError(target, err)
	}
	_ = file.Close()
	lock := flock.New(file.Name(), flock.SetFlag(os.O_RDWR))
	if err := await(lockTimeout, lock.TryLock); err != nil {
		return nil, lockError(target, err)
	}
	return func() { release(lock) }, nil
}

func await(timeout time.Duration, try func() (bool, error)) error {
	for start := time.Now(); time.Since(start) < timeout; time.Sleep(lockPoll) {
		if ok, err := try(); ok || err != nil {
			return err
		}
	}
	return context.DeadlineExceeded
}

func release(lock *flock.Flock) { _ = lock.Unlock() }

func lockError(path string, err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%s is still locked after %s; wait for the other handoff command, or end it, and try again", path, lockTimeout)
	}
	return fmt.Errorf("cannot lock %s: %w; %s", path, err, writeRemedy)
}

// folderLocks shares one OS lock among the files that this process updates in a
// folder, so that one update can run inside another.
type folderLocks struct {
	mu      sync.Mutex
	targets map[string]*flock.Flock
}

var held folderLocks

func (f *folderLocks) take(target string) (bool, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.targets[target] != nil {
		return false, nil
	}
	lock := f.find(filepath.Dir(target))
	if lock == nil {
		lock = flock.New(filepath.Dir(target), flock.SetFlag(os.O_RDONLY))
		if ok, err := lock.TryLock(); !ok {
			return false, err
		}
	}
	if f.targets == nil {
		f.targets = map[string]*flock.Flock{}
	}
	f.targets[target] = lock
	return true, nil
}

func (f *folderLocks) drop(target string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	lock := f.targets[target]
	delete(f.targets, target)
	if f.find(lock.Path()) == nil {
		release(lock)
	}
}

func (f *folderLocks) find(dir string) *flock.Flock {
	for _, lock := range f.targets {
		if lock.Path() == dir {
			return lock
		}
	}
	return nil
}
