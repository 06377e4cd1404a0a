package templates

import _ "embed" // for go:embed

// OpenCodePlugin passes OpenCode's events to `handoff hook opencode`. An
// installation may put the program's path in its constant `program`.
//
//go:embed opencode.js
var OpenCodePlugin string
