package session

import (
	"hash/fnv"
	"io"
	"io/fs"
	"strconv"
	"strings"
)

// mark is a place in a file, with enough about the file to tell later whether
// it has only grown. The zero mark is that of a missing file.
type mark struct {
	offset   int64 // just after the last whole line
	size     int64
	modified int64
	identity int64 // the inode, where there are any
	sample   int64 // a hash of the first and last bytes up to size
}

func (m *mark) fields() [5]*int64 {
	return [...]*int64{&m.offset, &m.size, &m.modified, &m.identity, &m.sample}
}

// newMark describes a file, at offset 0. It is taken before the file is read,
// so that a rewrite during the read shows afterwards.
func newMark(file io.ReaderAt, info fs.FileInfo) (mark, error) {
	sample, err := sampleOf(file, info.Size())
	return mark{size: info.Size(), modified: info.ModTime().UnixNano(), identity: fileIdentity(info), sample: sample}, err
}

// holds reports whether the file is as it was, apart from bytes added at its end.
// It misses only an edit in place that keeps the length, lies outside the sample
// and comes with an append. To see that one would take reading the whole file.
func (m mark) holds(file io.ReaderAt, info fs.FileInfo) bool {
	isDamaged := m.offset < 0 || m.offset > m.size
	wasRewritten := info.Size() < m.size || info.Size() == m.size && info.ModTime().UnixNano() != m.modified
	if isDamaged || wasRewritten || fileIdentity(info) != m.identity {
		return false
	}
	sample, err := sampleOf(file, m.size)
	return err == nil && sample == m.sample
}

func sampleOf(file io.ReaderAt, size int64) (int64, error) {
	const each = 2 << 10
	hash, buffer := fnv.New64a(), make([]byte, min(size, each))
	for _, at := range []int64{0, size - int64(len(buffer))} {
		if _, err := file.ReadAt(buffer, at); err != nil {
			return 0, err
		}
		_, _ = hash.Write(buffer) // a hash never fails
	}
	return int64(hash.Sum64() >> 1), nil
}

func (m mark) String() string {
	var parts []string
	for _, field := range m.fields() {
		parts = append(parts, strconv.FormatInt(*field, 36))
	}
	return strings.Join(parts, ".")
}

func parseMark(text string) (m mark, ok bool) {
	for _, field := range m.fields() {
		var part string
		var err error
		part, text, _ = strings.Cut(text, ".")
		if *field, err = strconv.ParseInt(part, 36, 64); err != nil {
			return mark{}, false
		}
	}
	return m, text == ""
}
