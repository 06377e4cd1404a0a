package lint

import (
	"handoff/internal/phrase"
)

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
