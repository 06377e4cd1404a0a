// Package gittest runs git for tests, apart from the machine's own settings.
package gittest

import (
	"os"
	"os/exec"
	"testing"
)

// Run runs git in dir with a scratch home, and ends the test if it fails.
func Run(t *testing.T, dir, home string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}
