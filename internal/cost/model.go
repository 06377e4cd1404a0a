package cost

import (
	"slices"

	"handoff/internal/config"
)

// Method is a way to empty a context.
type Method string

// The methods.
const (
	Handoff Method = "handoff"
	Compact Method = "compact"
)

// Source is where a figure comes from.
type Source string

// The sources, the one that wins first.
const (
	Configured Source = "configured"
	Measured   Source = "measured"
	Default    Source = "default"
)

// Reset is what one method costs and leaves.
type Reset struct {
	Method  Method
	Written int // the tokens of the handoff or summary
	Restart int // the size of the context afterwards
	Source  Source
	Samples int // how many resets a measured Restart is the median of
}

// Model is all that a replay assumes.
type Model struct {
	Weights          config.Weights
	Handoff, Compact Reset
}

// Model takes each figure from the settings, else from the sessions, else from the defaults.
func (h *History) Model(settings config.Cost) Model {
	m := Model{
		Weights: settings.Weights,
		Handoff: Reset{Method: Handoff, Written: 2_000, Restart: 61_000, Source: Default},
		Compact: Reset{Method: Compact, Written: 4_000, Restart: 67_000, Source: Default},
	}
	m.Handoff.learn(settings.Restart.Handoff, h.afterHandoff)
	m.Compact.learn(settings.Restart.Compact, h.afterCompaction)
	if len(h.summaries) > 0 {
		m.Compact.Written = median(h.summaries)
	}
	return m
}

func (r *Reset) learn(configured int, seen []int) {
	switch {
	case configured > 0:
		r.Restart, r.Source = configured, Configured
	case len(seen) > 0:
		r.Restart, r.Source, r.Samples = median(seen), Measured, len(seen)
	}
}

// Thresholds returns the round sizes worth trying on sessions that reach peak.
func (m Model) Thresholds(peak int) []int {
	const leastRoom = 10_000 // to work in, between resets
	sizes := []int{60_000, 80_000, 100_000, 120_000, 150_000, 200_000, 250_000, 300_000, 400_000, 500_000, 650_000, 800_000}
	return slices.DeleteFunc(sizes, func(at int) bool {
		return at > peak || at < max(m.Handoff.Restart, m.Compact.Restart)+leastRoom
	})
}
