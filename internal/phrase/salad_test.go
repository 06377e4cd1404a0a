package phrase

import (
	"flag"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"handoff/internal/concept"
)

var salads = flag.Int("salads", 1200, "how many sentences TestWordSalad reads in each language")

// A salad makes sentences of one language's listed phrases. Random bytes seldom get past the grammar's first test.
type salad struct {
	language string
	classes  []class
	phrases  map[class][]string
}

func newSalad(language string) salad {
	s := salad{language: language, phrases: map[class][]string{}}
	var current class
	for line := range strings.Lines(strings.NewReplacer("*", "xyz", gap, "xyz").Replace(lexiconOf(language).text)) {
		if line[0] == '#' {
			continue
		}
		if name, rest, ok := strings.Cut(line, ":"); ok && line[0] != ' ' {
			current, line = class(name), rest
		}
		for phrase := range strings.SplitSeq(line, ",") {
			if phrase, _, _ = strings.Cut(strings.TrimSpace(phrase), " ="); phrase != "" {
				s.phrases[current] = append(s.phrases[current], phrase)
			}
		}
	}
	s.classes = slices.Sorted(maps.Keys(s.phrases))
	return s
}

// moodClasses are those that the grammar looks for at the start of a clause, most often two in a row.
var moodClasses = []class{you, subject, never, forbid, negation, none, verb, finite, must, may, joiner, condition, ensure, polite}

// toss returns a sentence that goes on at random from an opening. Counting up
// number gives every pair of moodClasses, with and without a label such as "Rule:".
func (s salad) toss(number int, random *rand.Rand) string {
	marks := []string{",", ",", ",", ":", ":", ";", "?", "(", ")", "`a/b`", "`git push`", "`-f`", "``", `"go"`, `""`, "5", "$2k/day", "CLAUDE.md", "/", "the user"}
	var words []string
	add := func(from []string) {
		if len(from) > 0 {
			words = append(words, from[random.IntN(len(from))])
		}
	}
	addOf := func(classes ...class) { add(s.phrases[classes[random.IntN(len(classes))]]) }
	n := len(moodClasses)
	if number/(n*n)%2 == 0 {
		addOf(concept.Rule)
		words = append(words, ":")
	}
	addOf(moodClasses[number%n])
	addOf(moodClasses[number/n%n])
	for range random.IntN(3) {
		addOf(verb, finite, deictic)
	}
	for range random.IntN(2) * random.IntN(12) {
		switch random.IntN(4) {
		case 0:
			add(marks)
		case 1:
			addOf(moodClasses...)
		default:
			addOf(s.classes...)
		}
	}
	// Without its opening, any class can come first.
	if number/(n*n)%4 == 3 {
		words = words[random.IntN(len(words)+1):]
	}
	// Many short words belong to several languages, so more follow until they tell which.
	for tries := 0; tries < 6 && !s.isOwn(strings.Join(words, " ")); tries++ {
		add(s.phrases[function])
	}
	return strings.Join(words, " ")
}

func (s salad) isOwn(text string) bool {
	_, lex := read(text)
	return lex.language == s.language
}

func TestWordSalad(t *testing.T) {
	for _, language := range languages(t) {
		t.Run(language, func(t *testing.T) {
			random, s, own, bans := rand.New(rand.NewPCG(1, 2)), newSalad(language), 0, 0
			for number := range *salads {
				text := s.toss(number, random)
				bans += readInEveryWay(t, text)
				if s.isOwn(text) {
					own++
				}
			}
			if own < *salads*9/10 || bans == 0 {
				t.Errorf("%d of %d sentences were read in this language, with %d bans", own, *salads, bans)
			}
		})
	}
}

// FuzzSentence reads the input as text, and as the seed of a salad in each language.
func FuzzSentence(f *testing.F) {
	for _, seed := range []string{
		"Never commit, push or open a PR unless I ask.", "ok, you can push `main` until Friday 6pm (but don't merge)", "Shall I deploy? It took 1,100 ms, e.g. \"two\" weeks.",
		"不要修改 `a/` 目录。", "N'envoie jamais rien sans mon accord !", "The user said to always run make lint before each commit, because CI is slow",
	} {
		f.Add(seed)
	}
	var all []salad
	for _, language := range languages(f) {
		all = append(all, newSalad(language))
	}
	f.Fuzz(func(t *testing.T, text string) {
		readInEveryWay(t, text)
		random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(text))), 0))
		for _, s := range all {
			readInEveryWay(t, s.toss(random.Int(), random))
		}
	})
}

func readInEveryWay(t *testing.T, text string) (bans int) {
	t.Helper()
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("%q: %v\n%s", text, fault, debug.Stack())
		}
	}()
	end := 0
	for _, s := range Sentences(text) {
		if s.Start < end || s.End <= s.Start || s.End > len(text) {
			t.Errorf("%q: the sentence %+v is out of order or out of range", text, s)
		}
		end = s.End
	}
	for _, deed := range slices.Concat(Forbidden(text), Grants(text), Duties(text)) {
		if deed.On == "" {
			t.Errorf("%q: %+v names no action", text, deed)
		}
	}
	for _, is := range []func(string) bool{
		Restricts, Commands, LeadsBans, ReportsGaps, GivesReason, OpensWithReason, IsFiller, SaysNoTask, AnnouncesPaste, EndsOpen,
		Agrees, Stops, OrdersWork, Directs, Reverses, CitesGoAhead, IsBounded,
	} {
		is(text)
	}
	if r := Classify(text); r.Sure && r.Kind == "" {
		t.Errorf("%q is sure, and of no kind", text)
	}
	if Commands(text) && !Restricts(text) {
		t.Errorf("%q forbids, and does not restrict", text)
	}
	ForceOf(text)
	LeadsInto(text, text)
	NeedsLeadIn(text)
	MeaningOf(text)
	SecondClaim(text)
	offers, _ := Offers(text)
	for _, o := range slices.Concat(Orders(text), offers, Mentions(text)) {
		o.Names(Call{Step: "=push", Branch: "main", Command: []string{"git", "push"}})
		o.Names(Call{Path: "a", IsPath: func(string) bool { return false }, Changes: true})
	}
	StatedEnd(text, time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC))
	if terms := TermsOf(text); len(terms) > 0 && terms.Share(terms) != 1 {
		t.Errorf("%q does not match itself", terms)
	}
	return len(parse(text).bans())
}
