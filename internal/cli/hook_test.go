package cli

import (
	"io"
	"os"
	"strings"
	"testing"
)

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("boom") }

func runHookOn(t *testing.T, stdin io.Reader) (status int, stderr string) {
	t.Chdir(t.TempDir())
	home := map[string]string{"HOME": t.TempDir()}
	var out, log strings.Builder
	status = Run(Process{Args: []string{"hook", "claude"}, Stdin: stdin, Stdout: &out, Stderr: &log, Getenv: func(name string) string { return home[name] }})
	if out.Len() > 0 {
		t.Errorf("printed %q", out.String())
	}
	return status, log.String()
}

func TestHookOutlivesAPanic(t *testing.T) {
	if status, stderr := runHookOn(t, panicking{}); status != 0 || !strings.Contains(stderr, "crashed: boom") {
		t.Errorf("got %d, %q", status, stderr)
	}
}

func TestHookDoesNotWaitOnADevice(t *testing.T) {
	device, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = device.Close() }()
	if status, stderr := runHookOn(t, device); status != 1 || !strings.Contains(stderr, "an agent runs this command") {
		t.Errorf("got %d, %q", status, stderr)
	}
}
