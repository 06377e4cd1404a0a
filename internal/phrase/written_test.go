package phrase

import (
	"slices"
	"testing"
)

func TestRestricts(t *testing.T) {
	for text, want := range map[string]bool{
		"Do not edit the generated client.":                         true,
		"Secrets are never committed.":                              true,
		"Handlers must not import the storage layer.":               true,
		"Use pnpm, not npm.":                                        true,
		"Use the logger instead of print.":                          true,
		"No default exports.":                                       true,
		"❌ Catching every exception":                                true,
		"Wildcard imports should be avoided.":                       true,
		"Schema changes require approval.":                          true,
		"Workers must only read from the queue.":                    true,
		"Read the id from the header, never the body.":              true,
		"When editing templates do not reorder the blocks.":         true,
		"We do NOT vendor dependencies.":                            true,
		"Nothing is merged without a human review.":                 true,
		"Nunca edite os arquivos gerados.":                          true,
		"不要提交密钥。":                                                   true,
		"Do not lose the audit trail.":                              true,
		"Call `now()` (it is zoned), not `utc()`.":                  true,
		"No bulk export (planned)":                                  false,
		"The scheduler never blocks.":                               false,
		"This check can never fail.":                                false,
		"The cache is rebuilt at start (no network, no locks).":     false,
		"The importer does not support CSV.":                        false,
		"Run the tests with make.":                                  false,
		"Why do we never cache the feed?":                           false,
		"If you don't have Docker, the script installs a stand-in.": false,
	} {
		if got := Restricts(text); got != want {
			t.Errorf("Restricts(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestLeadsBans(t *testing.T) {
	for title, want := range map[string]bool{
		"Never:": true, "The agent should avoid:": true, "Things to avoid": true, "Please don't:": true, "You must not:": true, "禁止事项": true,
		"Do:": false, "Dos and don'ts": false, "Never push to main": false, "Always": false,
	} {
		if got := LeadsBans(title); got != want {
			t.Errorf("LeadsBans(%q) = %v, want %v", title, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	for text, want := range map[string][]string{
		"Run it. Never push!":             {"Run it.", "Never push!"},
		"Skip caches, e.g. Redis. Go on.": {"Skip caches, e.g. Redis.", "Go on."},
		"Keep `a. b` as it is. Thanks":    {"Keep `a. b` as it is.", "Thanks"},
		`It says "Stop. Now" and exits.`:  {`It says "Stop. Now" and exits.`},
		"先测试。不要推送。":                       {"先测试。", "不要推送。"},
	} {
		var got []string
		for _, s := range Sentences(text) {
			got = append(got, text[s.Start:s.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("Sentences(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAnUnlistedImperativeAfterANegation(t *testing.T) {
	for text, want := range map[string]bool{"Não duplique os modelos de dados.": true, "Não há testes para os modelos.": false} {
		if got := Restricts(text); got != want {
			t.Errorf("%q: %v", text, got)
		}
	}
}
