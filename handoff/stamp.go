package handoff

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"handoff/internal/markdown"
)

const formatVersion = "v1"

// Stamp records when, and on what history, the state was written.
type Stamp struct {
	At     time.Time
	Branch string // empty on a detached HEAD and outside a repository
	Head   string // the first hex digits of the commit; empty without one
	// Updated is when other parts of the file were last written, if the state stayed as it was.
	Updated time.Time
}

// String returns the comment that holds the stamp.
func (s Stamp) String() string {
	text := "<!-- handoff " + formatVersion + " at=" + s.At.UTC().Format(time.RFC3339)
	if s.Branch != "" {
		text += " branch=" + encodeValue(s.Branch)
	}
	if s.Head != "" {
		text += " head=" + encodeValue(s.Head)
	}
	if !s.Updated.IsZero() {
		text += " updated=" + s.Updated.UTC().Format(time.RFC3339)
	}
	return text + " -->"
}

// encodeValue leaves nothing that could end the field or the comment.
func encodeValue(value string) string {
	return strings.NewReplacer("%2F", "/", "+", "%20", "--", "-%2D").Replace(url.QueryEscape(value))
}

// readStamp notes the comment if it is the file's first stamp. Unknown fields are skipped.
func (d *Document) readStamp(b markdown.Block) error {
	fields := strings.Fields(d.file.CommentText(b))
	isStamp := len(fields) >= 3 && fields[0] == "handoff" && strings.Trim(fields[1], "0123456789") == "v"
	if !isStamp || d.hasStamp() {
		return nil
	}
	if fields[1] != formatVersion {
		return fmt.Errorf("line %d: the file has format %s, and this build reads %s; upgrade handoff", d.file.Line(b.Start), fields[1], formatVersion)
	}
	text := d.file.Slice(b.Span)
	end := strings.Index(text, "-->")
	if end < 0 {
		return nil
	}
	d.stampSpan = markdown.Span{Start: b.Lines[0].Start, End: b.Start + end + len("-->")}
	for _, field := range fields[2:] {
		key, value, _ := strings.Cut(field, "=")
		if decoded, err := url.PathUnescape(value); err == nil {
			value = decoded
		}
		switch key {
		case "at":
			d.stamp.At, _ = time.Parse(time.RFC3339, value) // a damaged time stays zero
		case "updated":
			d.stamp.Updated, _ = time.Parse(time.RFC3339, value)
		case "branch":
			d.stamp.Branch = value
		case "head":
			d.stamp.Head = value
		}
	}
	return nil
}

func (d *Document) hasStamp() bool { return d.stampSpan.End > 0 }

// Stamp returns the document's stamp and its line, which is 0 if there is none.
func (d *Document) Stamp() (stamp Stamp, line int) {
	if !d.hasStamp() {
		return Stamp{}, 0
	}
	return d.stamp, d.file.Line(d.stampSpan.Start)
}

// SetStamp replaces the stamp, or puts one under the title.
func (d *Document) SetStamp(stamp Stamp) error {
	if d.hasStamp() {
		return d.apply(markdown.Edit{Span: d.stampSpan, Text: stamp.String()})
	}
	return d.apply(markdown.Insert(d.titleEnd, stamp.String()+"\n"))
}
