package markdown

import (
	"slices"
	"strings"
)

// Edit replaces a span with text, whose lines end in "\n".
type Edit struct {
	Span
	Text string
}

// Insert returns the edit that puts text at an offset.
func Insert(at int, text string) Edit { return Edit{Span{at, at}, text} }

// Apply returns the file with the edits made, in its own line endings, and
// parsed again. Every other byte stays.
func (f *File) Apply(edits ...Edit) (*File, error) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Start - b.Start })
	eol := LineEnd(f.Text)
	var out strings.Builder
	at, unclosed := 0, f.Unclosed
	for _, e := range edits {
		out.WriteString(f.Text[at:max(at, e.Start)])
		if e.Start == len(f.Text) && strings.HasSuffix(e.Text, "\n") {
			if s := out.String(); s != "" && !strings.HasSuffix(s, "\n") && !strings.HasSuffix(s, "\r") {
				out.WriteString(eol)
			}
			if unclosed != "" {
				out.WriteString(unclosed + eol)
				unclosed = ""
			}
		}
		out.WriteString(strings.ReplaceAll(e.Text, "\n", eol))
		at = max(at, e.End)
	}
	out.WriteString(f.Text[at:])
	return ParseText(out.String(), f.Encoding)
}

// BlankBefore reports whether the line that ends at offset is blank, or there is none.
func (f *File) BlankBefore(offset int) bool {
	return offset <= 0 || strings.TrimSpace(f.LineText(f.Line(offset-1))) == ""
}

// BlankAfter reports whether the line that starts at offset is blank, or there is none.
func (f *File) BlankAfter(offset int) bool {
	return offset >= len(f.Text) || strings.TrimSpace(f.LineText(f.Line(offset))) == ""
}
