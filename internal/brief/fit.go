package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Budget is how long a text may be.
type Budget struct {
	Chars int
	// History is the further room for the record of what was typed, after a compaction; 0 leaves it out.
	History int
	// Cap is an agent's hard limit, in the units of Measure; 0 if there is none.
	Cap     int
	Measure func(string) int

	stretched bool // for rails and facts, so nothing else has a claim on it
}

// excess returns by how many characters a text is too long.
func (b Budget) excess(text string) int {
	over := size(text) - b.Chars
	if b.Cap > 0 && b.Measure(text) > b.Cap {
		over = max(over, size(text)-size(text)*b.Cap/b.Measure(text), 1)
	}
	return over
}

// part is one section of a brief.
type part struct {
	title       string
	intro       string   // a line under the title
	name        string   // in the note on what is left out, if not the title
	lines       []string // most wanted first
	order       []int    // if set, the rank of each line in print
	first       bool     // takes its room before the others get theirs
	extraShares int      // of the room that is shared out
	where       string   // where to read what is left out

	taken []bool
}

// fit returns head and as many whole lines of the parts as the budget holds, and says what it left out.
func fit(head string, parts []*part, budget Budget) string {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return len(p.lines) == 0 })
	// The closing note's length depends on what is cut, so shrink until all of it fits.
	for room := budget.Chars; ; {
		choose(parts, room-size(head), budget.stretched)
		text := render(head, parts)
		over := budget.excess(text)
		switch {
		case over <= 0:
			return text
		case room <= 0:
			return shortest(head, size(text)-over)
		}
		room = min(room, size(text)) - over
	}
}

// shortest is for a budget that does not hold the note on what is left out.
func shortest(head string, room int) string {
	const note = "The rest is left out: run `handoff load`.\n"
	for _, text := range []string{head + note, note} {
		if size(text) <= room {
			return text
		}
	}
	return string([]rune(head)[:min(size(head), max(room, 0))])
}

func size(text string) int { return utf8.RuneCountInString(text) }

func (p *part) heading() string { return "\n## " + strings.TrimSpace(p.title+"\n"+p.intro) + "\n" }

// take adds lines for up to room characters, and returns how many it used.
func (p *part) take(room int) (used int) {
	opening := size(p.heading())
	if slices.Contains(p.taken, true) {
		opening = 0
	}
	for i, line := range p.lines {
		if p.taken[i] || len(line) > 4*room {
			continue
		}
		if cost := opening + size(line) + 1; used+cost <= room {
			p.taken[i], used, opening = true, used+cost, 0
		} else if cost <= room {
			break // a later, shorter line must not jump the queue
		}
	}
	return used
}

func choose(parts []*part, room int, stretched bool) {
	var first, rest []*part
	needed := 0
	for _, p := range parts {
		if p.taken = make([]bool, len(p.lines)); p.first {
			first, needed = append(first, p), needed+p.size()
		} else {
			rest = append(rest, p)
		}
	}
	// Rails that fit come whole. Too many of them still leave a quarter to the rest.
	share := room
	if needed > room && !stretched {
		share = room * 3 / 4
	}
	for _, p := range first {
		used := p.take(share)
		share, room = share-used, room-used
	}
	// Equal shares, again and again, hand what short sections leave to the long ones.
	for used := 1; used > 0; {
		used = 0
		rest = slices.DeleteFunc(rest, func(p *part) bool { return !slices.Contains(p.taken, false) })
		shares := len(rest)
		for _, p := range rest {
			shares += p.extraShares
		}
		for _, p := range rest {
			used += p.take(room * (1 + p.extraShares) / shares)
		}
		room -= used
	}
	for _, p := range parts {
		room -= p.take(room)
	}
}

func render(head string, parts []*part) string {
	var text strings.Builder
	text.WriteString(head)
	var places []string
	cuts := map[string][]string{}
	for _, p := range parts {
		var shown []int
		for i, taken := range p.taken {
			if taken {
				shown = append(shown, i)
			}
		}
		if p.order != nil {
			slices.SortFunc(shown, func(a, b int) int { return p.order[a] - p.order[b] })
		}
		if len(shown) > 0 {
			text.WriteString(p.heading())
		}
		for _, i := range shown {
			text.WriteString(p.lines[i] + "\n")
		}
		if left := len(p.lines) - len(shown); left > 0 {
			if cuts[p.where] == nil {
				places = append(places, p.where)
			}
			name, _, _ := strings.Cut(cmp.Or(p.name, p.title), " (")
			cuts[p.where] = append(cuts[p.where], fmt.Sprintf("%d of %s", left, name))
		}
	}
	for i, where := range places {
		if i == 0 {
			text.WriteString("\nLeft out:")
		}
		fmt.Fprintf(&text, " %s (%s).", strings.Join(cuts[where], ", "), where)
		if i+1 == len(places) {
			text.WriteString("\n")
		}
	}
	return text.String()
}
