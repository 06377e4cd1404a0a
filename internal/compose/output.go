package compose

import (
	"regexp"
	"strings"
	"sync"

	"handoff/internal/markdown"
)

// outputLine matches a line that a program printed, by its shape: a bracketed
// label, a time of day, key=value pairs, a place in a file, a stack frame.
var outputLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:\[[^\]]+\]|[$>{}|✓✗×] |[{}]|at \S.*[:(]|File "|Traceback |--- |=== |npm (?:ERR|WARN)|(?:ok|FAIL|PASS|INFO|WARN|ERROR|DEBUG)\b\s*[:\t]|\S*(?:Error|Exception): |\S+\.\w+:\d+)` +
		`|^.{0,24}\b\d\d:\d\d:\d\d|\w=\S+ \w+=\S|^(?: {4}|\t)\s*[^-*\d\s]`)
})

// withoutOutput folds a message. If that is over limit characters and holds
// pasted output, only the last failure in the output, or its last line, stays.
// own counts the bytes that are not output.
func withoutOutput(message string, limit int) (text string, own int) {
	const leastOutput = 3 // lines
	type line struct {
		text   string
		output bool
	}
	var lines []line
	fenced, outputs, last, failure := false, 0, -1, -1
	for raw := range strings.Lines(message) {
		folded := markdown.Fold(raw)
		if strings.HasPrefix(folded, "```") && strings.Count(folded, "```") == 1 {
			fenced = !fenced
			continue
		}
		if folded == "" {
			continue
		}
		output := fenced || outputLine().MatchString(raw[:min(len(raw), 300)])
		if output {
			if outputs, last = outputs+1, len(lines); resultLines().failure.MatchString(folded[:min(len(folded), 300)]) {
				failure = last
			}
		} else {
			own += len(folded)
		}
		lines = append(lines, line{folded, output})
	}
	if text = markdown.Fold(message); outputs < leastOutput {
		return text, len(text)
	}
	if len([]rune(text)) <= limit {
		return text, own
	}
	if failure >= 0 {
		last = failure
	}
	var kept []string
	for i, l := range lines {
		switch {
		case !l.output:
			kept = append(kept, l.text)
		case i == last:
			kept = append(kept, markdown.Clip(l.text, limit/3))
		case len(kept) == 0 || !strings.HasSuffix(kept[len(kept)-1], "…"):
			kept = append(kept, "…")
		}
	}
	return strings.Join(kept, " "), own
}

var resultLines = sync.OnceValue(func() (patterns struct{ failure, success *regexp.Regexp }) {
	patterns.failure = regexp.MustCompile(`^(?:--- )?FAIL|\bFAILED\b|(?i:\b[1-9]\d* (?:failed|failing|failures?|errors?|issues?|problems?)\b|^(?:npm )?(?:error|fatal|panic)\b|\berror(?: TS\d+|\[E\d+\])?:|build failed|^\S+\.\w+:\d+:(?:\d+:)? )`)
	patterns.success = regexp.MustCompile(`^(?:ok|PASS|OK)\b|(?i:\b\d+ (?:passed|passing)\b|\b0 (?:issues|errors|problems)\b|all checks passed|build succe|\bbuilt in \d|test result: ok)`)
	return patterns
})
