package talk

import (
	"slices"
	"strings"

	"handoff/internal/phrase"
)

// The cues only rank, and only English has them. In another language a
// passage ranks by its place, its names and what it adds.
var (
	reasonCues = []string{
		"because", " since ", "so that", ", so ", ". so ", "due to", "reason", "root cause", "caused by", "which means", "that's why", "this is why", "otherwise",
		"instead", "rather than", "trade-off", "tradeoff", "avoid", "prevent", "decided", "decision", "chose", "deliberate", "intentional", "by design",
		"the issue is", "the issue was", "the problem", "the fix", "the bug", "turns out", "found it",
	}
	failureCues = []string{
		"n't work", "not work", "can't", "cannot", "won't", "would fail", "failed", "fails", "broke", "reverted", "not supported", "no longer", "ruled out", "wrong",
	}
	openCues = []string{"still ", "not yet", "remain", "next ", "pending", "unrelated", "pre-existing", "follow-up", "note:", "must ", "need to", "needs to"}

	announcements = []string{"let me ", "let's ", "i'll ", "i will ", "i need to ", "i'm going to ", "time to "}
	openers       = []string{"now ", "now, ", "next, ", "first, ", "first ", "ok, ", "okay, ", "good, ", "good. ", "and ", "but ", "also ", "finally, "}
)

func hasCue(lower string, cues []string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(lower, cue) })
}

// GivesReason reports whether a passage says why.
func (p Passage) GivesReason() bool { return hasCue(strings.ToLower(p.Text()), reasonCues) }

// withoutAnnouncements removes the sentences that only say what the agent is about to do.
func withoutAnnouncements(paragraph string) string {
	var kept []string
	for _, s := range phrase.Sentences(paragraph) {
		if sentence := paragraph[s.Start:s.End]; !announces(strings.ToLower(sentence)) {
			kept = append(kept, sentence)
		}
	}
	return strings.Join(kept, " ")
}

func announces(lower string) bool {
	rest := strings.ReplaceAll(lower, "’", "'")
	for _, opener := range openers {
		rest = strings.TrimPrefix(rest, opener)
	}
	opens := slices.ContainsFunc(announcements, func(words string) bool { return strings.HasPrefix(rest, words) })
	return opens && !hasCue(lower, []string{"because", "instead", "let me know"})
}
