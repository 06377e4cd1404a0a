package redact

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"password = 'k3Jx9" + "Qm2Lp8Zr'", "postgres://shop:" + "k3Jx9Qm2@db/shop", "\x1b]8;;a\x07b\x1b[1m\u202e\xff", "/home/dev/a /home/dev", "Authorization: Bearer ", "-----BEGIN ",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, secret := range Find(text) {
			if secret.Start < end || secret.End <= secret.Start || secret.End > len(text) {
				t.Fatalf("%+v is out of order or out of range", secret)
			}
			end = secret.End
		}
		checkQuote(t, text)
		if shown := Printable(Home(Secrets(text), "/home/dev")); !utf8.ValidString(shown) || strings.ContainsFunc(shown, isUnprintable) {
			t.Errorf("%q would reach the terminal", shown)
		}
	})
}
