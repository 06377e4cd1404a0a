package project

import (
	"regexp"
	"strings"
	"sync"

	"handoff/handoff"
)

// Field is a labelled value in a handoff, such as "Branch: main".
type Field struct {
	Value string
	Line  int
}

const (
	branchLabels = "branch|分支|ブランチ|브랜치|rama|branche|ветка"
	commitLabels = "commit|head|提交|コミット|커밋|коммит"
)

// fieldPattern captures a label, its value, and the start of a word that follows the value.
var fieldPattern = sync.OnceValue(func() *regexp.Regexp {
	const qualifier = `(?:(?:current|git|working|active|last|latest|head|at|as of)\s+)*`
	return regexp.MustCompile(`(?i)(?:^|[|·,;]\s*)(?:[-*+>]\s+)?[*_]*` + qualifier +
		`(` + branchLabels + `|` + commitLabels + `)(?:\s+(?:hash|sha))?[*_]*\s*[:：|][*_]*\s*(` +
		"`[^`]+`" + `|[^\s|,;]+)(\s+[\p{L}\p{N}])?`)
})

// StatedFields returns the first branch and the first commit that a person labelled as the current ones.
func StatedFields(doc *handoff.Document) (branch, commit Field) {
	if _, line := doc.Stamp(); line > 0 {
		return branch, commit // the stamp is newer than any prose
	}
	const (
		topLines  = 200 // further down, fields tell of other work
		lineStart = 400 // bytes; the rest of a line is prose
	)
	fenced, number := false, 0
	for line := range strings.Lines(doc.Text()) {
		line = strings.TrimSpace(line[:min(len(line), lineStart)])
		if number++; number > topLines {
			break
		}
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
		}
		if fenced || !mayHoldField(line) {
			continue
		}
		for _, m := range fieldPattern().FindAllStringSubmatch(line, -1) {
			label, written, wordFollows := m[1], m[2], m[3] != ""
			field := Field{strings.Trim(written, "`*_.\"'"), number}
			if strings.Contains(commitLabels, strings.ToLower(label)) {
				if commit.Line == 0 && isHash(field.Value) {
					commit = field
				}
				continue
			}
			before, _, _ := strings.Cut(line, written)
			isTableCell := strings.Contains(before, "| "+label+" | ")
			isName := strings.HasPrefix(written, "`") || !wordFollows && !isTableCell
			if branch.Line == 0 && isName && !strings.ContainsAny(field.Value, " <>{}[]*()") {
				branch = field
			}
		}
	}
	return branch, commit
}

func isHash(text string) bool {
	const shortest = 7 // as git abbreviates
	return len(text) >= shortest && strings.Trim(text, "0123456789abcdef") == ""
}

// mayHoldField spares most files the cost of compiling the pattern.
func mayHoldField(line string) bool {
	if !strings.ContainsAny(line, ":：|") {
		return false
	}
	line = strings.ToLower(line)
	for label := range strings.SplitSeq(branchLabels+"|"+commitLabels, "|") {
		if strings.Contains(line, label) {
			return true
		}
	}
	return false
}
