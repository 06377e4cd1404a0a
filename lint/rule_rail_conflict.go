package lint

import (
	"fmt"
	"slices"
	"strings"

	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/rails"
)

// maxPairs bounds how many duties are held against how many rails: under a second's work.
const maxPairs = 500_000

func railConflict() rule {
	return rule{"rail-conflict", Warning, func(p *pass) {
		// A rail for some paths may be an exception.
		bans := slices.DeleteFunc(slices.Clone(p.Rails), func(r rails.Rail) bool { return len(r.Guards) == 0 || len(r.Paths) > 0 })
		if len(bans) == 0 {
			return
		}
		pairs := 0
		for sentence, at := range p.sentences {
			duties := phrase.Duties(sentence)
			if pairs += len(duties) * len(bans); pairs > maxPairs {
				p.report(at, fmt.Sprintf("from here on, no line was compared with the %d guarded rails, as there are too many", len(bans)),
					"keep fewer rails, or turn this rule off")
				return
			}
			p.checkDuties(duties, bans, sentence, at)
		}
	}}
}

// sentences yields those of all paragraphs and items.
func (p *pass) sentences(yield func(string, place) bool) {
	for _, file := range p.files {
		for _, b := range file.text.Blocks {
			if b.Kind != markdown.Paragraph && b.Kind != markdown.Item {
				continue
			}
			text, offset := file.text.Join(b.Lines), markdown.Offsets(b.Lines)
			for _, s := range phrase.Sentences(text) {
				if !yield(markdown.Plain(text[s.Start:s.End]), place{file: file.Name, line: file.text.Line(offset(s.Start))}) {
					return
				}
			}
		}
	}
}

// checkDuties reports a sentence that requires what a guard stops.
func (p *pass) checkDuties(duties []phrase.Deed, bans []rails.Rail, sentence string, at place) {
	for _, deed := range duties {
		call := rails.Call{Root: p.project.Root, Dir: p.project.Path(p.File(at.file).Folder), Branch: func(string) string { return deed.Branch }}
		switch name := strings.NewReplacer("**/", "", "*", "x").Replace(deed.Pattern); rails.Action(deed.On) {
		case rails.OnEdit:
			call.Edits = []string{name}
		case rails.OnRead:
			call.Reads = []string{name}
		default:
			call.Command = strings.ReplaceAll(deed.Pattern, " * ", " origin ")
		}
		for _, stop := range (rails.Set{Rails: bans}).Check(call, p.now) {
			// A line does not contradict itself.
			if ban := stop.Rail; ban.File != at.file || ban.Line != at.line || !strings.Contains(ban.Text, sentence) {
				p.report(at, fmt.Sprintf("this requires `%s`, which %s:%d forbids: %s", stop.Subject, ban.File, ban.Line, markdown.Clip(ban.Text, 120)),
					"remove one of the two, or say when each applies")
				return
			}
		}
	}
}
