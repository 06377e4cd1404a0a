package brief

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/talk"
)

const (
	recallHint = "run `handoff recall`"
	// Rails and facts may stretch the budget: sure ones up to longest, unsure ones by unsureRoom.
	longest    = 10000
	unsureRoom = 1200
	noteRoom   = 150
)

// AfterCompaction returns what a summary loses, for a context that was compacted or
// belongs to a subagent, or "" if there is nothing to tell.
func AfterCompaction(in Input, budget Budget) string {
	facts, unsure := in.section(handoff.Facts), in.unsure()
	if facts.first = true; budget.History > 0 { // the record has them
		unsure.lines = nil
	}
	parts := []*part{in.typedRails(), in.typedFacts(), in.rails(), facts}
	needed := size(in.Head) + noteRoom + min(unsure.size(), unsureRoom)
	for _, p := range parts {
		needed += p.size()
	}
	if needed > budget.Chars {
		budget.Chars, budget.stretched = max(budget.Chars, min(needed, longest)), true
	}
	rest := []*part{in.typedPermissions(), in.section(handoff.Goal), in.deferrals(), in.section(handoff.Decisions), in.section(handoff.DeadEnds)}
	parts = slices.Concat(parts, []*part{unsure}, rest)
	text := fit(in.Head+"\n", parts, budget)
	record := in.record(text, budget)
	if !hasLines(parts) && record == "" {
		return ""
	}
	return text + record
}

// ForSummariser returns the head with the user's sure rails, holds and facts.
func ForSummariser(in Input, budget Budget) string {
	in.Doc = nil // what the file holds too is quoted all the same
	in.Rails = nil
	return fit(in.Head+"\n", []*part{in.typedRails(), in.typedFacts()}, budget)
}

func (in Input) typedRails() *part {
	p := in.typed("Rails and holds that the user typed", func(l hear.Line) bool { return l.Sure }, phrase.Rail, phrase.Hold)
	p.first = true
	return p
}

func (in Input) unsure() *part {
	p := in.typed("Also typed by the user, and maybe meant to last", func(l hear.Line) bool { return !l.Sure }, phrase.Rail, phrase.Hold)
	p.first, p.name = true, "the user's other words"
	return p
}

func (in Input) typedFacts() *part {
	p := in.typed("Facts that the user typed", func(hear.Line) bool { return true }, phrase.Fact)
	p.first = true
	return p
}

func (in Input) typedPermissions() *part {
	return in.typed("Permissions that the user typed (for this session)", func(l hear.Line) bool {
		return l.Sure && !l.Permissions(in.Now.Location())[0].Expired(in.Now)
	}, phrase.Permission)
}

func (in Input) deferrals() *part {
	return in.typed("Put off by the user (not ruled out)", func(l hear.Line) bool { return l.Sure }, phrase.Deferral)
}

// typed returns the live lines that no file holds. Marked ones rank first, then the newest; they print in the order of speaking.
func (in Input) typed(title string, wanted func(hear.Line) bool, kinds ...phrase.Kind) *part {
	p := &part{title: title, where: recallHint}
	written := in.writtenIDs()
	lines := in.Heard.Live(kinds...)
	for _, marked := range []bool{true, false} {
		for i, line := range slices.Backward(lines) {
			if line.Marked == marked && wanted(line) && !written[line.ID()] {
				p.lines, p.order = append(p.lines, quoteLine(line)), append(p.order, i)
			}
		}
	}
	return p
}

func (in Input) writtenIDs() map[string]bool {
	ids := map[string]bool{}
	for _, rail := range in.Rails {
		ids[rail.ID] = true
	}
	if in.Doc != nil {
		for _, item := range in.Doc.Items(handoff.Facts) {
			ids[item.ID()] = true
		}
	}
	return ids
}

func quoteLine(line hear.Line) string {
	text := "- " + quote(line.Text)
	if line.Kind == phrase.Hold {
		text += " (a hold, not lifted yet)"
	}
	return text + laterWords(line.Later)
}

func laterWords(later []string) (text string) {
	for _, words := range later {
		text += " Later: " + quote(words)
	}
	return text
}

func quote(text string) string {
	const longest = 2000
	return `"` + markdown.Clip(talk.Clean(markdown.Fold(text), ""), longest) + `"`
}

func (p *part) size() int {
	if len(p.lines) == 0 {
		return 0
	}
	return size(p.heading()+strings.Join(p.lines, "\n")) + 1
}
