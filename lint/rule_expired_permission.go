package lint

func expiredPermission() rule {
	return rule{"expired-permission", Warning, func(p *pass) {
		for _, permission := range p.Permissions {
			if permission.Expired(p.now) {
				p.report(place{file: permission.File, line: permission.Line},
					"this permission ended on "+permission.Until.In(p.now.Location()).Format("2006-01-02 at 15:04"),
					"remove it with `handoff rails drop "+permission.ID+"`")
			}
		}
	}}
}
