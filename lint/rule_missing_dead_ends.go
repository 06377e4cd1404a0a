package lint

import (
	"handoff/handoff"
)

func missingDeadEnds() rule { return missing("missing-dead-ends", Error, handoff.DeadEnds) }
