package lint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"handoff/internal/markdown"
)

// claim is a line of an instruction file that speaks of the project as it is.
type claim struct {
	markdown.Span
	text   string
	line   int
	isCode bool // in a code block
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
		return f.Name == s.Handoff.Name || !s.project.Holds(f.Path) || slices.Contains(f.disabled, rule) ||
			s.staged && !slices.Contains(s.changed, f.Name)
	})
}

// claims returns the lines of a file, less comments and what records a removal.
func claims(text *markdown.File) (found []claim) {
	const longest, most = 4000, 256 << 10 // bytes of a line and of a file; what is longer is data
	pastLevel := 0                        // of an open heading such as "Removed modules"
	for _, b := range text.Blocks {
		if b.Kind == markdown.Heading && (pastLevel == 0 || b.Level <= pastLevel) {
			if pastLevel = 0; b.Level > 1 && recordsRemoval(text.Join(b.Lines)) {
				pastLevel = b.Level
			}
		}
		if pastLevel > 0 || b.Kind == markdown.Comment {
			continue
		}
		start, isPast := len(found), false
		for i, span := range b.Lines {
			if line := text.Slice(span); len(line) <= longest && span.End <= most {
				found = append(found, claim{span, line, text.Line(span.Start), b.Kind == markdown.Code})
				isPast = isPast || recordsRemoval(line)
			}
			// A sentence may wrap.
			if b.Kind == markdown.Code || i+1 == len(b.Lines) || strings.HasSuffix(text.Slice(span), ".") {
				if isPast {
					found = found[:start]
				}
				start, isPast = len(found), false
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

// disowns reports whether the words before an offset of the line rule out what stands there.
func (c claim) disowns(at int) bool {
	const reach = 40 // the longest of the phrases
	return disowningWords().MatchString(c.text[max(0, at-reach):at])
}
