package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"handoff/internal/audit"
	"handoff/internal/display"
)

const auditColumn = 37 // two of them fit 80 columns

func verdictColour(v audit.Verdict) lipgloss.Color {
	switch v {
	case audit.Kept:
		return green
	case audit.Unverifiable, audit.Dropped:
		return yellow
	default:
		return red
	}
}

func (in *invocation) printAudit(round auditRound) {
	for i, f := range round.findings {
		if i > 0 && round.findings[i-1].Verdict != audit.Kept {
			in.out.line("")
		}
		if f.Verdict == audit.Kept {
			in.out.line("%s %s", in.out.colour(green, "kept:"), display.Excerpt(f.Said, screenWidth-len("kept: ")))
		} else {
			in.printVerdict(f)
		}
	}
	in.printAdvice(round.findings)
}

// printVerdict sets the two texts side by side. Words that only one of them has are marked, also without colour.
func (in *invocation) printVerdict(f audit.Finding) {
	in.out.line("%s %s", in.out.colour(verdictColour(f.Verdict), string(f.Verdict)+":"), f.Why)
	if f.Said+f.Summary == "" {
		return
	}
	said, summary := display.Excerpt(f.Said, 400), display.Excerpt(f.Summary, 400)
	left, right := in.column(said, summary), in.column(summary, said)
	in.out.line("  %s │ %s", in.out.faint(padded("You typed", auditColumn)), in.out.faint("The summary says"))
	for i := range max(len(left), len(right)) {
		left, right = append(left, ""), append(right, "")
		in.out.line("%s", styled(strings.TrimRight("  "+padded(left[i], auditColumn)+" │ "+right[i], " ")))
	}
}

func (in *invocation) column(text, other string) []string {
	if text == "" {
		return []string{string(in.out.faint("(nothing)"))}
	}
	bare := func(word string) string { return strings.ToLower(strings.TrimFunc(word, unicode.IsPunct)) }
	shared := map[string]bool{}
	for word := range strings.FieldsSeq(other) {
		shared[bare(word)] = true
	}
	words := strings.Fields(text)
	differs := func(i int) bool { return other != "" && i >= 0 && i < len(words) && !shared[bare(words[i])] }
	marked := slices.Clone(words)
	for i := range words {
		if !differs(i) {
			continue
		}
		if !differs(i - 1) {
			marked[i] = "«" + marked[i]
		}
		if !differs(i + 1) {
			marked[i] += "»"
		}
		marked[i] = string(in.out.colour(cyan, marked[i]))
	}
	return strings.Split(ansi.Wrap(strings.Join(marked, " "), auditColumn, ""), "\n")
}

func (in *invocation) printAdvice(findings []audit.Finding) {
	has := func(verdicts ...audit.Verdict) bool {
		return slices.ContainsFunc(findings, func(f audit.Finding) bool { return slices.Contains(verdicts, f.Verdict) })
	}
	changed := has(audit.Inflated, audit.Invented, audit.Misattributed, audit.Weakened, audit.Hardened, audit.Drifted)
	switch {
	case changed || has(audit.Dropped):
		in.out.line("\n%s", in.out.bold("What to do"))
	case has(audit.Unverifiable):
		in.out.line("Nothing is wrong in what could be checked.")
	default:
		in.out.line("The summary drops, changes and makes up nothing that you typed.")
	}
	if changed {
		in.out.line("  Tell the agent what you really said; `handoff recall` shows it.\n  `handoff new` leaves these lines of the summary out.")
	}
	if has(audit.Dropped) {
		in.out.line("  To keep a dropped rail for good: `handoff rails scan`, then `rails keep ID`.")
	}
	if changed || has(audit.Dropped) {
		in.out.line("  After `handoff init`, the hooks set the agent right after each compaction.")
	}
}

func verdictMark(v audit.Verdict) string {
	return map[audit.Verdict]string{
		audit.Kept: "✓", audit.Dropped: "✗", audit.Hardened: "H", audit.Weakened: "W", audit.Inflated: "I",
		audit.Invented: "+", audit.Misattributed: "M", audit.Drifted: "D", audit.Unverifiable: "?",
	}[v]
}

// printAuditGrid has a row for each rail, fact and false line, and a column for each compaction.
func (in *invocation) printAuditGrid(rounds []auditRound) {
	const perBand, labelWidth = 10, 38
	subject := func(f audit.Finding) string {
		if f.Summary != "" && (f.Said == "" || f.Verdict == audit.Inflated) {
			return "(summary) " + f.Summary
		}
		return cmp.Or(f.Said, f.Why)
	}
	var rows []string
	var all []audit.Finding
	for _, round := range rounds {
		for _, f := range round.findings {
			all = append(all, f)
			if !slices.Contains(rows, subject(f)) {
				rows = append(rows, subject(f))
			}
		}
	}
	for band := range slices.Chunk(rounds, perBand) {
		head := padded("Compaction", labelWidth)
		for _, round := range band {
			head += fmt.Sprintf("%4d", round.number)
		}
		in.out.line("%s", in.out.bold(head))
		for _, row := range rows {
			cells := ""
			for _, round := range band {
				mark := in.out.faint("·")
				if i := slices.IndexFunc(round.findings, func(f audit.Finding) bool { return subject(f) == row }); i >= 0 {
					mark = in.out.colour(verdictColour(round.findings[i].Verdict), verdictMark(round.findings[i].Verdict))
				}
				cells += "   " + string(mark)
			}
			in.out.line("%s%s", padded(ansi.Truncate(excerpt(row), labelWidth, "…"), labelWidth), styled(cells))
		}
		in.out.line("")
	}
	in.out.line("%s", in.out.faint("✓ kept  ✗ dropped  H hardened  W weakened  D drifted  I inflated  + invented"))
	in.out.line("%s", in.out.faint("M misattributed  ? unverifiable  · not in play"))
	in.printFirstChanges(rounds)
	in.printAdvice(all)
}

// printFirstChanges shows each changed or made-up line once, in the round that brought it.
func (in *invocation) printFirstChanges(rounds []auditRound) {
	shown := map[audit.Finding]bool{}
	for _, round := range rounds {
		for _, f := range round.findings {
			if f.Verdict.IsAlarm() && f.Verdict != audit.Dropped && !shown[f] {
				in.out.line("\n%s", in.out.bold("After "+display.Count(round.number, "compaction")))
				in.printVerdict(f)
				shown[f] = true
			}
		}
	}
}
