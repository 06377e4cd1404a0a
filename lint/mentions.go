package lint

import (
	"path"
	"strings"
	"unicode/utf8"

	"handoff/internal/markdown"
)

// mention is a word of an instruction file that may be a path.
type mention struct {
	markdown.Span
	text    string
	in      claim
	isLink  bool
	parents []string // in a directory tree, outermost first
}

func (m mention) isDisowned() bool { return m.in.disowns(m.Start - m.in.Start) }

// pathWord takes in wildcards and variables, so that a part of a pattern is not
// read as a name, and the brackets of folders such as (shop)/[id]/.
var pathWord = lazyRegexp(`(?:[\pL\pN_./@~$*{}<>+%\\-]|\([\w-]+\)/|\[[\w.-]+\][/.])+`)

// mentions returns the words that may be paths. History will tell which ones are.
func mentions(text *markdown.File) (found []mention) {
	var tree drawnTree
	for _, c := range claims(text) {
		for i, at := range pathWord().FindAllStringIndex(c.text, -1) {
			start, end := trimPath(c.text, at[0], at[1])
			m := mention{Span: markdown.Span{Start: c.Start + start, End: c.Start + end}, text: c.text[start:end], in: c}
			m.isLink = strings.HasSuffix(c.text[:start], "](")
			if i == 0 {
				m.parents = tree.place(text, c, m)
			}
			namesWebPage := strings.HasPrefix(strings.TrimLeft(c.text[end:], "`"), "](http")
			if (m.isLink || len(m.parents) > 0 || looksLikePath(m.text)) && m.text != "" && !namesWebPage {
				found = append(found, m)
			}
		}
	}
	return found
}

// trimPath drops emphasis and a full stop, and keeps of a pattern only the folder before its first wildcard.
func trimPath(line string, start, end int) (int, int) {
	word := strings.TrimRight(line[start:end], ".")
	if rest, bold := strings.CutPrefix(word, "**"); bold && !strings.HasPrefix(rest, "/") {
		word, start = rest, start+len("**")
	}
	word = strings.TrimRight(strings.TrimSuffix(word, "**"), ".")
	if wild := strings.IndexAny(word, "$*{}<>%\\~"); wild >= 0 {
		word = word[:strings.LastIndexByte(word[:wild], '/')+1]
	}
	return start, start + len(word)
}

func looksLikePath(word string) bool {
	if strings.HasPrefix(word, "/") {
		return path.Ext(word) != "" // otherwise a route or a slash command
	}
	// Dockerfile and its like have no extension.
	return strings.ContainsAny(word, "./") || strings.HasSuffix(word, "file") && word[0] < 'a'
}

// drawnTree is the open folders of a directory tree in a code block.
type drawnTree struct {
	names   []string
	columns []int
}

// place takes the first word of a line, and returns the folders that it stands in.
func (t *drawnTree) place(text *markdown.File, c claim, m mention) []string {
	lead := text.Text[text.LineSpan(c.line).Start:m.Start]
	if !c.isCode || strings.Trim(lead, " \t\u00a0│├└─┬|`") != "" {
		return nil
	}
	column, open := utf8.RuneCountInString(lead), len(t.names)
	for open > 0 && t.columns[open-1] >= column {
		open--
	}
	t.names, t.columns = t.names[:open:open], t.columns[:open]
	parents := t.names
	if strings.HasSuffix(m.text, "/") || strings.Contains(lead, "─") {
		t.names, t.columns = append(t.names, m.text), append(t.columns, column)
	}
	return parents
}
