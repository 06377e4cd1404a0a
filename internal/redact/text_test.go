package redact

import (
	"cmp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestHome(t *testing.T) {
	// An empty want means no change.
	for _, tc := range []struct{ home, text, want string }{
		{"/srv/dev/", "see /srv/dev/a.go and `/srv/dev`.", "see ~/a.go and `~`."},
		{"/srv/dev", "/srv/devops /mnt/srv/dev /srv/dev.old", ""},
		{"/", "/etc/hosts", ""},
		{"", "cd /home/dev. PATH=/Users/dév/bin:/home/a.b/bin", "cd ~. PATH=~/bin:~/bin"},
		{"", `C:\Users\dev\a "d:\\Users\\dev\\a" C:/Users/dev/a`, `~\a "~\\a" ~/a`},
		{"", `C:\Users\Build Agent\a`, `~\a`},
		{"", "https://acme.io/home/dev?next=/home/dev file:///home/dev /home/dev", "https://acme.io/home/dev?next=/home/dev file:///home/dev ~"},
		{"", "src/home/page.tsx ./home/a /home/ /home/$USER /Users/Shared/a", ""},
	} {
		if got, want := Home(tc.text, tc.home), cmp.Or(tc.want, tc.text); got != want {
			t.Errorf("Home(%q, %q) = %q, want %q", tc.text, tc.home, got, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	for _, tc := range []struct{ text, want string }{
		{"a\tb\n日本 👩\u200d💻", "a\tb\n日本 👩\u200d💻"},
		{"\x1b[1;31mred\x1b[0m\x1b(B", "red"},
		{"a\x1b]0;title\ab", "ab"},
		{"\x1b]8;;link\x1b\\text\x1b]8;;\x1b\\", "text"},
		{"\x1b]unfinished\nnext\x1b", "unfinished\nnext"},
		{"a\r\n\x00\b\x7f\u009bb", "a\nb"},
		{"a\u202eb\u2066c\u2069", "abc"},
		{"a\xffb", "a\ufffdb"},
	} {
		if got := Printable(tc.text); got != tc.want {
			t.Errorf("Printable(%q) = %q, want %q", tc.text, got, tc.want)
		}
	}
}

func TestPrintableLeavesNoControl(t *testing.T) {
	g := seeded()
	for range 5000 {
		text := g.text("\x1b\x1b[]\\\a;0m\n\xc2\x9b\xe2\x80\xae", g.IntN(12))
		if got := Printable(text); !utf8.ValidString(got) || strings.ContainsAny(got, "\x1b\a\u009b\u202e") {
			t.Fatalf("Printable(%q) = %q", text, got)
		}
	}
}
