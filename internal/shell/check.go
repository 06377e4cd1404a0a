// Package shell reads command lines as text and says what they would do. It runs nothing.
package shell

import "strings"

// Check finds the test, build, lint or type-check command in a command line.
func Check(line string) (check string, masked, ok bool) {
	for _, start := range []string{"go test", "go build", "go vet", "cargo test", "npm test", "make test", "pytest"} {
		if strings.HasPrefix(line, start) {
			if i := strings.IndexAny(line, "|;"); i >= 0 {
				line, masked = line[:i], true
			}
			return strings.TrimSpace(strings.ReplaceAll(line, "2>&1", "")), masked, true
		}
	}
	return "", false, false
}
