package config

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

const everyKey = `---
file: "docs/my notes.md" # a comment
budget: {brief: 4_000, redelivery: 900, history: 0}
stale:
  commits: 0
  days: 30
nudge: 150k
notices: false
rules:
  no-reason: off
  "dead-path": error
guards:
  derived: false
cost:
  weights: {input: 2, cache_write: 3, cache_write_1h: 4.5, cache_read: 0, output: 6}
  restart:
    handoff: 32.3K
    compact: 1m
`

func TestParseEveryKey(t *testing.T) {
	want := Config{
		File:   "docs/my notes.md",
		Budget: Budget{4000, 900, 0},
		Stale:  Stale{0, 30},
		Nudge:  150_000,
		Rules:  map[string]string{"no-reason": "off", "dead-path": "error"},
		Cost:   Cost{Weights{2, 3, 4.5, 0, 6}, Restart{32_300, 1_000_000}},
	}
	for _, text := range []string{everyKey, "\ufeff" + strings.ReplaceAll(everyKey, "\n", "\r\n")} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v, %v", text, got, err)
		}
	}
}

func TestParseKeepsDefaults(t *testing.T) {
	for _, text := range []string{"", "\n", "# nothing\r\n", "---\n", "{}", "%YAML 1.2\n---\n", "rules:\nbudget:\n  # brief: 1\n", "stale:\n  days: 7"} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, Default()) {
			t.Errorf("Parse(%q) = %+v, %v", text, got, err)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for _, tc := range []struct{ text, want string }{
		{"# a\r\n# b\r\nbugdet:\r\n", `line 3: unknown key "bugdet"; did you mean "budget"?`},
		{"stale:\n  day: 1", `line 2: unknown key "stale.day"; did you mean "days"?`},
		{"stale:\n  weeks: 1", "use one of commits, days"},
		{"stale.days: 1", `put "days" on its own line, indented under "stale"`},
		{"budget: 500", `budget cannot be "500"; use a mapping with the keys brief, redelivery`},
		{"budget:\n  brief: 0", `line 2: budget.brief cannot be "0"; use a whole number from 1 to 1000000`},
		{"stale: {days: 1.5}", "stale.days cannot be"},
		{"nudge: -1k", "nudge cannot be"},
		{"nudge: [1]", "nudge cannot be a list"},
		{"file: {a: b}", "file cannot be a mapping"},
		{"guards: {derived: maybe}", "use true or false"},
		{"cost: {weights: {input: NaN}}", "cost.weights.input cannot be"},
		{"rules: {secret: warn}", `rules.secret cannot be "warn"; use error, warning or off`},
		{"rules: [secret]", "rules cannot be a list"},
		{"- file", "the file cannot be a list"},
		{"nudge: 1\nnudge: 2", "line 2: invalid YAML"},
		{"file: 'open", "line 1: invalid YAML"},
		{"a: &a [1, 1]\nb: [*a, *a]", "line 1: anchors and aliases"},
		{strings.Repeat("[", 50_000), "too many entries"},
		{strings.Repeat("#", maxSize+1), "64 KiB"},
	} {
		if _, err := Parse([]byte(tc.text)); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("Parse(%.40q) gave %v, want %q", tc.text, err, tc.want)
		}
	}
}

func TestDamagedFilesGiveAResultOrARemedy(t *testing.T) {
	const noise = ":-?[]{},!|>'\"#%<\t\n \\\x00"
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		data := []byte(everyKey[:1+random.IntN(len(everyKey))])
		for range 3 {
			data[random.IntN(len(data))] = noise[random.IntN(len(noise))]
		}
		if _, err := Parse(data); err != nil && !strings.Contains(err.Error(), "; ") {
			t.Fatalf("Parse(%q) gave %v", data, err)
		}
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"lint", "load", "new", "stale-state", "cache_write", "cache_write_1h"}
	for word, want := range map[string]string{
		"lnit": "lint", "LOAD": "load", "nw": "new", "stale_stat": "stale-state", "stale": "stale-state",
		"cacheWrite": "cache_write", "cache-write-2h": "cache_write_1h", "": "", "x": "", "deploy": "",
	} {
		if got := Suggest(word, known); got != want {
			t.Errorf("Suggest(%q) = %q, want %q", word, got, want)
		}
	}
}
