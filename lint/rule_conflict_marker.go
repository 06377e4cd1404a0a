package lint

import (
	"strings"

	"handoff/internal/markdown"
)

func conflictMarker() rule {
	return rule{"conflict-marker", Error, func(p *pass) {
		for _, file := range p.files {
			remedy := "keep the lines that hold, and delete the markers"
			if file.Name == p.Handoff.Name && len(file.text.Conflicts) > 0 {
				remedy = "`handoff new` keeps the items of both sides"
			}
			for _, line := range markerLines(file.text) {
				p.report(place{file: file.Name, line: line}, "a merge is unresolved here", remedy)
			}
		}
	}}
}

// markerLines returns the first line of each conflict; failing those, any marker that a half-done merge left.
func markerLines(text *markdown.File) (lines []int) {
	for _, c := range text.Conflicts {
		lines = append(lines, text.Line(c.Open.Start))
	}
	if len(lines) > 0 || !strings.Contains(text.Text, "<<<<<<< ") && !strings.Contains(text.Text, ">>>>>>> ") {
		return lines
	}
	for _, b := range text.Blocks {
		for line := text.Line(b.Start); b.Kind != markdown.Code && line <= text.Line(b.End-1); line++ {
			if s := text.LineText(line); strings.HasPrefix(s, "<<<<<<< ") || strings.HasPrefix(s, ">>>>>>> ") {
				lines = append(lines, line)
			}
		}
	}
	return lines
}
