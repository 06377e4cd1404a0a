package session

import (
	"encoding/binary"
	"time"
	"unsafe"
)

// The cached talk is varints and strings with their lengths: every hook reads it, and reflection would cost more than the rest.

func (e *Event) texts() [6]*string {
	return [...]*string{&e.ID, &e.Turn, &e.Text, &e.About, &e.Output, &e.parent}
}

func (e *Event) flags() [3]*bool { return [...]*bool{&e.Auto, &e.Partial, &e.elided} }

func (u *Usage) counts() [6]*int {
	return [...]*int{&u.Input, &u.CacheWrite, &u.CacheWriteHour, &u.CacheRead, &u.Output, &u.Window}
}

type cacheWriter []byte

func (w *cacheWriter) number(n int64) { *w = binary.AppendVarint(*w, n) }

func (w *cacheWriter) text(s string) {
	w.number(int64(len(s)))
	*w = append(*w, s...)
}

func encodeProgress(p progress) []byte {
	size := 1 << 10
	for i := range p.events {
		size += 48
		for _, s := range p.events[i].texts() {
			size += len(*s)
		}
	}
	w := make(cacheWriter, 0, size)
	for _, field := range p.mark.fields() {
		w.number(*field)
	}
	w.number(p.lines)
	w.number(p.skipped)
	w.number(int64(len(p.warnings)))
	for _, warning := range p.warnings {
		w.text(warning)
	}
	w.number(int64(len(p.events)))
	for i := range p.events {
		w.event(&p.events[i])
	}
	return w
}

func (w *cacheWriter) event(e *Event) {
	packed := int64(e.Kind) | int64(e.Via)<<8 | int64(e.Status)<<16
	for i, flag := range e.flags() {
		if *flag {
			packed |= 1 << (24 + i)
		}
	}
	w.number(packed)
	w.number(e.Time.Unix())
	w.number(int64(e.Time.Nanosecond()))
	for _, s := range e.texts() {
		w.text(*s)
	}
	for _, n := range e.Usage.counts() {
		w.number(int64(*n))
	}
}

// cacheReader gives zero values once it is broken. Its strings share the memory of rest.
type cacheReader struct {
	rest   []byte
	broken bool
}

func (r *cacheReader) number() int64 {
	n, width := binary.Varint(r.rest)
	if width <= 0 {
		*r = cacheReader{broken: true}
		return 0
	}
	r.rest = r.rest[width:]
	return n
}

// length reads how many things follow, each of at least a byte.
func (r *cacheReader) length() int {
	n := r.number()
	if n < 0 || n > int64(len(r.rest)) {
		*r = cacheReader{broken: true}
		return 0
	}
	return int(n)
}

func (r *cacheReader) text() string {
	n := r.length()
	s := unsafe.String(unsafe.SliceData(r.rest), n)
	r.rest = r.rest[n:]
	return s
}

// decodeProgress keeps data, which must not change afterwards.
func decodeProgress(data []byte) (p progress, ok bool) {
	r := cacheReader{rest: data}
	for _, field := range p.mark.fields() {
		*field = r.number()
	}
	p.lines, p.skipped = r.number(), r.number()
	for range r.length() {
		p.warnings = append(p.warnings, r.text())
	}
	const spare = 16 // for the new lines' events
	count := r.length()
	p.events = make([]Event, count, count+spare)
	for i := range p.events {
		r.event(&p.events[i])
	}
	return p, !r.broken && len(r.rest) == 0
}

func (r *cacheReader) event(e *Event) {
	packed := r.number()
	e.Kind, e.Via, e.Status = Kind(packed&0xff), Via(packed>>8&0xff), Status(packed>>16&0xff)
	for i, flag := range e.flags() {
		*flag = packed&(1<<(24+i)) != 0
	}
	e.Time = time.Unix(r.number(), r.number()).UTC()
	for _, s := range e.texts() {
		*s = r.text()
	}
	for _, n := range e.Usage.counts() {
		*n = int(r.number())
	}
}
