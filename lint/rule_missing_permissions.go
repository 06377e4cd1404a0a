package lint

import (
	"handoff/handoff"
)

func missingPermissions() rule { return missing("missing-permissions", Error, handoff.Permissions) }
