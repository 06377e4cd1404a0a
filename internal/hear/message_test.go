package hear

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"handoff/internal/phrase"
)

func TestSplitMessage(t *testing.T) {
	for name, c := range map[string]struct {
		message string
		want    []utterance
	}{
		"sentences": {"Run tidy.sh here. Do not remove the helper.", []utterance{{text: "Run tidy.sh here."}, {text: "Do not remove the helper."}}},
		"bullets":   {"- no mocks\n2. use tabs", []utterance{{text: "no mocks"}, {text: "use tabs"}}},
		"markers":   {"Rail: tabs. Always.\nunrail: spaces", []utterance{{text: "tabs. Always.", marker: "rail"}, {text: "spaces", marker: "unrail"}}},
		"fence":     {"```\nrail: never retry\n```\nfix it", []utterance{{text: "fix it"}}},
		"quotation": {"> Never retry.\nis that true?", []utterance{{text: "is that true?"}}},
		"log":       {"Mar 3 10:02:11 db: do not restart\nnever sync a=1 b=2 c=3\nwhy?", []utterance{{text: "why?"}}},
		"wrapped":   {"whatever happens,\nnever push", []utterance{{text: "whatever happens,\nnever push"}}},
		"paste":     {"I got this error:\nNever call it twice.", []utterance{{text: "I got this error:"}, {text: "Never call it twice.", doubtful: true, pasted: true}}},
		"ban list":  {"Never:\n- push to main\n- merge\nThanks", []utterance{{text: "Never:\n- push to main\n- merge"}, {text: "Thanks"}}},
	} {
		if got := split(c.message); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestListOfBansIsNoGoAhead(t *testing.T) {
	for _, message := range []string{"Never:\n- push to main\n- deploy", "Please don't:\n1. commit the fixtures\n2. merge", "Things to avoid:\n* force pushes\n* deploy on Fridays"} {
		found := split(message)
		if len(found) != 1 || phrase.Classify(found[0].text).Kind != phrase.Rail {
			t.Errorf("%q: got %+v, want one rail", message, found)
		}
	}
}

func TestSplitKeepsExactText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"Never:", "never push", "rail:", "- ", "1. ", "\n", "\r\n", " ", ". ", ",", "`", "```", `"`, "(", "不要。", "é", "\xff", "error:"})
	messages := rapid.SliceOfN(pieces, 0, 14)
	for seed := range 2000 {
		message := strings.Join(messages.Example(seed), "")
		for _, u := range split(message) {
			if u.text == "" || !strings.Contains(message, u.text) {
				t.Fatalf("%q is no part of %q", u.text, message)
			}
		}
	}
}
