package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestCommandsAtTheSameTimeLoseNothing(t *testing.T) {
	const rounds = 8
	dir, home := t.TempDir(), t.TempDir()
	run := func(args ...string) []byte {
		command := exec.CommandContext(t.Context(), "handoff", args...) // TestMain has put it on the PATH
		command.Dir, command.Env = dir, []string{"HOME=" + home, "USERPROFILE=" + home}
		var messages strings.Builder
		command.Stderr = &messages
		out, err := command.Output()
		if err != nil {
			t.Errorf("%q: %v: %s", args, err, &messages)
		}
		return out
	}
	var writers sync.WaitGroup
	for i := range rounds {
		// These globs all ask for a rule file of the same name.
		glob := fmt.Sprintf("a/b/c/d/%d/**", i)
		for _, args := range [][]string{
			{"new", "--no-session"}, {"add", "fact", fmt.Sprintf("Depot %d is open.", i)},
			{"rails", "allow", fmt.Sprint("pack", i)}, {"rails", "add", fmt.Sprintf("Never close depot %d.", i)},
			{"rails", "add", glob, "--paths", glob},
		} {
			writers.Go(func() { run(args...) })
		}
	}
	writers.Wait()

	var list struct {
		Rails []struct {
			Text  string
			Paths []string
		}
		Permissions []struct{ Confirmed bool }
	}
	if err := json.Unmarshal(run("rails", "--format", "json"), &list); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(dir, "HANDOFF.md"))
	if facts := strings.Count(string(text), " is open."); err != nil || facts != rounds || len(list.Rails) != 2*rounds || len(list.Permissions) != rounds {
		t.Errorf("%d rounds left %d facts, %d rails and %d permissions: %v", rounds, facts, len(list.Rails), len(list.Permissions), err)
	}
	for _, rail := range list.Rails {
		if len(rail.Paths) > 0 && rail.Paths[0] != rail.Text {
			t.Errorf("the rail for %s applies to %s", rail.Text, rail.Paths)
		}
	}
	for _, permission := range list.Permissions {
		if !permission.Confirmed {
			t.Error("a permission has lost its receipt")
		}
	}
}
