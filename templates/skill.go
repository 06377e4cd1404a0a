package templates

import _ "embed" // for go:embed

// Skill has an agent pipe its notes into `handoff new`. That command starts a
// line, where an installation may put the program's path in its place.
//
//go:embed skill.md
var Skill string
