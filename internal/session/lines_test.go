package session

import (
	"runtime/debug"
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

func TestEndlessNestingIsDamageAndNoCrash(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(64 << 20)) // so that a small line would do
	deep := `{"a":` + strings.Repeat("[", 4<<20)
	for _, f := range formats() {
		if f.newDecoder != nil && f.newDecoder(Options{}).decode(deep, func(Event) {}) == nil {
			t.Errorf("%s took it for a record", f.agent)
		}
	}
	if OwnWords(deep) != deep {
		t.Error("as a prompt, it was taken for a program's")
	}
}
