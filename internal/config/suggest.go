package config

import "strings"

// Suggest returns the known word that word is most likely a slip for, or "" if
// none is close.
func Suggest(word string, known []string) string {
	typed := fold(word)
	best, bestDistance := "", max(1, min(3, len(typed)/3))+1
	for _, candidate := range known {
		d := distance(typed, fold(candidate))
		if d >= len(typed) { // no letter would be left
			continue
		}
		// Of two that are as near, the first letter decides.
		startsBetter := best != "" && fold(candidate)[0] == typed[0] && fold(best)[0] != typed[0]
		if d < bestDistance || d == bestDistance && startsBetter {
			best, bestDistance = candidate, d
		}
	}
	if best != "" || len(typed) < 3 {
		return best
	}
	for _, candidate := range known {
		if strings.HasPrefix(string(fold(candidate)), string(typed)) {
			return candidate
		}
	}
	return ""
}

func fold(word string) []rune {
	return []rune(strings.ReplaceAll(strings.ToLower(word), "_", "-"))
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbors that turn a into b.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
