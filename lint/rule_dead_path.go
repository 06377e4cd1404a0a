package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/safefile"
)

func deadPath() rule {
	return rule{"dead-path", Warning, func(p *pass) {
		p.deadInHandoff()
		dead, err := p.deadPaths()
		if p.failed(err) {
			return
		}
		for i, d := range dead {
			// A link often names its target twice.
			if slices.ContainsFunc(dead[max(0, i-1):i], func(o gonePath) bool { return o.place == d.place && o.was == d.was }) {
				continue
			}
			message, remedy := d.was+" was once tracked, and is gone", "correct the path, or remove the line"
			if d.now != "" {
				message = d.was + " was renamed to " + d.now
			}
			if d.edit.Text != "" {
				remedy = "write " + d.edit.Text + ", or run `handoff lint --fix`"
			}
			p.report(d.place, message, remedy)
		}
	}}
}

func (p *pass) deadInHandoff() {
	git := p.project.Repo
	if !p.checksHandoff() || git == nil {
		return
	}
	paths, lines := p.absentPaths()
	if len(paths) == 0 {
		return
	}
	fresh, err := p.freshness()
	if p.failed(err) || fresh.Commit == "" {
		return
	}
	// Most path-like words never were paths, and a sparse checkout has files only in git.
	before, err := git.ExistAt(fresh.Commit, paths)
	if p.failed(err) {
		return
	}
	for _, name := range paths {
		if !before[name] {
			continue
		}
		if now, err := git.ExistAt("HEAD", []string{name}); p.failed(err) || now[name] && (!fresh.Committed || p.isTracked(name)) {
			continue
		}
		p.report(p.inHandoff(lines[name]), fmt.Sprintf("%s was there when this was written, and is gone", name), "correct the path, or remove the line")
	}
}

func (p *pass) isTracked(name string) bool {
	tracked, err := p.project.Repo.Tracked(name)
	return p.failed(err) || tracked
}

// absentPaths returns the words of the handoff that look like paths and are not on disk, with the first line of each.
func (p *pass) absentPaths() (paths []string, lines map[string]int) {
	const most = 2000
	lines = map[string]int{}
	text := p.source(p.Handoff.Name).text
	for _, s := range p.Doc.Sections() {
		for _, item := range s.Items {
			// Git's lines and dead ends tell of the past.
			if item.Voice() == handoff.Git || s.Kind == handoff.DeadEnds || item.Done {
				continue
			}
			for line := item.Line; line <= text.Line(item.End-1); line++ {
				for _, name := range pathWords(text.LineText(line)) {
					if _, seen := lines[name]; seen || len(lines) >= most {
						continue
					}
					lines[name] = line
					if !safefile.Exists(p.project.Path(name)) {
						paths = append(paths, name)
					}
				}
			}
		}
	}
	return paths, lines
}

func pathWords(line string) []string {
	if !strings.ContainsAny(line, "./") {
		return nil
	}
	var words []string
	for piece, code := range markdown.Pieces(line) {
		if code && strings.Contains(piece, " ") {
			words = append(words, markdown.CodeText(piece))
		}
		words = append(words, strings.FieldsFunc(markdown.Unescape(piece), func(r rune) bool {
			return unicode.IsSpace(r) || strings.ContainsRune("`\"'()[]<>*,;:|#，。：（）、", r)
		})...)
	}
	for i, word := range words {
		words[i] = strings.TrimPrefix(strings.TrimRight(word, ".!?"), "./")
	}
	return slices.DeleteFunc(words, func(word string) bool {
		const longest = 300 // bytes; more is data
		isOutside := path.IsAbs(word) || strings.HasPrefix(word, "~") || strings.HasPrefix(word, "..")
		isPlainWord := !strings.Contains(word, "/") && path.Ext(word) == ""
		return isOutside || isPlainWord || len(word) > longest
	})
}
