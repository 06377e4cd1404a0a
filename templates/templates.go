// Package templates holds the texts that handoff writes and delivers.
package templates

import _ "embed" // for go:embed

// Handoff is the file that `handoff new` starts from.
//
//go:embed handoff.md
var Handoff string
