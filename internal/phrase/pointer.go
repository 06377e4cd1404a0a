package phrase

import (
	"strings"

	"handoff/internal/markdown"
)

const pointerLead = "Standing rails are in "

// Pointer returns the line with which a handoff refers to the rails in other files.
func Pointer(files []string) string {
	spans := make([]string, len(files))
	for i, file := range files {
		spans[i] = markdown.CodeSpan(file)
	}
	return pointerLead + strings.Join(spans, ", ") + "."
}

// IsPointer reports whether a line was made by [Pointer].
func IsPointer(text string) bool {
	return strings.HasPrefix(text, pointerLead+"`") && strings.HasSuffix(text, "`.")
}
