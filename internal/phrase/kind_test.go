package phrase

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Each line of a file in testdata/said is "want<TAB>sentence". A want is "none"
// or a kind; after a kind, "!" asks for a sure reading and "?" for an unsure one.
func TestClassify(t *testing.T) {
	for _, language := range languages(t) {
		t.Run(language, func(t *testing.T) {
			data, err := os.ReadFile("testdata/said/" + language + ".tsv")
			if err != nil {
				t.Fatal(err)
			}
			for line := range strings.Lines(string(data)) {
				want, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
				if got := label(Classify(text)); !strings.HasPrefix(got, want) {
					t.Errorf("%s: got %s, want %s", text, got, want)
				}
			}
		})
	}
}

func label(r Reading) string {
	switch {
	case r.Kind == "":
		return "none"
	case r.Sure:
		return string(r.Kind) + "!"
	}
	return string(r.Kind) + "?"
}

func languages(t testing.TB) []string {
	t.Helper()
	files, err := wordFiles.ReadDir("words")
	if err != nil || len(files) != 11 {
		t.Fatalf("got %d word lists (%v), want 11", len(files), err)
	}
	var names []string
	for _, f := range files {
		names = append(names, strings.TrimSuffix(f.Name(), ".txt"))
	}
	return names
}

// A misspelt class in a word list would match nothing, and say nothing.
func TestWordListsNameOnlyKnownClasses(t *testing.T) {
	declared, err := os.ReadFile("class.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, language := range languages(t) {
		for _, c := range lexiconOf(language).classes {
			if !c.isConcept() && !strings.Contains(string(declared), `class = "`+string(c)+`"`) {
				t.Fatalf("%s.txt has the unknown class %q", language, c)
			}
		}
	}
}

// A name that the English lists lack would match nothing, and say nothing.
func TestEveryNamedClassAndConceptIsListedInEnglish(t *testing.T) {
	listed := append([]class{spelling}, lexiconOf(english).classes...) // English is the default, so no spelling has to tell it
	for _, file := range []string{"class.go", "../concept/concept.go"} {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		names := regexp.MustCompile(`(?m)^\t\w+ +(?:class )?= "(.+?)"`).FindAllStringSubmatch(string(source), -1)
		if len(names) == 0 {
			t.Errorf("found no names in %s", file)
		}
		for _, name := range names {
			if !slices.Contains(listed, class(name[1])) {
				t.Errorf("%s names %q, which the English lists lack", file, name[1])
			}
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	for b.Loop() {
		Classify("When you change the schema, regenerate the client and never edit it by hand.")
	}
}
