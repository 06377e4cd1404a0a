// Command handoff keeps a coding task's state and the user's rules in plain
// Markdown, and brings them back to a coding agent that has forgotten them.
package main

import (
	"os"
	"runtime/debug"
	"time"

	"handoff/internal/cli"
)

var version string // set by the release build

func main() {
	// Most runs are over in milliseconds, and before a collection would have freed anything.
	debug.SetGCPercent(300)
	os.Exit(cli.Run(cli.Process{
		Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Getenv: os.Getenv, Now: time.Now(), Version: version,
	}))
}
