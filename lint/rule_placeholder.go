package lint

import (
	"slices"
	"strings"

	"handoff/internal/markdown"
)

func placeholder() rule {
	return rule{"placeholder", Warning, func(p *pass) {
		if !p.checksHandoff() {
			return
		}
		for _, s := range p.Doc.Sections() {
			for _, item := range s.Items {
				if item.Voice() == "" && !item.IsCode() && isPlaceholder(item.Markdown) {
					p.report(p.inHandoff(item.Line), "this is still a template's text", "fill it in, or remove it")
					break
				}
			}
		}
	}}
}

func isPlaceholder(text string) bool {
	prose := ""
	for piece, code := range markdown.Pieces(text[:min(len(text), 1000)]) {
		if code {
			piece = "code"
		}
		prose += strings.ToLower(piece)
	}
	if _, rest, ok := strings.Cut(prose, "{{"); ok && strings.Contains(rest, "}}") && !strings.Contains(prose, "${{") {
		return true
	}
	for _, mark := range []string{
		"lorem ipsum", "[todo]", "[tbd]", "<todo>", "[describe ", "<describe ", "[insert ",
		"<insert ", "fill this in", "[fill in", "<fill in", "todo: fill", "todo: describe",
	} {
		if strings.Contains(prose, mark) {
			return true
		}
	}
	// The whole value, after any label, is a slot.
	value := strings.Trim(prose, "*_ .")
	if label, after, ok := strings.Cut(value, ":"); ok && !strings.ContainsAny(label, "[<") {
		value = strings.Trim(after, "*_ .")
	}
	if slices.Contains([]string{"tbd", "todo", "xxx", "fixme", "yyyy-mm-dd", "placeholder", "to be filled in"}, value) {
		return true
	}
	if len(value) < 5 || strings.ContainsAny(value[1:len(value)-1], "[]<>@") || strings.Contains(value, "://") {
		return false
	}
	ends := value[:1] + value[len(value)-1:]
	isHTML := value[1] == '/' || strings.Contains(value, "=")
	return ends == "[]" || ends == "<>" && !isHTML
}
