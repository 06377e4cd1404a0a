package session

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"handoff/internal/sessiontest"
)

var allWork = Options{Work: true, WantOutput: func(string) bool { return true }}

// fuzzLines holds a format to what the cache relies on: in the talk, no line depends on an earlier one.
func fuzzLines(f *testing.F, format format, seed []byte) {
	f.Add(string(seed))
	f.Fuzz(func(t *testing.T, text string) {
		decode := func(decoderFor func() decoder) (events []Event) {
			for line := range strings.Lines(text) {
				before := len(events)
				if err := decoderFor().decode(trimLine(line), func(e Event) { events = append(events, e) }); err != nil && len(events) > before {
					t.Fatalf("a damaged line gave %+v", events[before:])
				}
			}
			return events
		}
		talk, work := format.newDecoder(Options{}), format.newDecoder(allWork)
		together, apart := decode(func() decoder { return talk }), decode(func() decoder { return format.newDecoder(Options{}) })
		if !slices.Equal(together, apart) {
			t.Fatalf("in one read %+v, line by line %+v", together, apart)
		}
		settle(format.settle(together))
		settle(format.settle(decode(func() decoder { return work })))
	})
}

func FuzzCodex(f *testing.F) {
	c := sessiontest.NewCodex("s", "d", time.Time{}, nil).Start().Compacted("a").Typed("b").Says("c").Used(9, 3, 1)
	c.Calls("1", "shell", sessiontest.Fields{"command": []string{"sh", "-c", "ls"}}).Output("1", "Exit code: 1\nOutput:\nd")
	fuzzLines(f, codexFormat(), c.Event("thread_rolled_back", sessiontest.Fields{"num_turns": 1}).Typed("e").End().Bytes())
}

func FuzzGemini(f *testing.F) {
	g := sessiontest.NewGemini("s", "d", time.Time{}).Shown("/a b", "c").Says("d").Calls("run_shell_command", nil, "success", "Output: e\nExit Code: 1")
	g.Compacted("f", true, "c").Compacted("<state_snapshot>g</state_snapshot>", false, "c")
	fuzzLines(f, geminiFormat(), g.Op(sessiontest.Fields{"$rewindTo": g.Last}).Bytes())
}

// FuzzOpenCode holds that the user's words are the same with the work as without it.
func FuzzOpenCode(f *testing.F) {
	f.Add(`{"role":"user"}`, `[{"type":"text","text":"\"a \\\"b\\\"\""},{"type":"text","text":"c","synthetic":true}]`)
	f.Add(`{"role":"assistant","summary":true,"finish":"stop"}`, `[{"type":"text","text":"a"}]`)
	f.Add(`{"role":"assistant"}`, `[{"type":"tool","tool":"question","state":{"input":{"questions":[{}]},"metadata":{"answers":[["a"]]}}}]`)
	f.Fuzz(func(t *testing.T, info, parts string) {
		said := func(opts Options) []Event {
			r := openCodeReader{opts: opts}
			r.message("m", gjson.Parse(info), gjson.Parse(parts).Array())
			return slices.DeleteFunc(r.kept.events, func(e Event) bool { return e.Kind != Typed })
		}
		if talk, work := said(Options{}), said(allWork); !slices.Equal(talk, work) {
			t.Fatalf("in the talk %+v, with the work %+v", talk, work)
		}
	})
}

func FuzzCopilot(f *testing.F) {
	fuzzLines(f, copilotFormat(), []byte(`{"type":"user.message","id":"1","timestamp":"2026-01-05T09:00:00Z","data":{"content":"/a b"}}
{"type":"user.message","agentId":"child","data":{"content":"c","delivery":"steering","source":"skill-d"}}
{"type":"assistant.message","data":{"content":"e"}}
{"type":"session.usage_record","data":{"usage":{"inputTokens":9,"cacheReadTokens":3}}}
{"type":"tool.execution_start","data":{"toolCallId":"2","toolName":"bash","arguments":{"command":"ls"}}}
{"type":"tool.execution_complete","data":{"toolCallId":"2","shellExecution":{"exitCode":1},"result":{"detailedContent":"f<shellId: 1>"},"fileEdits":[{"path":"g"}]}}
{"type":"hook.end","data":{"hookType":"agentStop","output":{"decision":"block","reason":"/h i"}}}
{"type":"user.message","data":{"content":"/h i","delivery":"queued"}}
{"type":"session.compaction_complete","data":{"success":true,"summaryContent":"j"}}
`))
}
