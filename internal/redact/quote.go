package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"handoff/internal/markdown"
)

// Quote replaces whatever is likely to be a credential with REDACTED, and keeps
// the line breaks. It is for quoted conversation, where a lost word costs less
// than a leak. [Find] finds nothing in the result, even once that is folded or
// escaped, and quoting it again changes nothing.
func Quote(text string) string {
	// A replacement changes the context of its neighbours, so look again.
	for {
		var out strings.Builder
		end := 0
		for _, secret := range findLikely(text) {
			out.WriteString(text[end:secret.Start])
			out.WriteString(replacement)
			for _, r := range text[secret.Start:secret.End] {
				if r == '\n' || r == '\r' {
					out.WriteRune(r)
				}
			}
			end = secret.End
		}
		quoted := out.String() + text[end:]
		if quoted == text {
			return text
		}
		text = quoted
	}
}

func findLikely(text string) []Secret {
	lower := lowerASCII(text)
	found := slices.Concat(
		Find(text), findRewritten(text, markdown.Fold(text)), findRewritten(text, markdown.Escape(text)),
		findURLPasswords(text, isLikelyURLPassword), findLabelled(text, lower),
		findArguments(text), findCookies(text, lower), findUnlabelled(text))
	found = merge(slices.DeleteFunc(found, func(s Secret) bool { return s.Start >= s.End }))
	// A finder's reach may end within a word. Taking the rest leaves no tail of
	// a secret, and never cuts a replacement in two, so Quote comes to an end.
	for i := range found {
		if isAlnum(text[found[i].End-1]) {
			found[i].End = skip(text, found[i].End, isAlnum)
		}
	}
	return merge(found)
}

func isLikelyURLPassword(_, password, _ string) bool {
	return password != "" && !isStandIn(password)
}

// findRewritten runs [Find] on a copy of text that differs only in white space
// and added backslashes, and returns the findings as places in text.
func findRewritten(text, rewritten string) []Secret {
	if rewritten == text {
		return nil
	}
	i, j := 0, 0
	// advance moves both offsets on until j is at target.
	advance := func(target int) {
		for ; j < target; j++ {
			if rewritten[j] == ' ' {
				continue
			}
			if utf8.RuneStart(rewritten[j]) {
				i = len(text) - len(strings.TrimLeftFunc(text[i:], unicode.IsSpace))
			}
			if i < len(text) && text[i] == rewritten[j] {
				i++
			}
		}
	}
	found := Find(rewritten)
	for n, secret := range found {
		advance(secret.Start)
		found[n].Start = len(text) - len(strings.TrimLeftFunc(text[i:], unicode.IsSpace))
		advance(secret.End)
		found[n].End = i
	}
	return found
}
