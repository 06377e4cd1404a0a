package heading

import (
	_ "embed" // for the word lists
	"strings"
	"sync"
)

// Each line of a list reads "KIND RANK: phrase, phrase, ...". In a phrase, a
// word that ends in * is a stem, a leading ^ ties the phrase to the start of a
// part of the title, and a trailing $ to its end. Lists in the Latin script are
// written as [words] gives them (no capitals, accents or punctuation), so that
// loading them, which nearly every run does, takes no folding.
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
	//go:embed words/vi.txt
	vietnamese string
	//go:embed words/ru.txt
	russian string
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
	latin = sync.OnceValue(func() *vocabulary {
		return load(english, spanish, portuguese, french, german, italian, vietnamese)
	})
	cyrillic = sync.OnceValue(func() *vocabulary { return load(fold(russian)) })
	han      = sync.OnceValue(func() *vocabulary { return load(simplifiedChinese, traditionalChinese, japanese) })
	hangul   = sync.OnceValue(func() *vocabulary { return load(korean) })
)

// vocabularyFor returns the phrases that may start with the given letter.
func vocabularyFor(r rune) *vocabulary {
	switch {
	case r >= 0xac00:
		return hangul()
	case unspaced(r):
		return han()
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

type phrase struct {
	pattern string
	sense   uint16 // index into senses
	next    uint16 // the next phrase in the same bucket, or 0
}

// vocabulary chains phrases by their first bytes, which is several times
// cheaper to build than a map.
type vocabulary struct {
	senses  []sense
	phrases []phrase
	buckets [1024]uint16
}

func load(lists ...string) *vocabulary {
	count := 1
	for _, list := range lists {
		count += strings.Count(list, ",") + strings.Count(list, "\n")
	}
	v := &vocabulary{phrases: make([]phrase, 1, count)}
	for _, list := range lists {
		for line := range strings.Lines(list) {
			v.addLine(strings.TrimSpace(line))
		}
	}
	return v
}

func (v *vocabulary) addLine(line string) {
	head, patterns, ok := strings.Cut(line, ":")
	if !ok || line[0] == '#' {
		return
	}
	kind, rankName, _ := strings.Cut(head, " ")
	s := sense{kind: kind}
	for r, known := range rankNames {
		if known == rankName {
			s.rank = rank(r)
		}
	}
	for pattern := range strings.SplitSeq(patterns, ",") {
		pattern = strings.TrimPrefix(pattern, " ")
		first := &v.buckets[bucket(strings.TrimPrefix(pattern, "^"))]
		v.phrases = append(v.phrases, phrase{pattern, uint16(len(v.senses)), *first})
		*first = uint16(len(v.phrases) - 1)
	}
	v.senses = append(v.senses, s)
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
