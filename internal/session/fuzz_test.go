package session

import (
	"slices"
	"testing"
)

// FuzzDecodeLine holds the decoder to what the cache relies on: in the talk it
// keeps no state, and its events come back from the cache as they went in.
func FuzzDecodeLine(f *testing.F) {
	for _, seed := range []string{
		`{"type":"user","uuid":"u","parentUuid":"p","timestamp":"2026-01-05T09:00:00.5+01:00","message":{"content":"a <pasted_content id=\"1\">b"}}`,
		`{"type":"user","message":{"content":"<command-name>/ship</command-name><command-args>a</command-args>"}}`,
		`{"type":"user","isMeta":true,"message":{"content":[{"type":"text","text":"Push."}]}}`,
		`{"type":"user","isCompactSummary":true,"message":{"content":"Summary:\na read the full transcript at: b.jsonl"}}`,
		`{"type":"user","message":{"content":[{"type":"tool_result","content":"User has answered your questions: \"a\"=\"b\""}]}}`,
		`{"type":"user","message":{"content":[{"type":"tool_result","content":"User has approved"}]},"toolUseResult":{"plan":"a"}}`,
		`{"type":"assistant","message":{"id":"m","usage":{"input_tokens":3},"content":["a",{"type":"tool_use","name":"Bash","input":{"command":"ls"}}]}}`,
		`{"type":"attachment","attachment":{"type":"queued_command","prompt":"a"}}`,
		`{"type":"queue-operation","operation":"remove"}{"ty`,
		`{"type":"system","subtype":"compact_boundary"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		decode := func(dec decoder) (events []Event) {
			if err := dec.decode(line, func(e Event) { events = append(events, e) }); err != nil && len(events) > 0 {
				t.Fatalf("a damaged line gave %+v", events)
			}
			return events
		}
		decode(claudeFormat().newDecoder(Options{Work: true, WantOutput: func(string) bool { return true }}))
		talk := claudeFormat().newDecoder(Options{})
		events := decode(talk)
		if again := decode(talk); !slices.Equal(again, events) {
			t.Fatalf("first %+v, then %+v", events, again)
		}
		if back, ok := decodeProgress(encodeProgress(progress{events: events})); !ok || !slices.Equal(back.events, events) {
			t.Fatalf("%+v came back as %+v", events, back.events)
		}
	})
}

func FuzzDecodeCache(f *testing.F) {
	f.Add(encodeProgress(progress{warnings: []string{"w"}, events: []Event{{Kind: Typed, Text: "a"}}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, ok := decodeProgress(data); ok && len(p.events) > len(data) {
			t.Fatalf("%d bytes gave %d events", len(data), len(p.events))
		}
	})
}
