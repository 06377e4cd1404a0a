package lint

import (
	"fmt"

	"handoff/handoff"
	"handoff/internal/phrase"
)

func unsourcedPermission() rule {
	const remedy = "delete it; the user grants one with `handoff rails allow`"
	return rule{"unsourced-permission", Error, func(p *pass) {
		for _, permission := range p.Permissions {
			at := place{file: permission.File, line: permission.Line}
			switch voice := permission.Voice; {
			case voice == handoff.Agent || voice == handoff.Summary:
				p.report(at, fmt.Sprintf("this permission comes from the %s, not from the user", voice), remedy)
			case !permission.Confirmed && phrase.CitesGoAhead(permission.Text):
				p.report(at, "this permission rests on a past go-ahead, which lasted one turn", remedy)
			}
		}
	}}
}
