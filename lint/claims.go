package lint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"handoff/internal/markdown"
)

// claim is a line of an instruction file, which may name a path or a script.
type claim struct {
	markdown.Span
	text   string
	line   int
	isCode bool     // in a code block
	around []string // the headings above it, and the lines of its sentence
}

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// removalWords tell that something is gone. "Legacy" and "deprecated" things are still there.
	removalWords = lazyRegexp(`(?i)\b(removed|deleted|renamed|moved|replaced|replaces|dropped|retired|superseded|merged into|migrated|` +
		`gone|former(ly)?|previously|no longer|any ?more|used to (be|live|have)|(not|n['’]t) exist|` +
		`entfernt|gelöscht|supprim|eliminad[oa]s?|removid[oa]s?)\b|supprimé|удал[её]н|[已被](删除|刪除|移除)|削除(済|され|しま)|廃止|(삭제|제거)[됨되]`)
	// disowningWords, right before a name, tell that it is not meant to be there.
	disowningWords = lazyRegexp(`(?i)\b(no|not|never|old|was|instead of|rather than|` +
		`(not|never|don['’]t) (use|(re-?)?(create|add|introduce)|commit))( an?| the)?[ *\x60]+$`)
)

// instructionFiles returns the files whose names a rule should look up in history.
// That takes too long for every commit, so it waits for one that changes the file.
func (s *subject) instructionFiles(rule string) []*source {
	if s.project.Repo == nil || s.project.Config.Rules[rule] == "off" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.files), func(f *source) bool {
		isUntouched := s.staged && !slices.Contains(s.changed, f.Name)
		return isUntouched || f.Name == s.Handoff.Name || !s.project.Holds(f.Path) || slices.Contains(f.disabled, rule)
	})
}

// claims returns the lines of a file, less its comments.
func claims(text *markdown.File) (found []claim) {
	const longest, most = 4000, 256 << 10 // bytes of a line and of a file; what is longer is data
	var headings []string                 // the open ones below the title, by level
	for _, b := range text.Blocks {
		switch b.Kind {
		case markdown.Comment:
			continue
		case markdown.Heading:
			open := make([]string, b.Level-1)
			if copy(open, headings); b.Level > 1 {
				open[b.Level-2] = text.Join(b.Lines)
			}
			headings = open
		}
		start, around := len(found), slices.Clip(headings)
		for i, span := range b.Lines {
			line := text.Slice(span)
			if len(line) <= longest && span.End <= most {
				found = append(found, claim{Span: span, text: line, line: text.Line(span.Start), isCode: b.Kind == markdown.Code})
				around = append(around, line)
			}
			// A sentence may wrap.
			if b.Kind == markdown.Code || i+1 == len(b.Lines) || strings.HasSuffix(line, ".") {
				for ; start < len(found); start++ {
					found[start].around = around
				}
				around = slices.Clip(headings)
			}
		}
	}
	return found
}

func recordsRemoval(line string) bool {
	var prose []string
	for piece, code := range markdown.Pieces(line) {
		if !code {
			prose = append(prose, strings.Fields(piece)...)
		}
	}
	prose = slices.DeleteFunc(prose, func(word string) bool { return strings.Contains(word, "/") })
	return removalWords().MatchString(strings.Join(prose, " "))
}

// disowns reports whether the file itself tells that the name at an offset of the line is not there.
// It is slow, so ask only about a name that is missing.
func (c claim) disowns(at int) bool {
	const reach = 40 // the longest of the phrases
	return disowningWords().MatchString(c.text[max(0, at-reach):at]) || slices.ContainsFunc(c.around, recordsRemoval)
}
