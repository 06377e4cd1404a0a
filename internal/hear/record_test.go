package hear

import (
	"slices"
	"strings"
	"testing"
)

func TestWhatIsWorthRepeating(t *testing.T) {
	review := "## Findings\n" + strings.Repeat("- **Trays**: the second one is not checked before a job starts, so a jam goes unseen.\n", 40)
	ramble := strings.Repeat("and then the labels come out sideways ", 20) + "again"
	for name, test := range map[string]struct{ talk, want []string }{
		"a remark and a question": {[]string{"the depot scans with old readers", "why not A6?"}, []string{"the depot scans with old readers", "why not A6?"}},
		"go-aheads and one-offs":  {[]string{"ok", "go ahead", "commit and push", "delete the old branch", "yes, merge it"}, nil},
		"a choice in a go-ahead":  {[]string{"ok go with thermal paper"}, []string{"ok go with thermal paper"}},
		"a habit":                 {[]string{"push only to my fork"}, []string{"push only to my fork"}},
		"a repeat, at its last":   {[]string{"margins are tight", "fonts are small", "Margins are tight"}, []string{"fonts are small", "Margins are tight"}},
		"a gap is marked":         {[]string{"Fonts are small. Push it. Margins are tight."}, []string{"Fonts are small. … Margins are tight."}},
		"marked and ended lines":  {[]string{"rail: bold addresses", "Do not change any code yet.", "go ahead", "You can push without asking."}, nil},
		"a log":                   {[]string{"the cutter stops\n10:15:02 job=4 tray=2 state=jam\n```\npanic\n```\nit is the night shift's"}, []string{"the cutter stops … it is the night shift's"}},
		"a pasted document":       {[]string{"what do you make of this\n" + review + "the tray point matters most"}, []string{"what do you make of this … the tray point matters most"}},
		"an announced paste":      {[]string{"I got this feedback:\nAlways use tabs.\nNever wrap lines.\n\nonly the second is fair"}, []string{"I got this feedback: … only the second is fair"}},
		"feedback of their own":   {[]string{"some feedback:\nthe font is too thin"}, []string{"some feedback: the font is too thin"}},
		"words after a fence":     {[]string{"see this log:\n```\njam\n```\nThe tray is old.\nIt stays, though."}, []string{"see this log: … The tray is old. It stays, though."}},
		"a run-on sentence":       {[]string{ramble}, []string{ramble}},
		"a line with a number":    {[]string{"#3 is the one we ship"}, []string{"#3 is the one we ship"}},
	} {
		var got []string
		events := talk(test.talk...)
		for _, m := range Events(events, Past{}).Messages(events) {
			got = append(got, m.Text())
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
