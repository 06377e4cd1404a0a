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

func unscopedPermission() rule {
	return rule{"unscoped-permission", Warning, func(p *pass) {
		for _, permission := range p.Permissions {
			if permission.Pattern == "" && permission.Until.IsZero() && !phrase.IsBounded(permission.Text) {
				p.report(place{file: permission.File, line: permission.Line}, "this permission has no scope and no end",
					"add [allow `COMMAND`] or [until DATE], or grant it with `handoff rails allow`")
			}
		}
	}}
}

func expiredPermission() rule {
	return rule{"expired-permission", Warning, func(p *pass) {
		for _, permission := range p.Permissions {
			if permission.Expired(p.now) {
				p.report(place{file: permission.File, line: permission.Line}, "this permission ended on "+permission.Until.In(p.now.Location()).Format("2006-01-02 at 15:04"),
					"remove it with `handoff rails drop "+permission.ID+"`")
			}
		}
	}}
}
