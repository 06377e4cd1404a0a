package session

import (
	"encoding/json"
	"iter"
	"strings"

	"github.com/tidwall/gjson"
)

// node is a JSON value, as written, with its key if it has one.
type node struct {
	key, raw string
	size     int // of its outline
}

// outline is a JSON value followed by the values inside it, in the order of
// the text. It is empty for one that is missing. Asking it for a field scans
// no text, where gjson scans a record anew at each level.
type outline []node

func (o outline) members() iter.Seq[outline] {
	return func(yield func(outline) bool) {
		for i := 1; i < len(o); i += o[i].size {
			if !yield(o[i : i+o[i].size]) {
				return
			}
		}
	}
}

func (o outline) get(key string) outline {
	for i := 1; i < len(o); i += o[i].size {
		if o[i].key == key {
			return o[i : i+o[i].size]
		}
	}
	return nil
}

func (o outline) raw() string {
	if len(o) == 0 {
		return ""
	}
	return o[0].raw
}

func (o outline) parsed() gjson.Result { return gjson.Parse(o.raw()) }

func (o outline) isTrue() bool { return o.raw() == "true" }

func (o outline) isArray() bool { return strings.HasPrefix(o.raw(), "[") }

// text returns a string's value, and "" for anything else.
func (o outline) text() string {
	raw := o.raw()
	switch {
	case !strings.HasPrefix(raw, `"`):
		return ""
	case strings.IndexByte(raw, '\\') < 0:
		return raw[1 : len(raw)-1]
	}
	return gjson.Parse(raw).Str
}

const (
	outlineDepth = 5       // deeper values are left to gjson
	maxNodes     = 1 << 20 // a record with more values counts as damaged
	maxNesting   = 10000   // as in encoding/json; a stack overflow cannot be recovered
)

// outliner reads records in one pass. It checks their structure, but not what
// their strings hold, and so can leap from quote to quote.
type outliner struct {
	// enough, unless nil, may end the reading after a field of the record.
	enough func(field outline, unread string) bool

	line    string
	nodes   outline
	stopped bool
}

// read returns the object that opens line, valid until the next call. Bytes
// after it are ignored. It returns nothing if enough ended the reading.
func (r *outliner) read(line string) (outline, error) {
	r.line, r.nodes, r.stopped = line, r.nodes[:0], false
	switch whole := r.at(0) == '{' && r.value("", 0, 0) > 0; {
	case r.stopped:
		return nil, nil
	case !whole:
		return nil, errDamaged
	}
	return r.nodes, nil
}

func (r *outliner) at(i int) byte {
	if i < len(r.line) {
		return r.line[i]
	}
	return 0
}

func (r *outliner) skipSpace(i int) int {
	for c := r.at(i); c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n'); c = r.at(i) {
		i++
	}
	return i
}

// value returns the end of the value that starts at start, or 0 if it is not whole. So do the methods below.
func (r *outliner) value(key string, start, depth int) (end int) {
	index := len(r.nodes)
	if depth <= outlineDepth {
		r.nodes = append(r.nodes, node{key: key})
	}
	switch c := r.at(start); {
	case index >= maxNodes || depth > maxNesting:
	case c == '"':
		end = r.quoted(start)
	case c == '{':
		end = r.container(start, '}', depth)
	case c == '[':
		end = r.container(start, ']', depth)
	default:
		end = r.scalar(start)
	}
	if depth <= outlineDepth && end > 0 {
		r.nodes[index].raw, r.nodes[index].size = r.line[start:end], len(r.nodes)-index
	}
	return end
}

func (r *outliner) container(start int, closer byte, depth int) int {
	i := r.skipSpace(start + 1)
	if r.at(i) == closer {
		return i + 1
	}
	for {
		key, index := "", len(r.nodes)
		if closer == '}' {
			end := r.quoted(i)
			if end == 0 {
				return 0
			}
			if key, i = r.line[i+1:end-1], r.skipSpace(end); r.at(i) != ':' {
				return 0
			}
			i = r.skipSpace(i + 1)
		}
		if i = r.value(key, i, depth+1); i == 0 {
			return 0
		}
		if r.stopped = depth == 0 && r.enough != nil && r.enough(r.nodes[index:], r.line[i:]); r.stopped {
			return 0
		}
		switch i = r.skipSpace(i); r.at(i) {
		case closer:
			return i + 1
		case ',':
			i = r.skipSpace(i + 1)
		default:
			return 0
		}
	}
}

func (r *outliner) quoted(start int) int {
	if r.at(start) != '"' {
		return 0
	}
	for line, i := r.line, start+1; ; i++ {
		n := strings.IndexByte(line[i:], '"')
		if n < 0 {
			return 0
		}
		i += n
		escapes := 0
		for line[i-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return i + 1
		}
	}
}

func (r *outliner) scalar(start int) int {
	end, digits := start, true
	for c := r.at(end); c > ' ' && c != ',' && c != '}' && c != ']'; c = r.at(end) {
		end, digits = end+1, digits && c >= '0' && c <= '9'
	}
	if word := r.line[start:end]; word != "" && (digits || word == "false" || word == "true" || word == "null" || word[0] != '"' && json.Valid([]byte(word))) {
		return end
	}
	return 0
}
