package lint

import (
	"handoff/handoff"
)

func missingRails() rule { return missing("missing-rails", Error, handoff.Rails) }
