package lint

import (
	"fmt"
	"unicode/utf8"
)

func tooLong() rule {
	return rule{"too-long", Warning, func(p *pass) {
		if p.checksHandoff() && p.excess() > 0 {
			p.report(p.inHandoff(0),
				fmt.Sprintf("the handoff has %d characters, and a brief holds %d", utf8.RuneCountInString(p.Doc.Text()), p.project.Config.Budget.Brief),
				"remove what no longer matters; `handoff lint --fix` archives the oldest dated decisions and dead ends")
		}
	}}
}

// excess returns by how many characters the handoff is too long.
func (s *subject) excess() int {
	return utf8.RuneCountInString(s.Doc.Text()) - 2*s.project.Config.Budget.Brief
}
