package markdown

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// maxCodeSpan bounds the search for a closing run of backticks, which keeps scans linear.
const maxCodeSpan = 2000

// Fold puts text on one line, with single spaces.
func Fold(text string) string { return strings.Join(strings.Fields(text), " ") }

// CodeSpanEnd returns the end of the code span that opens at text[start], or
// the end of the run of backticks and false if nothing closes it.
func CodeSpanEnd(text string, start int) (end int, ok bool) {
	open := runEnd(text, start)
	window := text[:min(len(text), open+maxCodeSpan)]
	for at := open; at < len(window); {
		next := strings.IndexByte(window[at:], '`')
		if next < 0 {
			break
		}
		from := at + next
		if at = runEnd(text, from); at-from == open-start {
			return at, true
		}
	}
	return open, false
}

func runEnd(text string, start int) int {
	return len(text) - len(strings.TrimLeft(text[start:], "`"))
}

// Pieces yields the parts of a line of Markdown in order, each with whether it is a code span.
func Pieces(text string) iter.Seq2[string, bool] { return pieces(text, true) }

func pieces(text string, escapes bool) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		start := 0
		for i := 0; i < len(text); i++ {
			if escapes && text[i] == '\\' {
				i++
			} else if text[i] == '`' {
				end, ok := CodeSpanEnd(text, i)
				if ok {
					if !yield(text[start:i], false) || !yield(text[i:end], true) {
						return
					}
					start = end
				}
				i = end - 1
			}
		}
		yield(text[start:], false)
	}
}

// CodeSpan returns text, folded, as a code span.
func CodeSpan(text string) string {
	text, fence := Fold(text), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// CodeText returns what a code span holds.
func CodeText(span string) string { return strings.TrimSpace(strings.Trim(span, "`")) }

// Plain returns a line of Markdown without bold marks, escapes and link syntax.
func Plain(text string) string {
	if !strings.ContainsAny(text, `*\[`) {
		return text
	}
	return Unescape(mapProse(text, func(prose string) string {
		var out strings.Builder
		for i := 0; i < len(prose); i++ {
			if label, target, width := link(prose[i:]); width > 0 {
				out.WriteString(label)
				if target != label && strings.HasPrefix(target, "http") {
					out.WriteString(" (" + target + ")")
				}
				i += width - 1
			} else if strings.HasPrefix(prose[i:], "**") && !isGlobStar(prose, i) {
				i++
			} else {
				out.WriteByte(prose[i])
			}
		}
		return out.String()
	}))
}

func isGlobStar(text string, i int) bool {
	return strings.HasSuffix(text[:i], "/") || strings.HasPrefix(text[i:], "**/*")
}

// link reads the [label](target) that opens text; width is 0 if there is none.
func link(text string) (label, target string, width int) {
	if text[0] != '[' {
		return "", "", 0
	}
	const maxLink = 500 // bytes; keeps a line of many brackets linear
	label, rest, _ := strings.Cut(text[1:min(len(text), maxLink)], "]")
	target, _, closed := strings.Cut(rest, ")")
	if !closed || !strings.HasPrefix(target, "(") || strings.Contains(target, " ") {
		return "", "", 0
	}
	return label, target[1:], len(label) + len(target) + 3
}

func mapProse(text string, change func(string) string) string {
	var out strings.Builder
	for piece, code := range Pieces(text) {
		if !code {
			piece = change(piece)
		}
		out.WriteString(piece)
	}
	return out.String()
}

// Cells returns the cells of a table row. A pipe in a code span divides nothing.
func Cells(row string) []string {
	cells := []string{""}
	for piece, code := range Pieces(strings.Trim(row, "| \t")) {
		for i, part := range strings.Split(piece, "|") {
			last := &cells[len(cells)-1]
			switch {
			case i == 0:
				*last += part
			case code || strings.HasSuffix(*last, `\`):
				*last = strings.TrimSuffix(*last, `\`) + "|" + part
			default:
				cells = append(cells, part)
			}
		}
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// Clip shortens text to at most limit characters, at a word if it can, and marks the cut.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	end := 0
	for range max(limit-1, 0) {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	// Ending at a word may cost a third of the text, and no more.
	if space := strings.LastIndexByte(text[:end], ' '); space > end*2/3 {
		end = space
	}
	return strings.TrimRight(text[:end], " ,;:") + "…"
}

// BeforeStop returns where a sentence's words end: before its stop, and any emphasis around that.
func BeforeStop(sentence string) int { return len(strings.TrimRight(sentence, ".!?:;。！*_ \t\r\n")) }
