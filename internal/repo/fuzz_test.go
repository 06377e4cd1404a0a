package repo

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzParseCommit(f *testing.F) {
	f.Add("tree a\nparent b\nparent c\nauthor dev <dev@example.com> 1700000000 +0100\ncommitter dev <> x\n\nOne\r\ntwo\n\nBody\xff")
	f.Add(":100644 120000 a b M")
	f.Fuzz(func(t *testing.T, data string) {
		parseRawDiff(data)
		if c := parseCommit(object{data: []byte(data)}); strings.Contains(c.Subject, "\n") || !utf8.ValidString(c.Subject+c.Body) {
			t.Errorf("got the subject %q and the body %q", c.Subject, c.Body)
		}
	})
}
