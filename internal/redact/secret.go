// Package redact keeps credentials, home directories and terminal controls out
// of text that is stored or shown.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

// replacement means nothing in Markdown, in a URL or to a shell.
const replacement = "REDACTED"

// Secret is a credential at text[Start:End].
type Secret struct {
	Start, End int
	Kind       string // a noun phrase, such as "GitHub token"
}

// Find returns the credentials in text, in order and without overlap. A finding
// blocks a commit, so it passes over hashes, variables, placeholders and
// examples.
func Find(text string) []Secret {
	lower := lowerASCII(text)
	// The finders that can name a vendor come first, and so win a tie.
	return merge(slices.Concat(findPrivateKeys(text), findTokens(text),
		findURLPasswords(text, isSureURLPassword), findHeaders(text, lower), findAssignments(text, lower)))
}

// merge sorts findings and joins those that overlap.
func merge(found []Secret) []Secret {
	slices.SortStableFunc(found, func(a, b Secret) int { return cmp.Compare(a.Start, b.Start) })
	merged := found[:0]
	for _, secret := range found {
		if last := len(merged) - 1; last >= 0 && secret.Start < merged[last].End {
			merged[last].End = max(merged[last].End, secret.End)
		} else {
			merged = append(merged, secret)
		}
	}
	return merged
}

// Secrets replaces each credential in text with REDACTED. [Find] finds nothing
// in the result.
func Secrets(text string) string {
	// A replacement changes the context of its neighbours, so look again.
	for found := Find(text); len(found) > 0; found = Find(text) {
		var out strings.Builder
		end := 0
		for _, secret := range found {
			out.WriteString(text[end:secret.Start])
			out.WriteString(replacement)
			end = secret.End
		}
		text = out.String() + text[end:]
	}
	return text
}
