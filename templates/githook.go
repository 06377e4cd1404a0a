package templates

import _ "embed" // for go:embed

// PreCommit is the git hook. Its third line is the whole check and can stand in
// any shell script: it is safe under set -e, and ends in a comment so that a
// carriage return does no harm. Its fourth runs a hook that had to be moved aside.
//
//go:embed pre-commit.sh
var PreCommit string
