// Package cost measures a session's context, and replays sessions to find what
// a reset at a given size would have saved.
package cost

import "unicode/utf8"

// Gauge is the size of a context, and the sizes at which something happens. Zero is unknown, or never.
type Gauge struct {
	Tokens     int
	Nudge      int
	Compaction int // the agent's own threshold
	Window     int // of the model
}

// Level is how pressing a handoff is.
type Level int

// The levels.
const (
	Roomy Level = iota
	Near        // within a fifth of the limit
	Due
)

// Limit returns the first size at which something happens, or 0.
func (g Gauge) Limit() (limit int) {
	for _, size := range []int{g.Nudge, g.Compaction, g.Window} {
		if size > 0 && (limit == 0 || size < limit) {
			limit = size
		}
	}
	return limit
}

// Level compares the context with its limit.
func (g Gauge) Level() Level {
	switch limit := g.Limit(); {
	case limit == 0 || g.Tokens < limit-limit/5:
		return Roomy
	case g.Tokens < limit:
		return Near
	}
	return Due
}

// Estimate guesses the tokens of a text: one for four ASCII characters, and one for any other.
func Estimate(text string) int {
	quarters := 0
	for _, r := range text {
		if quarters++; r >= utf8.RuneSelf {
			quarters += 3
		}
	}
	return (quarters + 3) / 4
}
