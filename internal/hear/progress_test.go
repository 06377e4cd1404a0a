package hear

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"handoff/internal/phrase"
	"handoff/internal/session"
	"handoff/internal/state"
)

func TestResumingHearsWhatStartingAnewDoes(t *testing.T) {
	sentences := []string{
		"Never rename the queue tables.", "Don't change any code yet.", "Go ahead.", "You can push without asking.", "Don't push.",
		"rail: bold addresses", "unrail: bold", "Actually, rename the queue tables.", "Do the invoices later.", "Now do the invoices.",
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var progress Progress
		var typed []string
		var past Past
		for range 12 {
			switch random.IntN(8) {
			case 0: // a rewind
				typed = typed[:random.IntN(len(typed)+1)]
			case 1:
				past.Add(state.Line{Kind: phrase.Rail, Text: sentences[0]})
			default:
				typed = append(typed, sentences[random.IntN(len(sentences))])
			}
			// How a session is read decides which other events lie between the messages.
			events := talk(typed...)
			events = slices.Insert(events, random.IntN(len(events)+1), session.Event{Kind: session.Call})
			if got, want := Resume(&progress, events, past), Events(events, past); !reflect.DeepEqual(got, want) {
				t.Fatalf("after %q:\n got %+v\nwant %+v", typed, got, want)
			}
		}
	}
}
