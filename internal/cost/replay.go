package cost

import (
	"handoff/internal/config"
	"handoff/internal/session"
)

// Replay is what the sessions would have cost, in input-token equivalents, with a reset at one size.
type Replay struct {
	At     int
	Method Method
	Resets int
	Cost   float64
}

// Baseline returns what the logged calls cost.
func (h *History) Baseline(w config.Weights) (total float64) {
	for _, t := range h.Tracks {
		total += t.Cost(w)
	}
	return total
}

// Cost returns what the session's own calls cost.
func (t Track) Cost(w config.Weights) (total float64) {
	for _, c := range t.Calls {
		if !c.repeated {
			total += price(c.Usage, w)
		}
	}
	return total
}

// Replay runs the sessions again, with a reset whenever the context has reached a size.
func (h *History) Replay(at int, how Reset, w config.Weights) Replay {
	r := Replay{At: at, Method: how.Method}
	for _, t := range h.Tracks {
		resets, cost := t.replay(at, how, w)
		r.Resets, r.Cost = r.Resets+resets, r.Cost+cost
	}
	return r
}

// Best returns the cheapest replay, if any is cheaper than the baseline. Of equals it takes the first.
func Best(replays []Replay, baseline float64) (best Replay, found bool) {
	for _, r := range replays {
		if r.Cost < baseline {
			best, baseline, found = r, r.Cost, true
		}
	}
	return best, found
}

func (t Track) replay(at int, how Reset, w config.Weights) (resets int, total float64) {
	read, fill := t.rates(w)
	var last session.Usage
	shed := 0 // how much smaller the context is than in the log
	for i, c := range t.Calls {
		context, prompt, reset := last.Context()-shed, c.Prompt(), 0
		cost, output := price(c.Usage, w), float64(c.Output)*w.Output
		switch {
		case i == 0:
		case c.Compacted && (shed <= 0 || context >= at):
			// The logged compaction is due here too, and does the work of a reset.
		case c.Compacted:
			// An earlier reset has made it needless, so the context carries on.
			prompt = context
			cost = float64(context-last.Output)*read + float64(last.Output)*fill + output
		case context >= at && context > how.Restart:
			prompt, reset = how.Restart+max(c.Prompt()-last.Context(), 0), 1
			cost = float64(context)*read + float64(how.Written)*w.Output + float64(prompt)*fill + output
		case shed != 0:
			// A rewind in the log cannot take away what every context starts with.
			prompt = max(c.Prompt()-shed, min(c.Prompt(), how.Restart, context))
			cost = resized(c.Usage, last.Prompt(), prompt, w) + output
		}
		if !c.repeated {
			resets, total = resets+reset, total+cost
		}
		last, shed = c.Usage, c.Prompt()-prompt
	}
	return resets, total
}

// resized prices a logged prompt at another size. What is new in it stays. The
// rest hits the cache in the same share as in the log, so an expired cache is paid for again.
func resized(u session.Usage, lastPrompt, size int, w config.Weights) float64 {
	old := max(min(lastPrompt, u.Prompt()), u.CacheRead)
	hits := 0.0
	if old > 0 {
		hits = float64(max(size-(u.Prompt()-old), 0)) * float64(u.CacheRead) / float64(old)
	}
	return hits*w.CacheRead + (float64(size)-hits)*uncachedRate(u, w)
}

// rates returns what the session paid for a token that was sent before, and for a new one.
func (t Track) rates(w config.Weights) (read, fill float64) {
	var sum session.Usage
	for _, c := range t.Calls {
		sum.Input += c.Input
		sum.CacheWrite += c.CacheWrite
		sum.CacheWriteHour += c.CacheWriteHour
		sum.CacheRead += c.CacheRead
	}
	if fill = uncachedRate(sum, w); sum.CacheRead == 0 {
		return fill, fill // its provider has no cache
	}
	return w.CacheRead, fill
}

func uncachedRate(u session.Usage, w config.Weights) float64 {
	if u.CacheRead, u.Output = 0, 0; u.Prompt() == 0 {
		return w.CacheWrite
	}
	return price(u, w) / float64(u.Prompt())
}

func price(u session.Usage, w config.Weights) float64 {
	return float64(u.Input)*w.Input + float64(u.CacheWrite)*w.CacheWrite + float64(u.CacheWriteHour)*w.CacheWriteHour +
		float64(u.CacheRead)*w.CacheRead + float64(u.Output)*w.Output
}
