// Package templates holds the texts that handoff writes and delivers.
package templates

import _ "embed" // for go:embed

//go:embed handoff.md
var handoff string

// Handoff returns the file that `handoff new` starts from.
func Handoff() string { return handoff }

//go:embed pre-commit.sh
var preCommit string

// PreCommit returns the git hook. Its third line is the whole check and can stand in
// any shell script: it is safe under set -e, and ends in a comment so that a
// carriage return does no harm. Its fourth runs a hook that had to be moved aside.
func PreCommit() string { return preCommit }

//go:embed opencode.js
var openCodePlugin string

// OpenCodePlugin returns the plugin that passes OpenCode's events to `handoff hook opencode`.
// An installation may put the program's path in its constant `program`.
func OpenCodePlugin() string { return openCodePlugin }

//go:embed skill.md
var skill string

// Skill returns the skill that has an agent pipe its notes into `handoff new`. That command
// starts a line, where an installation may put the program's path in its place.
func Skill() string { return skill }

//go:embed rails_skill.md
var railsSkill string

// RailsSkill returns the skill that has an agent write guards. Its commands start lines, as in [Skill].
func RailsSkill() string { return railsSkill }
