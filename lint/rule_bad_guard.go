package lint

import "strings"

func badGuard() rule {
	return rule{"bad-guard", Error, func(p *pass) {
		for _, fault := range p.Faults {
			cause, remedy := fault.Message, "correct the tag"
			if at := strings.LastIndex(cause, "; "); at >= 0 {
				cause, remedy = cause[:at], cause[at+len("; "):]
			}
			p.report(place{file: fault.File, line: fault.Line}, cause, remedy)
		}
	}}
}
