package agent

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"handoff/internal/session"
)

func TestNotesAreCutOutOfAnAnswer(t *testing.T) {
	const notes = "## Facts\n- It takes 4 s.\n\n## Commands\n```sh\nmake\n```"
	for _, answer := range []string{
		notes,
		"Here they are:\r\n\r\n" + notes,
		"```markdown\n" + notes + "\n```\nAnything else?",
		"```sh\nhandoff new --notes - <<'END_OF_NOTES'\n" + notes + "\nEND_OF_NOTES\n```",
	} {
		if got := notesIn(answer); got != notes+"\n" {
			t.Errorf("%q gives %q", answer, got)
		}
	}
}

func TestAClientThatHangsIsStopped(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "claude"), []byte("#!/bin/sh\ntrap '' INT\necho '## Facts'\nexec /bin/sleep 60\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	start := time.Now()
	if notes, err := claude().AskForNotes(ctx, session.Ref{ID: "one"}); notes != "" || !errors.Is(err, context.DeadlineExceeded) || time.Since(start) > 30*time.Second {
		t.Errorf("got %q, %v after %s", notes, err, time.Since(start))
	}
}
