package markdown

import (
	"errors"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/text"
)

const (
	// maxDepth is far more levels of lists and quotes than a person writes.
	maxDepth = 64
	// maxSteps bounds the parser's looks at a line: about a second's work.
	maxSteps = 6_000_000
)

var errTooComplex = errors.New("the file has too many lines or nested blocks to parse quickly; shorten it or flatten its lists")

// checkNesting refuses deep nesting before the parser, which is quadratic in it, sees the file.
func (f *File) checkNesting() error {
	var columns []int // of the list markers that may still be open
	for n := range f.lineStarts {
		line := f.LineText(n + 1)
		rest := strings.TrimLeft(line, " \t")
		column, markers := len(line)-len(rest), 0
		for width := markerWidth(rest); width > 0 && markers <= maxDepth; width = markerWidth(rest) {
			rest = strings.TrimLeft(rest[width:], " \t")
			markers++
		}
		if markers == 0 {
			continue
		}
		for len(columns) > 0 && columns[len(columns)-1] >= column {
			columns = columns[:len(columns)-1]
		}
		if len(columns)+markers > maxDepth {
			return fmt.Errorf("line %d is nested deeper than the limit of %d; flatten the list or quote", n+1, maxDepth)
		}
		columns = append(columns, column)
	}
	return nil
}

// markerWidth returns the length of the quote or list marker that opens line, or 0.
func markerWidth(line string) int {
	if strings.HasPrefix(line, ">") {
		return 1
	}
	n := len(line) - len(strings.TrimLeft(line, "0123456789"))
	marks := "-*+"
	if n > 0 {
		marks = ".)"
	}
	if n+1 < len(line) && strings.IndexByte(marks, line[n]) >= 0 && (line[n+1] == ' ' || line[n+1] == '\t') {
		return n + 1
	}
	return 0
}

// meteredReader ends the input early once the parser has used up its steps.
type meteredReader struct {
	text.Reader
	steps int
}

func (r *meteredReader) PeekLine() ([]byte, text.Segment) {
	r.steps++
	return r.Reader.PeekLine()
}

func (r *meteredReader) AdvanceLine() {
	if r.exhausted() {
		end := len(r.Source())
		r.SetPosition(0, text.NewSegment(end, end))
	}
	r.Reader.AdvanceLine()
}

func (r *meteredReader) exhausted() bool { return r.steps > maxSteps }
