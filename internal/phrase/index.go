package phrase

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// index finds the phrases of a word list by their first word. Most runs read a
// few dozen sentences, so it only points into the list's text and splits nothing.
type index struct {
	text    string
	classes []class
	slots   []slot // the first is unused, so that 0 ends a chain
	chains  [1 << chainBits]uint16
}

type slot struct {
	start, end  uint32
	class, next uint16
}

// chainBits gives about one chain for each first word of the English lists.
const chainBits = 12

// chainOf is a Fibonacci hash.
func chainOf(word string) uint32 {
	hash := uint32(0)
	for i := range len(word) {
		hash = (hash + uint32(word[i])) * 0x9e3779b1
	}
	return hash >> (32 - chainBits)
}

// add notes the phrase between two offsets, under the last class.
func (x *index) add(start, end int) {
	x.slots = append(x.slots, slot{start: uint32(start), end: uint32(end), class: uint16(len(x.classes) - 1)})
}

// link chains the phrases, in the order of the list.
func (x *index) link() {
	for i := len(x.slots) - 1; i > 0; i-- {
		first, _ := cutWord(x.entry(x.slots[i]).phrase)
		chain := &x.chains[chainOf(first)]
		x.slots[i].next, *chain = *chain, uint16(i)
	}
}

func (x *index) entry(s slot) entry { return entry{x.classes[s.class], x.text[s.start:s.end]} }

// opening yields each phrase whose first word is word, with the rest of it.
func (x *index) opening(word string) iter.Seq2[entry, string] {
	return func(yield func(entry, string) bool) {
		for i := x.chains[chainOf(word)]; i != 0; i = x.slots[i].next {
			e := x.entry(x.slots[i])
			if !strings.HasPrefix(e.phrase, word) {
				continue
			}
			if first, rest := cutWord(e.phrase); first == word && !yield(e, rest) {
				return
			}
		}
	}
}

// wideLead is the least first byte of a character of three bytes, as those of the scripts without spaces are.
const wideLead = 0xe0

// cutWord splits off a phrase's first word. In a script without spaces, that is one character.
func cutWord(phrase string) (first, rest string) {
	for i := 0; i < len(phrase); i++ {
		if phrase[i] == ' ' {
			return phrase[:i], skipSpaces(phrase[i:])
		}
		if phrase[i] < wideLead {
			continue
		}
		if r, size := utf8.DecodeRuneInString(phrase[i:]); isUnspaced(r) {
			if i == 0 {
				i = size
			}
			return phrase[:i], skipSpaces(phrase[i:])
		}
	}
	return phrase, ""
}

func skipSpaces(text string) string { return strings.TrimLeft(text, " ") }
