package session

import (
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"handoff/internal/safefile"
)

const (
	cacheSuffix = ".talk"
	cacheLife   = 30 * 24 * time.Hour
)

// cache is the file that keeps the progress through one transcript. It is
// replaced whole, so of two writers either may win. No fault in it is an
// error: the transcript is then read from its start.
type cache struct {
	path string
	key  string // the build and the transcript that the content is good for
}

func cacheFor(transcript string, opts Options) (c cache, ok bool) {
	if !opts.cached() {
		return cache{}, false
	}
	executable, err := os.Executable()
	if err != nil {
		return cache{}, false
	}
	build, err := os.Stat(executable)
	if err != nil {
		return cache{}, false
	}
	if opts.before > 0 {
		transcript = fmt.Sprint(transcript, " before ", opts.before)
	}
	name := fnv.New64a()
	_, _ = io.WriteString(name, transcript) // a hash never fails
	return cache{
		path: filepath.Join(opts.Cache, fmt.Sprintf("%016x%s", name.Sum64(), cacheSuffix)),
		key:  fmt.Sprintf("%d %d %s", build.Size(), build.ModTime().UnixNano(), transcript),
	}, true
}

func (c cache) read() (progress, bool) {
	file, info, err := openRegular(c.path)
	if err != nil {
		return progress{}, false
	}
	defer closeRead(file)
	if info.Size() > maxLine {
		return progress{}, false
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return progress{}, false
	}
	return decodeProgress(data, c.key)
}

func (c cache) write(p progress) { _ = safefile.Replace(c.path, encodeProgress(p, c.key)) }

// sweep removes the caches of sessions that have long been still, and the drafts of killed writers.
func (c cache) sweep() {
	dir := filepath.Dir(c.path)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), cacheSuffix) && !strings.HasSuffix(entry.Name(), ".handoff-tmp") {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
