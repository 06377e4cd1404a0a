package lint

import (
	"handoff/handoff"
)

func missingNext() rule { return missing("missing-next", Warning, handoff.Next) }
