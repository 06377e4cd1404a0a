package lint

import (
	"strings"
	"unicode/utf8"
)

func notUTF8() rule {
	return rule{"not-utf8", Warning, func(p *pass) {
		for _, file := range p.files {
			number := 0
			for line := range strings.Lines(file.text.Text) {
				if number++; !utf8.ValidString(line) {
					p.report(place{file: file.Name, line: number}, "this file is not UTF-8, so rails in it may be missed", "save it as UTF-8")
					break
				}
			}
		}
	}}
}
