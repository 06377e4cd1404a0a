package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// Deleting must tell an object, list or file that was empty before we filled it
// from one that we made. So the first gets a blank line before our item: unlike
// a record kept elsewhere, that travels with the file.

func (d *document) splice(start, end int, text string) []byte {
	return append([]byte{}, d.text[:start]+text+d.text[end:]...)
}

func (d *document) newline() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// indentAt returns the indentation of the line that holds an offset, and whether only that precedes it.
func (d *document) indentAt(offset int) (indent string, first bool) {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	rest := strings.TrimLeft(line, " \t")
	return line[:len(line)-len(rest)], rest == ""
}

// step returns one level of the file's indentation.
func (d *document) step() string {
	for _, item := range d.root.items() {
		if indent, first := d.indentAt(item.start); first && indent != "" {
			return indent
		}
	}
	return "  "
}

// layOut spreads JSON over lines in the file's style, all but the first of them indented.
func (d *document) layOut(value []byte, indent string) string {
	var out bytes.Buffer
	if err := json.Indent(&out, value, indent, d.step()); err != nil {
		panic(err) // value is our own
	}
	return strings.ReplaceAll(out.String(), "\n", d.newline())
}

// append returns the file with element at the end of the list that keys lead to, which it makes if need be.
func (d *document) append(keys []string, element []byte) []byte {
	parent := d.root
	for len(keys) > 0 && parent.member(keys[0]).exists() {
		parent, keys = parent.member(keys[0]), keys[1:]
	}
	value, label, newline := element, "", d.newline()
	if len(keys) > 0 {
		value = slices.Concat([]byte("["), value, []byte("]"))
		if parent.exists() {
			label, keys = string(marshal(keys[0]))+": ", keys[1:]
		}
		for _, key := range slices.Backward(keys) {
			value = slices.Concat([]byte("{"), marshal(key), []byte(":"), value, []byte("}"))
		}
	}
	if !parent.exists() {
		text := d.layOut(value, "") + newline
		if !d.missing {
			text = newline + newline + text
		}
		return d.splice(len(d.text), len(d.text), text)
	}

	outer, _ := d.indentAt(parent.start)
	indent, items := outer+d.step(), parent.items()
	if len(items) == 0 {
		end := parent.EndOffset - 1
		return d.splice(end, end, newline+newline+indent+label+d.layOut(value, indent)+newline+outer)
	}
	last := items[len(items)-1]
	if theirs, first := d.indentAt(last.start); first {
		indent = theirs
	}
	return d.splice(last.EndOffset, last.EndOffset, ","+newline+indent+label+d.layOut(value, indent))
}

// delete returns the file without the last node of a path from the root, and
// without what we had made to hold it. It returns nil if that is the file.
func (d *document) delete(path []node) []byte {
	item := path[len(path)-1]
	if len(path) == 1 {
		return d.deleteRoot()
	}
	parent := path[len(path)-2]
	items := parent.items()
	i := slices.IndexFunc(items, func(n node) bool { return n.start == item.start })
	switch {
	case i > 0:
		from := items[i-1].EndOffset
		return d.splice(from, item.EndOffset, d.commentsIn(from, item.start))
	case len(items) > 1:
		return d.splice(item.start, items[1].start, d.commentsIn(item.EndOffset, items[1].start))
	}
	from, to := parent.StartOffset+1, parent.EndOffset-1
	before, wasEmpty := cutBlankLine(d.text[from:item.start])
	if !wasEmpty {
		before = d.commentsIn(from, item.start)
	}
	after := d.commentsIn(item.EndOffset, to)
	if !wasEmpty && before+after == "" {
		return d.delete(path[:len(path)-1])
	}
	return d.splice(from, to, before+after)
}

func (d *document) deleteRoot() []byte {
	before, after := d.text[:d.root.start], d.text[d.root.EndOffset:]
	if !isBlank(strings.TrimPrefix(before, bom) + after) {
		return d.splice(d.root.start, d.root.EndOffset, "{}") // for the comments around it
	}
	if blank, wasEmpty := cutBlankLine(before); wasEmpty {
		return append([]byte{}, blank...)
	}
	return nil
}

// cutBlankLine returns what precedes the blank line and the indentation at the end of text.
func cutBlankLine(text string) (string, bool) {
	text = strings.TrimRight(text, " \t")
	if before, ok := strings.CutSuffix(text, "\r\n\r\n"); ok {
		return before, true
	}
	return strings.CutSuffix(text, "\n\n")
}

// commentsIn returns the text between two items without its comma, or "" if it holds no comment.
func (d *document) commentsIn(from, to int) string {
	var kept strings.Builder
	for rest := d.text[from:to]; rest != ""; {
		n := 1
		if strings.HasPrefix(rest, "//") {
			n = cmp.Or(strings.IndexByte(rest, '\n')+1, len(rest))
		} else if strings.HasPrefix(rest, "/*") {
			n = strings.Index(rest[2:], "*/") + len("/**/")
		}
		if rest[0] != ',' {
			kept.WriteString(rest[:n])
		}
		rest = rest[n:]
	}
	if isBlank(kept.String()) {
		return ""
	}
	return kept.String()
}
