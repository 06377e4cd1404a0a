package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// commentParser takes only comments as HTML blocks: people wrap their rules
// in tags such as <rules>, and the Markdown inside must still be read.
type commentParser struct{ parser.BlockParser }

func (p commentParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// newParser has no inline parsers and no link definitions: they are
// quadratic on hostile input, and they swallow tags.
func newParser() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(commentParser{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	))
}

func (f *File) parseBlocks(masked []byte) error {
	reader := &meteredReader{Reader: text.NewReader(masked)}
	root := newParser().Parse(reader)
	if reader.exhausted() {
		return errTooComplex
	}
	f.flatten(root, Block{})
	return nil
}

// flatten appends the leaves under parent, which inherit the depth and quoting of outer.
func (f *File) flatten(parent ast.Node, outer Block) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		b := outer
		switch n := node.(type) {
		case *ast.List:
			f.flatten(n, b)
		case *ast.ListItem:
			b.Depth++
			f.flatten(n, b)
		case *ast.Blockquote:
			b.Quote = true
			f.flatten(n, b)
		case *ast.Heading:
			f.addHeading(b, n)
		case *ast.FencedCodeBlock:
			f.addFence(b, n)
		case *ast.CodeBlock:
			f.add(b, Code, f.lines(n))
		case *ast.HTMLBlock:
			f.addComment(b, n)
		case *ast.Paragraph, *ast.TextBlock:
			kind := Paragraph
			if parent.Kind() == ast.KindListItem && node.PreviousSibling() == nil {
				kind = Item
			}
			f.addText(b, kind, f.lines(n))
		}
	}
}

func (f *File) lines(node ast.Node) []Span {
	spans := make([]Span, node.Lines().Len())
	for i := range spans {
		spans[i] = f.trim(node.Lines().At(i))
	}
	return spans
}

func (f *File) trim(s text.Segment) Span {
	raw := strings.TrimRight(f.Text[s.Start:s.Stop], " \t\r\n")
	end := s.Start + len(raw)
	return Span{end - len(strings.TrimLeft(raw, " \t")), end}
}

// add appends a block and returns it; a block without lines is skipped.
func (f *File) add(b Block, kind Kind, lines []Span) *Block {
	if len(lines) == 0 {
		return &b
	}
	b.Kind, b.Lines, b.Span = kind, lines, f.WholeLines(lines)
	f.Blocks = append(f.Blocks, b)
	return &f.Blocks[len(f.Blocks)-1]
}

func (f *File) takeNextLine(b *Block) { b.End = f.LineSpan(f.Line(b.End-1) + 1).End }

func (f *File) addHeading(b Block, n *ast.Heading) {
	b.Level = n.Level
	lines := f.lines(n)
	if len(lines) == 0 {
		return
	}
	start := f.LineAt(lines[0].Start).Start
	underlined := !strings.Contains(f.Text[start:lines[0].Start], "#")
	if underlined && n.Level == 2 && (len(lines) > 1 || isProse(unnumbered(f.Join(lines)))) {
		// Prose with a rule right under it was not meant as a heading.
		f.addText(b, Paragraph, lines)
		return
	}
	if added := f.add(b, Heading, lines); underlined {
		f.takeNextLine(added)
	}
}

func (f *File) addFence(b Block, n *ast.FencedCodeBlock) {
	b.Kind, b.Lines = Code, f.lines(n)
	first := f.Line(n.Pos())
	opening := f.LineText(first)
	opening = opening[max(0, strings.IndexAny(opening, "`~")):]
	if opening == "" {
		return
	}
	fence := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	b.Span = Span{f.LineSpan(first).Start, f.LineSpan(first + len(b.Lines)).End}
	if strings.HasPrefix(strings.TrimLeft(f.LineText(first+len(b.Lines)+1), " \t>"), fence) {
		f.takeNextLine(&b)
	} else if b.IsTopLevel() {
		f.Unclosed = fence
	}
	f.Blocks = append(f.Blocks, b)
}

func (f *File) addComment(b Block, n *ast.HTMLBlock) {
	lines := f.lines(n)
	if n.HasClosure() {
		lines = append(lines, f.trim(n.ClosureLine))
	}
	f.add(b, Comment, lines)
	if b.IsTopLevel() && !strings.Contains(f.Join(lines), "-->") {
		f.Unclosed = "-->"
	}
}

// addText splits a paragraph at its tables and at lines that are only an HTML tag.
func (f *File) addText(b Block, kind Kind, lines []Span) {
	start := 0
	for i := 0; i < len(lines); i++ {
		table := i+1 < len(lines) && isDelimiterRow(f.Slice(lines[i+1]))
		if !table && !isLoneTag(f.Slice(lines[i])) {
			continue
		}
		f.add(b, kind, lines[start:i])
		if table {
			f.takeNextLine(f.add(b, Header, lines[i:i+1]))
			for i++; i+1 < len(lines) && strings.Contains(f.Slice(lines[i+1]), "|"); i++ {
				f.add(b, Row, lines[i+1:i+2])
			}
		}
		kind, start = Paragraph, i+1
	}
	f.add(b, kind, lines[start:])
}

func isDelimiterRow(line string) bool {
	return strings.Trim(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

// isLoneTag is true of </any> and <name>, but not of a placeholder such as <describe the goal>.
func isLoneTag(line string) bool {
	name, opens := strings.CutPrefix(line, "<")
	name, closes := strings.CutSuffix(name, ">")
	isPhrase := strings.Contains(name, " ") && !strings.Contains(name, "=")
	return opens && closes && !isPhrase && !strings.ContainsAny(name, "<>:@")
}
