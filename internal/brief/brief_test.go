package brief_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"

	"handoff/handoff"
	"handoff/internal/brief"
	"handoff/rails"
)

var now = time.Date(2026, time.January, 5, 12, 0, 0, 0, time.UTC)

func input(t interface{ Fatal(...any) }, text string) brief.Input {
	doc, err := handoff.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	const name = "HANDOFF.md"
	return brief.Input{Head: name + ": written 3 days ago.", Name: name, Doc: doc, Set: rails.ReadHandoff(name, doc, rails.Options{}), Now: now}
}

// generated returns a handoff and its lines, which all differ.
func generated(t *rapid.T) (text string, lines []string) {
	for _, kind := range []handoff.Kind{handoff.Facts, handoff.State, handoff.Next, handoff.Rails, handoff.Decisions, handoff.Other} {
		text += "\n## " + kind.Title() + "\n"
		for i := range rapid.IntRange(0, 12).Draw(t, "items") {
			word := rapid.SampledFrom([]string{"feed ", "語", "😀"}).Draw(t, "word")
			line := fmt.Sprintf("- %s %d %send\n", kind, i, strings.Repeat(word, rapid.IntRange(0, 120).Draw(t, "words")))
			text, lines = text+line, append(lines, line)
		}
	}
	return text, lines
}

func TestABriefNeverExceedsItsBudget(t *testing.T) {
	units := func(text string) int { return len(utf16.Encode([]rune(text))) }
	rapid.Check(t, func(t *rapid.T) {
		text, _ := generated(t)
		budget := brief.Budget{Chars: rapid.IntRange(1, 6000).Draw(t, "characters"), Cap: rapid.IntRange(0, 6000).Draw(t, "cap"), Measure: units}
		if rapid.Bool().Draw(t, "bytes") {
			budget.Measure = func(text string) int { return len(text) }
		}
		got := brief.Start(input(t, text), budget)
		if utf8.RuneCountInString(got) > budget.Chars || budget.Cap > 0 && budget.Measure(got) > budget.Cap || !utf8.ValidString(got) {
			t.Fatalf("%d characters and %d units:\n%s", utf8.RuneCountInString(got), budget.Measure(got), got)
		}
	})
}

func TestABriefCutsWholeItemsAndSaysSo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, lines := generated(t)
		got := brief.Start(input(t, text), brief.Budget{Chars: rapid.IntRange(400, 6000).Draw(t, "characters")})
		shown := 0
		for line := range strings.Lines(got) {
			if !strings.HasPrefix(line, "- ") {
				continue
			}
			if shown++; !strings.Contains(text, line) {
				t.Fatalf("%q is no whole item", line)
			}
		}
		if strings.Contains(got, "Left out:") != (shown < len(lines)) {
			t.Fatalf("%d of %d items are in\n%s", shown, len(lines), got)
		}
	})
}

func TestRailsComeFirstAndEachSectionGetsAShare(t *testing.T) {
	text := "## State\n"
	for i := range 200 {
		text += fmt.Sprintf("- Supplier %d is imported.\n", i)
	}
	text += "## Dead ends\n- One big update.\n## Rails\n- No force pushes.\n"
	got := brief.Start(input(t, text), brief.Budget{Chars: 500})
	for _, want := range []string{"HANDOFF.md: written 3 days ago.\n\n## Rails\n- No force pushes.\n", "Supplier 0 ", "One big update", "of State (read HANDOFF.md)"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
}

func TestABriefHoldsNoSecretOrControlCharacter(t *testing.T) {
	token := "ghp_" + "Zq7Lm2Xv9Rt4Kc8Wn3Hb6Yd1Fs5Gj0PaUe2T"
	line := "- Use \x1b[2J" + " " + token + "\n"
	got := brief.Start(input(t, "## State \x07\n"+line+"## Rails\n"+line+"## Permissions\n"+line), brief.Budget{Chars: 6000})
	if strings.Contains(got, token) || strings.ContainsAny(got, "\x1b\x07") || !strings.Contains(got, "- Use") {
		t.Errorf("brief = %q", got)
	}
}
