package lint_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"handoff/lint"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "shop")
	if err != nil {
		log.Fatal(err)
	}
	text := "State: half of the feed is read.\nTo do: parse the prices.\nRails: none.\nPermissions: none.\n"
	if err := os.WriteFile(filepath.Join(dir, "HANDOFF.md"), []byte(text), 0o644); err != nil {
		log.Fatal(err)
	}
	// Without an environment, the user's own instruction files are not read.
	findings, err := lint.Run(lint.Options{Dir: dir, Getenv: func(string) string { return "" }})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range findings {
		fmt.Printf("%s: %s: %s [%s]\n", f.File, f.Severity, f.Message, f.Rule)
	}
	if err := os.RemoveAll(dir); err != nil {
		log.Fatal(err)
	}
	// Output: HANDOFF.md: error: there is no section for dead ends [missing-dead-ends]
}
