package phrase_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"handoff/handoff"
	"handoff/internal/phrase"
	"handoff/rails"
)

func TestAFaultCostsOneSentence(t *testing.T) {
	const ban, grant = "Never merge.", "You can push whenever convenient."
	const file = "## Rails\n- " + ban + " [ask `git push`]\n- " + ban + "\n\n## State\n" + ban + " Never commit.\n"
	phrase.Spoil(t, ban, grant)
	doc, err := handoff.Parse([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	instructions, err := rails.Read("AGENTS.md", []byte(file), rails.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range []rails.Set{instructions, rails.ReadHandoff("HANDOFF.md", doc, rails.Options{})} {
		set.Rails = append(set.Rails, rails.New(ban, rails.Options{}))
		set.Permissions = []rails.Permission{{Text: grant, On: rails.OnRun, Pattern: "git push", Voice: handoff.User, Confirmed: true}}
		var stopped []string
		for _, stop := range set.Check(rails.Call{Command: "git merge x; git push; git commit"}, time.Time{}) {
			stopped = append(stopped, stop.Subject)
		}
		if !slices.Equal(stopped, []string{"git push", "git commit"}) {
			t.Errorf("stopped %q", stopped)
		}
	}
	if deeds := phrase.Grants(grant); deeds != nil {
		t.Errorf("granted %v", deeds)
	}
}

func TestEveryReadingForgives(t *testing.T) {
	exported, forgives := regexp.MustCompile(`(?ms)^func ([A-Z]\w*)\((?:text|title|line) string.*?^}`), regexp.MustCompile(`defer forgive\(\)`)
	files, _ := filepath.Glob("*.go") // the pattern is valid
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range exported.FindAllSubmatch(source, -1) {
			if name := string(found[1]); name != "IsPointer" && !forgives.Match(found[0]) {
				t.Errorf("%s does not defer forgive", name)
			}
		}
	}
}

func TestARuleUnderALabel(t *testing.T) {
	for _, text := range []string{"Regla: tú jamás tocas eso.", "Règle : vous en aucun cas cela", "Regola: tu mai questo"} {
		if !phrase.Restricts(text) {
			t.Errorf("%q restricts nothing", text)
		}
	}
}
