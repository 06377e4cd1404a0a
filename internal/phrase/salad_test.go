package phrase

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// TestAnyOrderOfListedPhrases finds slips at the ends of clauses, which a phrase may run past.
// Random bytes seldom make such sentences.
func TestAnyOrderOfListedPhrases(t *testing.T) {
	random, bans := rand.New(rand.NewPCG(1, 2)), 0
	for _, language := range append([]string{english, english, english, "zh", "ja", "ko", "ru"}, latinLanguages[:]...) {
		var classes [][]string
		for _, folder := range []string{"words/", "concepts/"} {
			data, err := wordFiles.ReadFile(folder + language + ".txt")
			if err != nil {
				t.Fatal(err)
			}
			for line := range strings.Lines(strings.NewReplacer("*", "", "…", "").Replace(string(data))) {
				classes = append(classes, strings.Split(strings.TrimSpace(line[strings.Index(line, ":")+1:]), ", "))
			}
		}
		marks := []string{",", ",", ":", ";", "?", "(", ")", "or", "and", "never", "the user", "`a/b`", "`git push`", "`-f`", "``", `"go"`, `""`, "5", "$2k/day", "CLAUDE.md", "/"}
		for range 400 {
			var words []string
			for range 1 + random.IntN(8) {
				from := classes[random.IntN(len(classes))]
				if random.IntN(3) == 0 {
					from = marks
				}
				words = append(words, from[random.IntN(len(from))])
			}
			bans += len(readInEveryWay(t, strings.Join(words, " ")))
		}
	}
	if bans == 0 {
		t.Error("no sentence got as far as a ban")
	}
}

func readInEveryWay(t *testing.T, text string) []Deed {
	t.Helper()
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("%q: %v", text, fault)
		}
	}()
	for _, is := range []func(string) bool{Restricts, Commands, LeadsBans, Agrees, Stops, OrdersWork, Directs, CitesGoAhead, IsBounded, Reverses} {
		is(text)
	}
	Classify(text)
	MeaningOf(text)
	SecondClaim(text)
	Grants(text)
	Duties(text)
	Orders(text)
	Offers(text)
	StatedEnd(text, time.Time{})
	return Bans(text)
}
