package heading

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// match is a phrase found at part[start:end].
type match struct {
	sense
	start, end int
}

// find returns the phrases in one part of a title, in order, less those that
// lie within a longer one.
func find(part string) []match {
	var matches []match
	reach := 0
	for i, r := range part {
		if r == ' ' || i > 0 && part[i-1] != ' ' && !unspaced(r) {
			continue
		}
		if m := vocabularyFor(r).longest(part, i); m.end > reach {
			matches = append(matches, m)
			reach = m.end
		}
	}
	return matches
}

// longest returns the longest phrase that starts at part[start], and of equally
// long ones the highest in rank.
func (v *vocabulary) longest(part string, start int) match {
	var best match
	for i := v.buckets[bucket(part[start:])]; i != 0; i = v.phrases[i].next {
		pattern, s := v.entry(v.phrases[i])
		end := matchEnd(pattern, part, start)
		if end > best.end || end > 0 && end == best.end && s.rank >= best.rank {
			best = match{s, start, end}
		}
	}
	return best
}

// matchEnd returns where a pattern that starts at part[at] ends, or 0 if it
// does not match there.
func matchEnd(pattern, part string, at int) int {
	for i := range len(pattern) {
		switch c := pattern[i]; {
		case c == '*':
			for at < len(part) && part[at] != ' ' {
				at++
			}
		case c == '^' && at == 0, c == '$' && at == len(part):
		case at < len(part) && part[at] == c:
			at++
		default:
			return 0
		}
	}
	if next, _ := utf8.DecodeRuneInString(part[at:]); at < len(part) && next != ' ' && !unspaced(next) {
		return 0
	}
	return at
}

// strongest returns the first match of the highest rank. Fillers never count.
func strongest(matches []match) match {
	var best match
	for _, m := range matches {
		if m.rank > best.rank || isCompound(best, m) {
			best = m
		}
	}
	return best
}

// isCompound reports whether a weak word only qualifies the weak word after it:
// a "commit policy" is a policy. Words of intent, as in "planned changes" or
// "never commit", belong to other kinds and keep their force.
func isCompound(first, second match) bool {
	return first.rank == weak && second.rank == weak && second.start == first.end+len(" ") &&
		(first.kind == state || first.kind == "commands" || first.kind == "files")
}

// covers reports whether every letter of a part lies within a match.
func covers(matches []match, part string) bool {
	rest := part
	for _, m := range slices.Backward(matches) {
		if m.end < len(rest) && strings.TrimSpace(rest[m.end:]) != "" {
			return false
		}
		rest = rest[:m.start]
	}
	return rest == ""
}
