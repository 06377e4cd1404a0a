package cli

import (
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"handoff/internal/cost"
	"handoff/internal/display"
)

// cells returns how many of width cells a part of a whole fills.
func cells(part, whole float64, width int) int {
	if part <= 0 || whole <= 0 {
		return 0
	}
	return max(int(math.Round(min(part/whole, 1)*float64(width))), 1)
}

// contextChart draws the size of the context, call by call, with a mark under each compaction.
func (p *printer) contextChart(t cost.Track) {
	const rows, mostColumns, steps = 6, 70, 8
	n := len(t.Calls)
	columns := mostColumns
	if n < columns {
		columns = n * min(columns/n, 7)
	}
	heights, marks := make([]int, columns), []rune(strings.Repeat("─", columns))
	peak := t.Peak()
	for x := range columns {
		from := x * n / columns
		for i, c := range t.Calls[from:max((x+1)*n/columns, from+1)] {
			heights[x] = max(heights[x], cells(float64(c.Context()), float64(peak), rows*steps))
			if c.Compacted && (x == 0 || from+i != (x-1)*n/columns) {
				marks[x] = '▲'
			}
		}
	}
	blocks := []rune(" ▁▂▃▄▅▆▇█")
	for row := rows - 1; row >= 0; row-- {
		var area strings.Builder
		for _, height := range heights {
			area.WriteRune(blocks[min(max(height-row*steps, 0), steps)])
		}
		axis := "      │"
		if (row+1)%(rows/2) == 0 {
			axis = fmt.Sprintf("%5s ┤", display.Tokens(peak*(row+1)/rows))
		}
		p.line("%s%s", p.faint(axis), p.colour(cyan, strings.TrimRight(area.String(), " ")))
	}
	var axis []string
	for part := range strings.SplitSeq("    0 └"+string(marks), "▲") {
		axis = append(axis, string(p.faint(part)))
	}
	p.line("%s", styled(strings.Join(axis, string(p.colour(yellow, "▲")))))
	legend := "call 1"
	if len(axis) > 1 {
		legend += "   (▲ compaction)"
	}
	if n > 1 {
		legend = padded(legend+" ", columns-len(strconv.Itoa(n))) + strconv.Itoa(n)
	}
	p.line("       %s", p.faint(legend))
}

// isDevice reports whether a stream is a terminal, or a device such as /dev/null.
func isDevice(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// progressBar shows on a terminal, once a run has taken a while.
type progressBar struct {
	terminal io.Writer // nil for any other stream
	next     time.Time
	drawn    bool
}

func (in *invocation) newProgressBar() *progressBar {
	if !isDevice(in.Stderr) || in.Getenv("TERM") == "dumb" {
		return &progressBar{}
	}
	return &progressBar{terminal: in.Stderr, next: time.Now().Add(300 * time.Millisecond)}
}

func (b *progressBar) show(done, total int) {
	const width = 40
	if b.terminal == nil || time.Now().Before(b.next) {
		return
	}
	b.next, b.drawn = time.Now().Add(80*time.Millisecond), true
	filled := cells(float64(done), float64(total), width)
	_, _ = fmt.Fprintf(b.terminal, "\rReading sessions %s%s %d/%d", strings.Repeat("█", filled), strings.Repeat("░", width-filled), done, total)
}

func (b *progressBar) clear() {
	if b.drawn {
		_, _ = fmt.Fprintf(b.terminal, "\r%*s\r", screenWidth, "")
	}
}
