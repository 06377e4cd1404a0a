package cost

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"

	"handoff/internal/config"
	"handoff/internal/session"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // rapid defines it
	os.Exit(m.Run())
}

var (
	weights   = config.Default().Cost.Weights
	compacted = session.Event{Kind: session.Summary}
)

func call(read, write, output int) session.Event {
	return session.Event{Kind: session.Call, Usage: session.Usage{CacheRead: read, CacheWrite: write, Output: output}}
}

// chat numbers its events from the start, so that chats which begin alike are forks.
func chat(events ...session.Event) *session.Session {
	s := &session.Session{Ref: session.Ref{Agent: "claude", Dir: "/shop"}}
	for i, e := range events {
		e.ID = fmt.Sprint(i)
		s.Events = append(s.Events, e)
	}
	return s
}

func history(sessions ...*session.Session) *History {
	var h History
	for _, s := range sessions {
		h.Add(s)
	}
	return &h
}

func TestByHand(t *testing.T) {
	// The first two calls cost 12,500+500 and 1,000+12,500+500, and leave 20,100 tokens.
	const opening = 27_000
	// A reset then reads those, writes 200 tokens, and sends 5,000 with the 900 that the third call adds.
	const reset = 2_010 + 1_000 + 5_900*1.25 + 500
	third := call(20_000, 1_000, 100) // 3,750 in the log
	for name, c := range map[string]struct {
		rest           []session.Event
		at, resets     int
		baseline, cost float64
	}{
		"no call follows":     {nil, 20_000, 0, opening, opening},
		"a reset":             {[]session.Event{third}, 20_100, 1, opening + 3_750, opening + reset},
		"one token short":     {[]session.Event{third}, 20_101, 0, opening + 3_750, opening + 3_750},
		"a warm cache":        {[]session.Event{third, call(21_000, 2_000, 100)}, 20_000, 1, opening + 3_750 + 5_100, opening + reset + 590 + 2_500 + 500},
		"an expired cache":    {[]session.Event{third, call(0, 23_000, 100)}, 20_000, 1, opening + 3_750 + 29_250, opening + reset + 7_900*1.25 + 500},
		"a rewind":            {[]session.Event{third, call(10_000, 0, 100)}, 20_000, 1, opening + 3_750 + 1_500, opening + reset + 500 + 500},
		"a compaction is due": {[]session.Event{compacted, call(0, 4_000, 100)}, 20_000, 0, opening + 5_500, opening + 5_500},
		// The context stays at 6,000 where the log's falls to 4,000.
		"a compaction is needless": {
			[]session.Event{third, compacted, call(0, 4_000, 100), call(4_000, 1_000, 100)}, 20_000, 1,
			opening + 3_750 + 5_500 + 2_150, opening + reset + (590 + 125 + 500) + (600 + 1_250 + 500),
		},
		"under the restart size": {
			[]session.Event{third}, 1_000, 2,
			opening + 3_750, 13_000 + (1_010 + 1_000 + 14_900*1.25 + 500) + (1_500 + 1_000 + 5_900*1.25 + 500),
		},
	} {
		h := history(chat(append([]session.Event{call(0, 10_000, 100), call(10_000, 10_000, 100)}, c.rest...)...))
		got := h.Replay(c.at, Reset{Written: 200, Restart: 5_000}, weights)
		if h.Baseline(weights) != c.baseline || got.Resets != c.resets || math.Abs(got.Cost-c.cost) > 1e-6 {
			t.Errorf("%s: baseline %v, replay %+v; want %v, %d resets and %v", name, h.Baseline(weights), got, c.baseline, c.resets, c.cost)
		}
	}
}

func TestRefillCostsWhatTheSessionPaid(t *testing.T) {
	for want, calls := range map[float64][2]session.Usage{
		20_000 + 1_000 + 2_000:  {{CacheWriteHour: 10_000}, {CacheRead: 10_000}},
		10_000 + 1_000 + 1_000:  {{Input: 10_000}, {CacheRead: 10_000}},
		10_000 + 10_000 + 1_000: {{Input: 10_000}, {Input: 10_000}},
	} {
		h := history(chat(session.Event{Kind: session.Call, Usage: calls[0]}, session.Event{Kind: session.Call, Usage: calls[1]}))
		if got := h.Replay(5_000, Reset{Restart: 1_000}, weights).Cost; got != want {
			t.Errorf("%+v: got %v, want %v", calls, got, want)
		}
	}
}

func TestReplayOfAnyLog(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var events []session.Event
		tokens := rapid.IntRange(0, 300_000)
		for range rapid.IntRange(1, 30).Draw(t, "calls") {
			if rapid.IntRange(0, 5).Draw(t, "compacts") == 5 {
				events = append(events, compacted)
			}
			events = append(events, call(tokens.Draw(t, "read"), tokens.Draw(t, "write"), tokens.Draw(t, "output")/100))
		}
		h, how := history(chat(events...)), Reset{Written: 2_000, Restart: tokens.Draw(t, "restart")}
		if never := h.Replay(h.Peak()+1, how, weights); never.Resets != 0 || never.Cost != h.Baseline(weights) {
			t.Fatalf("never resetting gives %+v, and the baseline is %v", never, h.Baseline(weights))
		}
		r := h.Replay(tokens.Draw(t, "at"), how, weights)
		if r.Cost < 0 || math.IsNaN(r.Cost) || r.Resets >= h.Calls || r.Resets == 0 && r.Cost != h.Baseline(weights) {
			t.Fatalf("got %+v for %d calls and a baseline of %v", r, h.Calls, h.Baseline(weights))
		}
	})
}

func TestForkCountsSharedCallsOnce(t *testing.T) {
	first, second := call(0, 10_000, 0), call(10_000, 1_000, 0)
	h := history(chat(first, second), chat(first, second, call(11_000, 2_000, 0)), chat(first))
	if h.Calls != 3 || len(h.Tracks) != 2 || h.Baseline(weights) != 12_500+2_250+3_600 {
		t.Errorf("%d calls in %d sessions cost %v", h.Calls, len(h.Tracks), h.Baseline(weights))
	}
	// The fork starts from the context that the parent's reset left: 2,000 tokens.
	if got := h.Replay(10_000, Reset{Restart: 1_000}, weights); got.Resets != 1 || got.Cost != 12_500+(1_000+2_500)+(200+2_500) {
		t.Errorf("got %+v", got)
	}

	first.Time = time.Unix(1, 0)
	parent, fork := chat(first), chat(session.Event{}, first)
	parent.Agent, fork.Agent = "opencode", "opencode"
	if h := history(parent, fork); h.Calls != 1 {
		t.Errorf("a copy under a new id makes %d calls", h.Calls)
	}
}

func TestRestartSizes(t *testing.T) {
	cleared := session.Event{Kind: session.Typed, Via: session.Builtin, About: "/clear"}
	summary := session.Event{Kind: session.Summary, Text: "twelve bytes"}
	h := history(
		chat(cleared, call(0, 20_000, 0), summary, call(0, 40_000, 0), summary, call(0, 50_000, 0)),
		chat(call(0, 15_000, 0), session.Event{Kind: session.Run, Text: "cd . && handoff load"}, call(0, 22_000, 0)),
		chat(call(0, 16_000, 0), session.Event{Kind: session.Read, Text: "docs/HANDOFF.md"}, call(0, 90_000, 0)),
		chat(call(0, 17_000, 0), session.Event{Kind: session.Run, Text: "echo handoff load"}, call(0, 99_000, 0)),
	)
	if m := h.Model(config.Cost{}); m.Handoff != (Reset{Handoff, 2_000, 22_000, Measured, 3}) || m.Compact != (Reset{Compact, 3, 45_000, Measured, 2}) {
		t.Errorf("measured: %+v", m)
	}
	if m := h.Model(config.Cost{Restart: config.Restart{Compact: 9}}); m.Compact.Restart != 9 || m.Compact.Source != Configured {
		t.Errorf("configured: %+v", m)
	}
	m := history().Model(config.Cost{})
	if m.Handoff.Restart != 61_000 || m.Compact.Restart != 67_000 || fmt.Sprint(m.Thresholds(130_000)) != "[80000 100000 120000]" {
		t.Errorf("default: %+v tries %v", m, m.Thresholds(130_000))
	}
}

func TestRereads(t *testing.T) {
	read := func(path string) session.Event { return session.Event{Kind: session.Read, Text: path} }
	s := chat(read("/shop/a.go"), read("b.go"), read("b.go"), compacted, call(0, 1, 0),
		session.Event{Kind: session.Run, Text: "sed -n 1,9p a.go; cat *.go"}, read("a.go"), read("c.go"), compacted, call(0, 2, 0), read("a.go"), read("c.go"))
	if got := history(s, s).Rereads; !maps.Equal(got, map[string]int{"/shop/a.go": 2, "/shop/c.go": 1}) {
		t.Errorf("got %v", got)
	}
}

func TestGauge(t *testing.T) {
	for g, want := range map[Gauge]Level{
		{Tokens: 900}: Roomy, {Tokens: 79, Nudge: 100}: Roomy, {Tokens: 80, Nudge: 100, Window: 900}: Near, {Tokens: 90, Nudge: 100, Compaction: 90}: Due,
	} {
		if g.Level() != want {
			t.Errorf("%+v is at level %d, want %d", g, g.Level(), want)
		}
	}
	if got := Estimate("12345678日本"); got != 4 {
		t.Errorf("estimated %d tokens, want 4", got)
	}
}
