package lint

import "fmt"

func brokenImport() rule {
	return rule{"broken-import", Warning, func(p *pass) {
		for _, file := range p.files {
			for _, imp := range file.Imports {
				if imp.Missing {
					p.report(place{file: file.Name, line: imp.Line}, fmt.Sprintf("@%s does not exist, and agents skip it in silence", imp.Target),
						"correct the path, which starts from this file's folder, or put it in backticks")
				}
			}
		}
	}}
}
