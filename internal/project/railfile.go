package project

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"handoff/handoff"
	"handoff/internal/agents"
	"handoff/internal/heading"
	"handoff/internal/markdown"
	"handoff/internal/safefile"
	"handoff/internal/shell"
	"handoff/rails"
)

const railsHeading = "## Rails"

// RailFile returns the instruction file that standing rails go to. One that is
// there comes first: a new CLAUDE.md would hide an AGENTS.md from an agent, and the reverse.
// That is the file of the nearest folder above dir that has one.
func (p *Project) RailFile(c Contents, dir string) (string, error) {
	var best File
	for _, f := range c.Instructions {
		if f.Private || !shell.Within(p.Name(dir), f.Folder) {
			continue
		}
		stem := strings.ToUpper(strings.TrimSuffix(filepath.Base(f.Path), filepath.Ext(f.Path)))
		isMain := stem == "CLAUDE" || stem == "AGENTS" || stem == "GEMINI"
		isNearer := best.Path == "" || len(f.Folder) > len(best.Folder)
		switch {
		case isNearer && len(f.Readers) > 0 && (isMain || p.isLinkedAsMain(f)):
			best = f
		case isMain && best.imports(f) && f.Folder == best.Folder: // it reaches the readers of both
			best = f
		}
	}
	if best.Path != "" {
		return p.Writable(best.Path)
	}
	name := agents.Claude.Instructions
	switch {
	case p.Uses(agents.Claude):
	case p.Uses(agents.Codex) || p.Uses(agents.OpenCode) || p.Env.Getenv("CODEX_THREAD_ID")+p.Env.Getenv("OPENCODE") != "":
		name = agents.Codex.Instructions
	case p.Uses(agents.Gemini) || p.Env.Getenv("GEMINI_CLI") != "":
		name = agents.Gemini.Instructions
	}
	return p.Writable(filepath.Join(p.Root, name))
}

// Uses reports whether the project has an agent's folder, or its marker.
func (p *Project) Uses(a agents.Agent) bool {
	if a.Marker != "" {
		return safefile.Exists(filepath.Join(p.Root, a.Marker))
	}
	return safefile.IsDir(filepath.Join(p.Root, a.Folder))
}

func (p *Project) isLinkedAsMain(f File) bool {
	return safefile.RealPath(filepath.Join(p.Root, "CLAUDE.md")) == f.Path || safefile.RealPath(filepath.Join(p.Root, "AGENTS.md")) == f.Path
}

func (f File) imports(other File) bool {
	return slices.ContainsFunc(f.Imports, func(i Import) bool { return filepath.Join(filepath.Dir(f.Path), i.Target) == other.Path })
}

// ScopedRailFile returns the rule file for some globs, and the text that it starts with if it is new.
func (p *Project) ScopedRailFile(c Contents, globs []string) (path, start string, err error) {
	const wordsInName = 4
	for _, rail := range c.Standing.Rails {
		if slices.Equal(rail.Paths, globs) && !c.File(rail.File).Private {
			path, err = p.Writable(c.File(rail.File).Path)
			return path, "", err
		}
	}
	start = "---\npaths:\n"
	for _, glob := range globs {
		start += "  - " + strconv.Quote(glob) + "\n"
	}
	words := strings.FieldsFunc(strings.ToLower(globs[0]), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	stem := filepath.Join(p.Root, ".claude", "rules", cmp.Or(strings.Join(words[:min(len(words), wordsInName)], "-"), "all"))
	path = stem + ".md"
	for n := 2; safefile.Exists(path); n++ {
		path = fmt.Sprintf("%s-%d.md", stem, n)
	}
	path, err = p.Writable(path)
	return path, start + "---\n", err
}

// WithRail returns an instruction file with an item at the end of its Rails section, which is made if it is missing.
func WithRail(data []byte, item handoff.Item) ([]byte, error) {
	file, err := markdown.Parse(data)
	if err != nil {
		return nil, err
	}
	at, text := len(file.Text), "\n"+railsHeading+"\n\n- "+item.String()+"\n"
	if blocks := railsSection(file); len(blocks) > 0 {
		at, text = file.PastConflict(blocks[len(blocks)-1].End), "- "+item.String()+"\n"
		if file.BlankAfter(at) {
			text = "\n" + text
		}
		for _, b := range blocks[1:] {
			bullet := file.Text[b.Start:min(b.Start+2, b.End)]
			if b.Kind == markdown.Item && b.Depth == 1 && (bullet == "* " || bullet == "+ " || bullet == "- ") {
				text = bullet + item.String() + "\n"
			} else if b.Depth == 0 {
				text = "\n- " + item.String() + "\n"
			}
		}
	}
	if at == len(file.Text) && file.Unclosed != "" {
		text = file.Unclosed + "\n" + text
	}
	switch {
	case at == 0:
		text = text[1:]
	case !endsLine(file.Text[:at]): // a file without a last line ending stays so
		text = "\n" + strings.TrimSuffix(text, "\n")
	}
	if file, err = file.Apply(markdown.Insert(at, text)); err != nil {
		return nil, err
	}
	return file.Encoding.Encode(file.Text), nil
}

// railsSection returns the heading of the first Rails section and the blocks up to the next heading.
func railsSection(file *markdown.File) []markdown.Block {
	start := slices.IndexFunc(file.Blocks, func(b markdown.Block) bool {
		return b.Kind == markdown.Heading && handoff.Kind(heading.Label(markdown.Plain(file.Join(b.Lines)))) == handoff.Rails
	})
	if start < 0 {
		return nil
	}
	blocks := file.Blocks[start:]
	if n := slices.IndexFunc(blocks[1:], func(b markdown.Block) bool { return b.Kind == markdown.Heading }); n >= 0 {
		return blocks[:n+1]
	}
	return blocks
}

// WithoutRails returns an instruction file without the rails or permissions at
// some places. It undoes [WithRail], so a section that is left empty goes too.
func WithoutRails(data []byte, places ...rails.Place) ([]byte, error) {
	text, encoding, err := markdown.Decode(data)
	if err != nil {
		return nil, err
	}
	// From the end, so that the earlier places stay where they are.
	places = slices.SortedFunc(slices.Values(places), func(a, b rails.Place) int { return b.Start - a.Start })
	eol, limit := markdown.LineEnd(text), len(text)
	for _, at := range places {
		if at.Start < limit {
			text, limit = without(text, markdown.Span{Start: at.Start, End: min(at.End, len(text))}, eol)
		}
	}
	return append([]byte{}, encoding.Encode(text)...), nil
}

// without cuts a span from text, with the space around it that it no longer needs, and returns where the cut starts.
func without(text string, cut markdown.Span, eol string) (string, int) {
	before, after := text[:cut.Start], text[cut.End:]
	startsMidLine, endsMidLine := before != "" && !endsLine(before), after != "" && !endsLine(text[:cut.End])
	if startsMidLine || endsMidLine { // one sentence among others
		rest := strings.TrimLeft(after, " ")
		if rest == after {
			before = strings.TrimRight(before, " ")
		}
		return before + rest, len(before)
	}
	rest, followsHeading := strings.CutSuffix(before, railsHeading+eol+eol)
	if followsHeading && after == "" && (rest == "" || endsLine(rest)) {
		before = rest
	}
	if strings.HasSuffix(before, eol+eol) && (after == "" || strings.HasPrefix(after, eol)) {
		before = strings.TrimSuffix(before, eol)
	}
	if after == "" && !endsLine(text) {
		before = strings.TrimSuffix(before, eol)
	}
	return before + after, len(before)
}

func endsLine(text string) bool {
	return strings.HasSuffix(text, "\n") || strings.HasSuffix(text, "\r")
}
