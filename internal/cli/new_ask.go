package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"handoff/handoff"
	"handoff/internal/agent"
	"handoff/internal/agents"
	"handoff/internal/project"
)

// askLimit leaves a slow model time to read a full context.
const askLimit = 5 * time.Minute

// askAgent returns the notes that the session's own agent writes.
func (in *invocation) askAgent() (*handoff.Document, error) {
	s := in.workspace.Session()
	if s.Path == "" {
		return nil, errNoSession
	}
	a, _ := agent.Named(s.Agent)
	if !a.CanFork() {
		return nil, fmt.Errorf("%s cannot fork a session without a trace; use the handoff skill in that session, or leave out --ask-agent", agents.Named(s.Agent).Title)
	}
	in.log.note("Asking %s for its notes. That costs one model call, over the whole session; Ctrl-C stops it.", a.Title)
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	ctx, cancel := context.WithTimeout(ctx, askLimit)
	defer cancel()
	stop := in.showWaiting()
	notes, err := a.AskForNotes(ctx, s.Ref)
	stop()
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("%s gave no answer in %.0f minutes, so nothing was written; try again, or use the handoff skill in the session", a.Title, askLimit.Minutes())
	case errors.Is(err, context.Canceled):
		return nil, errors.New("stopped, and nothing was written; without --ask-agent, `handoff new` waits for no model")
	case err != nil:
		return nil, err
	}
	return project.File{Name: "the agent's notes", Data: []byte(notes)}.Document()
}

// showWaiting counts the seconds on a terminal, until stop clears the line.
func (in *invocation) showWaiting() (stop func()) {
	if in.log.width == 0 {
		return func() {}
	}
	done := make(chan struct{})
	go func() {
		for seconds := 0; ; seconds++ {
			in.log.write(fmt.Sprintf("\rWaiting, %d s", seconds))
			select {
			case done <- struct{}{}:
				return
			case <-time.After(time.Second):
			}
		}
	}()
	return func() {
		<-done
		in.log.write("\r" + padded("", len("Waiting, 300 s^C")) + "\r")
	}
}
