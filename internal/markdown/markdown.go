// Package markdown reads Markdown files as a flat list of blocks with byte
// ranges, and turns plain text into Markdown that stays plain text.
package markdown

import (
	"sort"
	"strings"
)

// Kind is the type of a [Block].
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Item   // the opening paragraph of a list item
	Header // the head of a table, with the delimiter row
	Row    // any other row of a table
	Code
	Comment
)

// Span is a range of bytes.
type Span struct{ Start, End int }

// Block is a leaf of the document.
type Block struct {
	Span  // whole lines, with markers and the last line ending
	Kind  Kind
	Level int    // of a heading
	Depth int    // how many list items hold the block; 1 for an item of an outermost list
	Quote bool   // inside a block quote
	Lines []Span // the text of each line, without markers or line ending
}

// IsTopLevel reports whether the block stands in no list or quote.
func (b Block) IsTopLevel() bool { return b.Depth == 0 && !b.Quote }

// File is a parsed file. All offsets point into Text.
type File struct {
	Text        string
	Encoding    Encoding
	FrontMatter string // the YAML between the opening --- lines
	Body        int    // where the text after the front matter starts
	Blocks      []Block
	Conflicts   []Conflict
	Unclosed    string // the line that would close a fence or comment left open at the end

	lineStarts []int
}

// Parse decodes and parses a file. It refuses one that is past the limits.
func Parse(data []byte) (*File, error) {
	text, enc, err := Decode(data)
	if err != nil {
		return nil, err
	}
	return ParseText(text, enc)
}

// ParseText parses text that is already decoded.
func ParseText(text string, enc Encoding) (*File, error) {
	if len(text) > MaxSize {
		return nil, ErrTooLarge
	}
	f := &File{Text: text, Encoding: enc, lineStarts: []int{0}}
	// goldmark reads a copy in which what would mislead it is blanked; offsets stay the same.
	masked := []byte(text)
	for i, c := range masked {
		if c == '\r' && (i+1 == len(masked) || masked[i+1] != '\n') {
			masked[i] = '\n'
		}
		if masked[i] == '\n' {
			f.lineStarts = append(f.lineStarts, i+1)
		}
	}
	f.findFrontMatter()
	blank(masked[:f.Body])
	f.blankHardSpaces(masked)
	f.maskNumberedTitles(masked)
	f.findConflicts()
	for _, c := range f.Conflicts {
		for _, marker := range []Span{c.Open, c.Base, c.Divider, c.Close} {
			blank(masked[marker.Start:marker.End])
		}
	}
	if err := f.checkNesting(); err != nil {
		return nil, err
	}
	return f, f.parseBlocks(masked)
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// blankHardSpaces lets a no-break space, as text pasted from a web page has, follow a marker or indent one.
func (f *File) blankHardSpaces(masked []byte) {
	const hard = "\u00a0"
	if !strings.Contains(f.Text, hard) {
		return
	}
	for n, start := range f.lineStarts {
		line := f.LineText(n + 1)
		lead := line[:len(line)-len(strings.TrimLeft(line, hard+" \t>#-*+0123456789.)"))]
		if strings.Trim(lead, hard+" \t") == "" && lead != line {
			continue // indented prose must not turn into code
		}
		for i, r := range lead {
			if r == '\u00a0' {
				blank(masked[start+i : start+i+len(hard)])
			}
		}
	}
}

// maskNumberedTitles keeps "1. Status" with an underline from opening a list.
func (f *File) maskNumberedTitles(masked []byte) {
	for n := 1; n < len(f.lineStarts); n++ {
		if !isUnderline(strings.TrimRight(f.LineText(n+1), " \t")) {
			continue
		}
		line, start := f.LineText(n), f.lineStarts[n-1]
		opensBlock := start == f.Body || start > f.Body && f.BlankBefore(start)
		if title := unnumbered(line); opensBlock && title != line && !isProse(title) {
			masked[start] = 'x'
		}
	}
}

// isUnderline is false for three dashes: they are more often a rule after a list's last item.
func isUnderline(line string) bool {
	return (strings.HasPrefix(line, "===") || strings.HasPrefix(line, "----")) && strings.Trim(line, line[:1]) == ""
}

// unnumbered returns a line without a leading "1.", "2)" or "3.1".
func unnumbered(line string) string {
	if number, rest, ok := strings.Cut(line, " "); ok && strings.IndexAny(number, "0123456789") == 0 && strings.Trim(number, "0123456789.)") == "" {
		return rest
	}
	return line
}

// isProse tells a sentence or a field from a title.
func isProse(line string) bool { return strings.ContainsAny(line, ":.") }

func (f *File) findFrontMatter() {
	if strings.TrimSpace(f.LineText(1)) != "---" {
		return
	}
	// A rule above a heading is no front matter.
	if second := f.LineText(2); !strings.Contains(second, ":") && strings.TrimSpace(second) != "---" {
		return
	}
	for n := 2; n <= len(f.lineStarts); n++ {
		if line := strings.TrimRight(f.LineText(n), " \t"); line == "---" || line == "..." {
			f.FrontMatter = f.Text[f.LineSpan(2).Start:f.LineSpan(n).Start]
			f.Body = f.LineSpan(n).End
			return
		}
	}
}

// Line returns the number, from 1, of the line that holds an offset.
func (f *File) Line(offset int) int {
	return sort.SearchInts(f.lineStarts, offset+1)
}

// LineSpan returns the range of line n with its line ending; it is empty past the end.
func (f *File) LineSpan(n int) Span {
	span := Span{len(f.Text), len(f.Text)}
	if n <= len(f.lineStarts) {
		span.Start = f.lineStarts[n-1]
	}
	if n < len(f.lineStarts) {
		span.End = f.lineStarts[n]
	}
	return span
}

// LineAt returns the range of the line that holds an offset.
func (f *File) LineAt(offset int) Span { return f.LineSpan(f.Line(offset)) }

// WholeLines returns the range of some lines of a block, with their markers and the last line ending.
func (f *File) WholeLines(lines []Span) Span {
	return Span{f.LineAt(lines[0].Start).Start, f.LineAt(lines[len(lines)-1].Start).End}
}

// LineText returns line n without its line ending.
func (f *File) LineText(n int) string {
	return strings.TrimRight(f.Slice(f.LineSpan(n)), "\r\n")
}

// Slice returns the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// Join returns the text of lines with a space between each two.
func (f *File) Join(lines []Span) string {
	if len(lines) == 1 {
		return f.Slice(lines[0])
	}
	var joined strings.Builder
	for i, line := range lines {
		if i > 0 {
			joined.WriteByte(' ')
		}
		joined.WriteString(f.Slice(line))
	}
	return joined.String()
}

// Offsets returns a function that says where in the file the byte at an index of Join(lines) stands.
func Offsets(lines []Span) func(index int) int {
	line, passed := 0, 0 // kept between calls, so that a walk through a long paragraph is linear
	return func(index int) int {
		if index < passed {
			line, passed = 0, 0
		}
		for ; line < len(lines); line++ {
			length := lines[line].End - lines[line].Start
			if index-passed <= length {
				return lines[line].Start + index - passed
			}
			passed += length + 1
		}
		return lines[len(lines)-1].End
	}
}

// CommentText returns what stands between the markers of a comment block.
func (f *File) CommentText(b Block) string {
	text, _, _ := strings.Cut(strings.TrimPrefix(f.Join(b.Lines), "<!--"), "-->")
	return strings.TrimSpace(text)
}
