package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestWritesWhatTheReleasePacks(t *testing.T) {
	dir := t.TempDir()
	if err := write(dir); err != nil {
		t.Fatal(err)
	}
	release, err := os.ReadFile("../../.goreleaser.yaml")
	if err != nil {
		t.Fatal(err)
	}
	packed := regexp.MustCompile(`src: bin/share/([^\s,]+)`).FindAllSubmatch(release, -1)
	if len(packed) == 0 {
		t.Error("the release packs nothing from bin/share")
	}
	for _, match := range packed {
		if found, _ := filepath.Glob(filepath.Join(dir, string(match[1]))); len(found) == 0 {
			t.Errorf("the release packs %s, which is not written", match[1])
		}
	}
	page, err := os.ReadFile(filepath.Join(dir, "man", "handoff.1"))
	if err != nil {
		t.Fatal(err)
	}
	for _, once := range []string{".SS handoff rails allow PATTERN\n", `\fB\-\-staged\fR`, `\fB\-\-file HANDOFF\fR`} {
		if n := strings.Count(string(page), once); n != 1 {
			t.Errorf("the page has %q %d times, want once", once, n)
		}
	}
}

func TestRoffKeepsTextFromBecomingARequest(t *testing.T) {
	got, want := roff(".env and `--fix`\n.claude\\x"), `\&.env and \fB\-\-fix\fR`+"\n"+`\&.claude\ex`
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
