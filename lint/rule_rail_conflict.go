package lint

import (
	"fmt"
	"slices"
	"strings"

	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/rails"
)

func railConflict() rule {
	return rule{"rail-conflict", Warning, func(p *pass) {
		if !slices.ContainsFunc(p.Rails, func(r rails.Rail) bool { return len(r.Guards) > 0 }) {
			return
		}
		for _, file := range p.files {
			for _, b := range file.text.Blocks {
				if b.Kind != markdown.Paragraph && b.Kind != markdown.Item {
					continue
				}
				text := file.text.Join(b.Lines)
				for _, s := range phrase.Sentences(text) {
					p.checkDuty(markdown.Plain(text[s.Start:s.End]), place{file: file.Name, line: file.text.Line(markdown.Offset(b.Lines, s.Start))})
				}
			}
		}
	}}
}

// checkDuty reports a sentence that requires what a guard stops.
func (p *pass) checkDuty(sentence string, at place) {
	for _, deed := range phrase.Duties(sentence) {
		call := rails.Call{Root: p.project.Root, Dir: p.project.Root, Branch: func(string) string { return deed.Branch }}
		switch name := strings.NewReplacer("**/", "", "*", "x").Replace(deed.Pattern); rails.Action(deed.On) {
		case rails.OnEdit:
			call.Edits = []string{name}
		case rails.OnRead:
			call.Reads = []string{name}
		default:
			call.Command = strings.ReplaceAll(deed.Pattern, " * ", " origin ")
		}
		for _, stop := range (rails.Set{Rails: p.Rails}).Check(call, p.now) {
			// A rail for some paths may be an exception, and a line does not contradict itself.
			if ban := stop.Rail; len(ban.Paths) == 0 && (ban.File != at.file || ban.Line != at.line || !strings.Contains(ban.Text, sentence)) {
				p.report(at, fmt.Sprintf("this requires `%s`, which %s:%d forbids: %s", stop.Subject, ban.File, ban.Line, markdown.Clip(ban.Text, 120)),
					"remove one of the two, or say when each applies")
				return
			}
		}
	}
}
