package markdown

import "strings"

// Conflict is an unresolved merge: its four marker lines. Base is empty
// unless git wrote the common ancestor too.
type Conflict struct{ Open, Base, Divider, Close Span }

func (f *File) findConflicts() {
	if !strings.Contains(f.Text, "<<<<<<<") {
		return
	}
	var c Conflict
	for n := range f.lineStarts {
		line, span := f.LineText(n+1), f.LineSpan(n+1)
		switch {
		case isMarker(line, "<<<<<<<"):
			c = Conflict{Open: span}
		case c.Open.End == 0:
		case isMarker(line, "|||||||") && c.Divider.End == 0:
			c.Base = span
		case line == "=======" && c.Divider.End == 0:
			c.Divider = span
		case isMarker(line, ">>>>>>>") && c.Divider.End > 0:
			c.Close = span
			f.Conflicts = append(f.Conflicts, c)
			c = Conflict{}
		}
	}
}

func isMarker(line, marker string) bool {
	return line == marker || strings.HasPrefix(line, marker+" ")
}

// PastConflict returns the end of the conflict that holds an offset, or else the
// offset. A line added inside would be lost with its side.
func (f *File) PastConflict(at int) int {
	for _, c := range f.Conflicts {
		if c.Open.Start < at && at < c.Close.End {
			return c.Close.End
		}
	}
	return at
}

// Sides returns the whole text as each side of its conflicts has it.
func (f *File) Sides() (ours, theirs string) {
	var a, b strings.Builder
	at := 0
	for _, c := range f.Conflicts {
		end := c.Divider.Start
		if c.Base.End > 0 {
			end = c.Base.Start
		}
		a.WriteString(f.Text[at:c.Open.Start] + f.Text[c.Open.End:end])
		b.WriteString(f.Text[at:c.Open.Start] + f.Text[c.Divider.End:c.Close.Start])
		at = c.Close.End
	}
	return a.String() + f.Text[at:], b.String() + f.Text[at:]
}
