package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/term"

	"handoff/internal/display"
	"handoff/internal/redact"
)

// The 16 ANSI colours follow the user's theme, and need no answer from the terminal.
const (
	red    = lipgloss.Color("1")
	green  = lipgloss.Color("2")
	yellow = lipgloss.Color("3")
	cyan   = lipgloss.Color("6")
)

// printer writes to one stream. No control character of a file or transcript gets through it.
type printer struct {
	w        io.Writer
	renderer *lipgloss.Renderer
	width    int   // of the terminal; 0 if it is none
	err      error // the first write that failed
}

func newPrinter(w io.Writer) *printer {
	p := &printer{w: w, renderer: lipgloss.NewRenderer(w)}
	if file, ok := w.(*os.File); ok {
		p.width, _, _ = term.GetSize(file.Fd()) // it fails for a pipe
	}
	return p
}

// styled is text that a printer has cleaned and coloured already.
type styled string

func (p *printer) style(style lipgloss.Style, text string) styled {
	return styled(style.TabWidth(lipgloss.NoTabConversion).Inline(true).Render(redact.Printable(text)))
}

func (p *printer) colour(c lipgloss.Color, text string) styled {
	return p.style(p.renderer.NewStyle().Foreground(c), text)
}

func (p *printer) bold(text string) styled  { return p.style(p.renderer.NewStyle().Bold(true), text) }
func (p *printer) faint(text string) styled { return p.style(p.renderer.NewStyle().Faint(true), text) }

// line prints one line, with every plain string among args made safe.
func (p *printer) line(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = redact.Printable(text)
		}
	}
	p.text(fmt.Sprintf(format, args...) + "\n")
}

// text prints safe lines. A terminal gets them folded, since it would break them in the middle of a word.
func (p *printer) text(lines string) {
	if p.width == 0 {
		p.write(lines)
		return
	}
	for line := range strings.Lines(lines) {
		words := strings.TrimLeft(line, " ")
		indent := len(line) - len(words)
		p.write(fold(line[:indent], words, min(indent+2, p.width/2), p.width))
	}
}

// screenWidth is what charts and tables are laid out for.
const screenWidth = 79

// hanging prints plain text after a lead, and folds it to the screen under its own start.
func (p *printer) hanging(lead styled, text string) {
	words := strings.Join(strings.Fields(redact.Printable(text)), " ")
	p.write(fold(string(lead), words, lipgloss.Width(string(lead)), min(screenWidth, cmp.Or(p.width, screenWidth))) + "\n")
}

// wordsOf splits text at spaces, but keeps a short command in backticks together.
func wordsOf(text string) (words []string) {
	const longest = 50 // bytes
	for word := range strings.SplitSeq(text, " ") {
		if last := len(words) - 1; last >= 0 && strings.Count(words[last], "`")%2 == 1 && len(words[last])+len(word) < longest {
			words[last] += " " + word
		} else {
			words = append(words, word)
		}
	}
	return words
}

// fold breaks text only at spaces, so that flags and paths stay whole.
func fold(lead, text string, indent, width int) string {
	var folded strings.Builder
	folded.WriteString(lead)
	used := lipgloss.Width(lead)
	for i, word := range wordsOf(text) {
		size := lipgloss.Width(word)
		switch {
		case i == 0:
		case used+1+size > width && size > 0:
			folded.WriteString("\n" + strings.Repeat(" ", indent))
			used = indent
		default:
			folded.WriteByte(' ')
			used++
		}
		folded.WriteString(word)
		used += size
	}
	return folded.String()
}

func (p *printer) write(text string) {
	if _, err := io.WriteString(p.w, text); err != nil && p.err == nil {
		p.err = fmt.Errorf("cannot write the output: %w; check where it goes", err)
	}
}

func (p *printer) note(format string, args ...any) {
	p.line("%s", p.faint(fmt.Sprintf(format, args...)))
}

func (p *printer) warn(format string, args ...any) {
	p.line("handoff: %s %s", p.colour(yellow, "warning:"), fmt.Sprintf(format, args...))
}

func (p *printer) fail(err error) {
	p.line("handoff: %s %s", p.colour(red, "error:"), redact.Secrets(err.Error()))
}

func (p *printer) json(value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// JSON lets these through, and a terminal would obey them.
	var text strings.Builder
	for _, r := range encoded.String() {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&text, `\u%04x`, r)
		} else {
			text.WriteRune(r)
		}
	}
	p.write(text.String())
	return nil
}

// excerpt returns enough of a line to know it by.
func excerpt(text string) string { return display.Excerpt(text, excerptLength) }

const excerptLength = 200

func padded(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-lipgloss.Width(text)))
}
