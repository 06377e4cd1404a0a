package phrase

import (
	"testing"
	"time"
)

func FuzzSentence(f *testing.F) {
	for _, seed := range []string{
		"Never commit, push or open a PR unless I ask.", "ok, you can push `main` until Friday 6pm (but don't merge)", "Shall I deploy? It took 1,100 ms, e.g. \"two\" weeks.",
		"不要修改 `a/` 目录。", "N'envoie jamais rien sans mon accord !", "The user said to always run make lint before each commit, because CI is slow",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, s := range Sentences(text) {
			if s.Start < end || s.End <= s.Start || s.End > len(text) {
				t.Fatalf("the sentence %+v is out of order or out of range", s)
			}
			end = s.End
		}
		for _, deeds := range [][]Deed{Bans(text), Grants(text), Duties(text)} {
			for _, deed := range deeds {
				if deed.On == "" {
					t.Errorf("%+v names no action", deed)
				}
			}
		}
		for _, read := range []func(string) bool{Restricts, Commands, LeadsBans, GivesReason, Agrees, Stops, OrdersWork, CitesGoAhead, Reverses, IsFiller} {
			read(text)
		}
		Classify(text)
		MeaningOf(text)
		Orders(text)
		Offers(text)
		StatedEnd(text, time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC))
		if terms := TermsOf(text); len(terms) > 0 && terms.Share(terms) != 1 {
			t.Errorf("%q does not match itself", terms)
		}
	})
}
