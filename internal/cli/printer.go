package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"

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
	err      error // the first write that failed
}

func newPrinter(w io.Writer) *printer { return &printer{w: w, renderer: lipgloss.NewRenderer(w)} }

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
	p.write(fmt.Sprintf(format, args...) + "\n")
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

func padded(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-lipgloss.Width(text)))
}
