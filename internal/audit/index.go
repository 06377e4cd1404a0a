package audit

import (
	"cmp"
	"slices"

	"handoff/internal/phrase"
)

// mostCompared bounds the sentences that one sentence is compared with. The audit runs
// inside a hook, and comparing all with all takes seconds in a session of a thousand rails.
const mostCompared = 100

// index finds the items of a list that are most likely to be about the same thing as a sentence.
type index[T any] struct {
	items  []T
	places map[string][]int // by term
}

func newIndex[T any](items []T, terms func(T) phrase.Terms) index[T] {
	x := index[T]{items, map[string][]int{}}
	for i, item := range items {
		for _, term := range terms(item) {
			x.places[term] = append(x.places[term], i)
		}
	}
	return x
}

// near returns, in their order, all the items of a short list. Of a long one it
// returns those that share the rarest terms, and among equals the latest.
func (x index[T]) near(terms phrase.Terms) []*T {
	var found []int
	if len(x.items) <= mostCompared {
		for i := range x.items {
			found = append(found, i)
		}
	}
	byRarity := func(a, b string) int { return cmp.Compare(len(x.places[a]), len(x.places[b])) }
	for _, term := range slices.SortedStableFunc(slices.Values(terms), byRarity) {
		places := x.places[term]
		found = append(found, places[max(0, len(places)-(mostCompared-len(found))):]...)
	}
	slices.Sort(found)
	near := make([]*T, 0, len(found))
	for _, i := range slices.Compact(found) {
		near = append(near, &x.items[i])
	}
	return near
}
