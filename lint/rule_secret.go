package lint

import (
	"unicode/utf8"

	"handoff/internal/redact"
)

func secret() rule {
	return rule{"secret", Error, func(p *pass) {
		for _, file := range p.files {
			for _, found := range redact.Find(file.text.Text) {
				line := file.text.Line(found.Start)
				column := utf8.RuneCountInString(file.text.Text[file.text.LineSpan(line).Start:found.Start]) + 1
				p.evidence = file.text.Text[found.Start:found.End]
				p.report(place{file.Name, line, column}, "this looks like a credential: "+found.Kind,
					"name the variable or vault entry instead; if it was ever shared, revoke it")
			}
		}
	}}
}
