package heading

import (
	_ "embed" // for the word lists
	"slices"
	"strings"
	"sync"
)

// Each line of a list reads "KIND RANK: phrase, phrase, ...". In a phrase, a
// word that ends in * is a stem and a lone * is any word. A leading ^ ties the
// phrase to the start of a part of the title, and a trailing $ to its end. Lists
// in the Latin script are written as [words] gives them (no capitals, accents or
// punctuation), so that loading them, which nearly every run does, takes no folding.
var (
	//go:embed words/en.txt
	english string
	//go:embed words/es.txt
	spanish string
	//go:embed words/pt.txt
	portuguese string
	//go:embed words/fr.txt
	french string
	//go:embed words/de.txt
	german string
	//go:embed words/it.txt
	italian string
	//go:embed words/nl.txt
	dutch string
	//go:embed words/vi.txt
	vietnamese string
	//go:embed words/id.txt
	indonesian string
	//go:embed words/pl.txt
	polish string
	//go:embed words/tr.txt
	turkish string
	//go:embed words/ru.txt
	russian string
	//go:embed words/uk.txt
	ukrainian string
	//go:embed words/ar.txt
	arabicWords string
	//go:embed words/th.txt
	thaiWords string
	//go:embed words/zh-hans.txt
	simplifiedChinese string
	//go:embed words/zh-hant.txt
	traditionalChinese string
	//go:embed words/ja.txt
	japanese string
	//go:embed words/ko.txt
	korean string
)

var (
	latin    = sync.OnceValue(loadLatin)
	cyrillic = sync.OnceValue(func() *vocabulary { return load(fold(russian), fold(ukrainian)) })
	arabic   = sync.OnceValue(func() *vocabulary { return load(fold(arabicWords)) })
	thai     = sync.OnceValue(func() *vocabulary { return load(fold(thaiWords)) })
	han      = sync.OnceValue(func() *vocabulary { return load(simplifiedChinese, traditionalChinese, japanese) })
	hangul   = sync.OnceValue(func() *vocabulary { return load(korean) })
)

func loadLatin() *vocabulary {
	return load(english, spanish, portuguese, french, german, italian, dutch, vietnamese, indonesian, polish, turkish)
}

// vocabularyFor returns the phrases that may start with the given letter.
func vocabularyFor(r rune) *vocabulary {
	switch {
	case r >= 0xac00:
		return hangul()
	case unspaced(r):
		return han()
	case r >= 0xe00:
		return thai()
	case r >= 0x600:
		return arabic()
	case r >= 0x400:
		return cyrillic()
	}
	return latin()
}

// rank says how surely a phrase names its kind.
type rank uint8

const (
	filler   rank = iota // names nothing, hides the words within it, and may qualify a label
	weak                 // decides only if nothing else does, and never makes a label
	name                 // a section's name
	strong               // beats a name, as "failed" does in "Failed tasks"
	document             // the title of the whole file
)

var rankNames = [...]string{"filler", "weak", "name", "strong", "document"}

// sense is what the phrases on one line of a list mean.
type sense struct {
	kind string
	rank rank
}

type line struct {
	sense
	patterns string
}

// phrase locates a pattern by offsets, which keeps the index to a few pages.
type phrase struct {
	line, start, end uint16
	next             uint16 // the next phrase in the same bucket, or 0
}

// vocabulary chains phrases by their first bytes, which is several times
// cheaper to build than a map.
type vocabulary struct {
	lines   []line
	phrases []phrase
	buckets [1024]uint16
}

func load(lists ...string) *vocabulary {
	lines, commas := 0, 0
	for _, list := range lists {
		lines += strings.Count(list, "\n")
		commas += strings.Count(list, ",")
	}
	v := &vocabulary{lines: make([]line, 0, lines), phrases: make([]phrase, 1, 1+lines+commas)}
	for _, list := range lists {
		for text := range strings.Lines(list) {
			if head, patterns, ok := strings.Cut(text, ":"); ok && text[0] != '#' {
				v.add(line{parseSense(head), strings.TrimSpace(patterns)})
			}
		}
	}
	return v
}

func parseSense(head string) sense {
	kind, rankName, _ := strings.Cut(head, " ")
	return sense{kind, rank(max(slices.Index(rankNames[:], rankName), 0))}
}

func (v *vocabulary) add(l line) {
	for start := 0; start < len(l.patterns); {
		end := len(l.patterns)
		if n := strings.IndexByte(l.patterns[start:], ','); n >= 0 {
			end = start + n
		}
		first := &v.buckets[bucket(strings.TrimPrefix(l.patterns[start:end], "^"))]
		v.phrases = append(v.phrases, phrase{uint16(len(v.lines)), uint16(start), uint16(end), *first})
		*first = uint16(len(v.phrases) - 1)
		start = end + len(", ")
	}
	v.lines = append(v.lines, l)
}

func (v *vocabulary) entry(p phrase) (pattern string, s sense) {
	l := &v.lines[p.line]
	return l.patterns[p.start:p.end], l.sense
}

// bucket hashes the first two bytes of a text. A word of one letter hashes the
// same whether or not anything follows it.
func bucket(text string) int {
	second := byte(' ')
	if len(text) > 1 {
		second = text[1]
	}
	return (int(text[0])*31 + int(second)) % len(vocabulary{}.buckets)
}
