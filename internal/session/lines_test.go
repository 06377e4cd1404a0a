package session

import (
	"strings"
	"testing"
)

func TestAHugeMessageKeepsItsEndsAndMarkedLines(t *testing.T) {
	const marked = "rail: bold addresses\nRemember:\n- the depot closes at six\n```\nrail: in code\n```\n"
	filler := strings.Repeat("a line of the log\n", maxTyped/18)
	got := keepEndsAndMarks("Why?\n" + filler + marked + filler + "Fix it.")
	if len(got) > maxTyped/4 || !strings.HasPrefix(got, "Why?") || !strings.Contains(got, marked) || !strings.HasSuffix(got, "Fix it.") {
		t.Errorf("%d bytes are left, and the marked lines among them: %v", len(got), strings.Contains(got, marked))
	}
}
