// Package cache keeps what is slow to work out, in a folder that may be deleted at any time.
// Only the build that wrote an entry reads it, so entries need no version, and no fault in one is an error.
package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"handoff/internal/safefile"
)

const (
	life    = 30 * 24 * time.Hour
	largest = 128 << 20
)

// Entry is one file of a cache. It is replaced whole, so of two writers either may win. The zero Entry keeps nothing.
type Entry struct {
	path string
	key  []byte // the build and the name that the content is good for
}

var build = sync.OnceValue(func() string {
	executable, _ := os.Executable() // "" is no file
	info, err := os.Stat(executable)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})

// Open returns the entry with a name. For the folder "", that is the zero Entry.
func Open(dir, name string) Entry {
	if dir == "" || build() == "" {
		return Entry{}
	}
	sum := fnv.New64a()
	_, _ = io.WriteString(sum, name) // a hash never fails
	return Entry{filepath.Join(dir, fmt.Sprintf("%016x", sum.Sum64())), []byte(build() + " " + name + "\x00")}
}

// Read returns what was written, or nil.
func (e Entry) Read() []byte {
	if info, err := os.Stat(e.path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	data, _ := os.ReadFile(e.path) // the checksum tells
	end := len(data) - crc32.Size
	if end < len(e.key) || !bytes.HasPrefix(data, e.key) || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	return data[len(e.key):end]
}

// Write replaces the entry. A new one first clears out those that have long been still, and the drafts of killed writers.
func (e Entry) Write(content []byte) {
	if e.path == "" {
		return
	}
	if !safefile.Exists(e.path) {
		sweep(filepath.Dir(e.path))
	}
	data := append(append(make([]byte, 0, len(e.key)+len(content)+crc32.Size), e.key...), content...)
	_ = safefile.Replace(e.path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))) // without it, the next run is only slower
}

// swept keeps a run that writes many entries from listing the folder for each.
var swept sync.Map

func sweep(dir string) {
	if _, done := swept.LoadOrStore(dir, true); done {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > life {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// Load returns the value that [Save] wrote, or the zero value.
func Load[T any](e Entry) (value T) {
	if data := e.Read(); data == nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&value) != nil {
		var zero T
		return zero
	}
	return value
}

// Save writes the exported fields of a value.
func Save[T any](e Entry, value T) {
	var data bytes.Buffer
	if e.path != "" && gob.NewEncoder(&data).Encode(value) == nil {
		e.Write(data.Bytes())
	}
}
