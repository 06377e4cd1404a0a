package agent

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"handoff/internal/display"
	"handoff/internal/safefile"
	"handoff/internal/session"
)

// claudeFork has no --bare, which would also drop the user's login.
func claudeFork(id string) []string {
	return []string{"-p", "--resume", id, "--fork-session", "--no-session-persistence", "--safe-mode", "--tools", ""}
}

// codexFork is read-only, since apply_patch cannot be taken away.
func codexFork(id string) []string {
	return append(strings.Fields("exec fork --ephemeral --skip-git-repo-check -c sandbox_mode=read-only -c approval_policy=never -c web_search=disabled "+
		"--disable hooks --disable shell_tool --disable multi_agent --disable view_image"), id, "-")
}

// CanFork reports whether the agent can answer on a copy of a session, and keep nothing of it.
func (a Agent) CanFork() bool { return a.fork != nil }

const forkLead = "From handoff, not from the user. You have no tools now, so run nothing. " +
	"Answer with only the notes that you would put between the END_OF_NOTES lines below.\n\n"

// AskForNotes has the agent write notes on a fork of a session, which costs one call of its model.
// It returns the context's error if that ends first.
func (a Agent) AskForNotes(ctx context.Context, s session.Ref) (string, error) {
	const otherwise = "or use the handoff skill in the session"
	if s.ID == "" || strings.HasPrefix(s.ID, "-") { // it would be taken for a flag
		return "", fmt.Errorf("%s cannot resume a session with the id %q; name another with --session, %s", a.Title, s.ID, otherwise)
	}
	var answer, messages bytes.Buffer
	cmd := exec.CommandContext(ctx, a.Name, a.fork(s.ID)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(forkLead+notesRequest(OnPath)), &answer, &messages
	// A client finds a session by the folder that it ran in.
	if safefile.IsDir(s.Dir) {
		cmd.Dir = s.Dir
	}
	// A launcher passes an interrupt on to the client; killed, it would leave that running.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 2*time.Second
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("`%s` is not on your PATH; put it there, %s", a.Name, otherwise)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return "", fmt.Errorf("%s failed (%w): %s; check that `%s` works here, %s", a.Title, err, lastLines(messages.String()+"\n"+answer.String()), a.Name, otherwise)
	}
	notes := notesIn(answer.String())
	if notes == "" {
		return "", fmt.Errorf("%s answered with no notes: %q; try again, %s", a.Title, lastLines(answer.String()), otherwise)
	}
	return notes, nil
}

// lastLines returns the end of a client's output, where it says what went wrong.
func lastLines(output string) string {
	const shown = 2
	lines := strings.FieldsFunc(output, func(r rune) bool { return r == '\n' })
	return display.Excerpt(strings.Join(lines[max(0, len(lines)-shown):], " "), 400)
}

// notesIn returns the sections of an answer, without the greeting, fence or command that a model may put around them.
func notesIn(answer string) string {
	before, rest, found := strings.Cut("\n"+unixLines(answer), "\n## ")
	if !found {
		return ""
	}
	rest, _, ended := strings.Cut(rest, "\nEND_OF_NOTES")
	if end := strings.LastIndex(rest, "\n```"); end >= 0 && !ended && strings.Count(before, "\n```")%2 == 1 {
		rest = rest[:end]
	}
	return "## " + rest + "\n"
}
