package handoff_test

import (
	"slices"
	"strings"
	"testing"

	"handoff/handoff"
)

const (
	shellBody = "```sh\nmake ledger\n./ledger --port 7000\n```\n"
	treeBody  = "```\nledger/\n├── cmd/\n├── store.go\n└── web/\n```\n"
	pathsBody = "- `store/rows.go`: reading\n- **`web/`** holds the pages\n"
	boxesBody = "- [x] Export the rows\n- [ ] Sign the export\n"
)

func TestBodyTellsTheKindWhereTheTitleDoesNot(t *testing.T) {
	tests := []struct {
		name, title, body string
		want              handoff.Kind
	}{
		{"shell", "Ledger on a laptop", "Like so:\n\n" + shellBody, handoff.Commands},
		{"shell with CRLF", "Ledger on a laptop", strings.ReplaceAll(shellBody, "\n", "\r\n"), handoff.Commands},
		{"shell amid prose", "Ledger on a laptop", shellBody + "\n" + strings.Repeat("It keeps rows. ", 9), handoff.Other},
		{"other code", "Ledger rows", "```sql\nselect 1;\n```\n", handoff.Other},
		{"tree", "Ledger", treeBody, handoff.Files},
		{"tree of an architecture", "Architecture", treeBody, handoff.Files},
		{"drawing", "Architecture", "```\nbrowser\n├── proxy\n└── database\n```\n", handoff.Other},
		{"paths", "Ledger", pathsBody, handoff.Files},
		{"paths in a table", "Ledger", "| Path | Use |\n|---|---|\n| `web/` | pages |\n", handoff.Files},
		{"paths of an architecture", "Architecture", pathsBody, handoff.Other},
		{"names that are no paths", "Ledger", "- `rows.Len`: a count\n- `/health` answers\n", handoff.Other},
		{"boxes", "Ledger", boxesBody, handoff.Next},
		{"recipe", "Verification", shellBody, handoff.Commands},
		{"record", "Verification", "All 12 checks pass.\n", handoff.State},
		{"dated record", "Verification (2031-04-02)", shellBody, handoff.State},
		{"named state", "Current status", shellBody, handoff.State},
		{"rails", "Hard rules", shellBody, handoff.Rails},
		{"text that handoff set aside", "Original text", boxesBody, handoff.Other},
		{"prohibitions", "Ledger", "- Never round a row.\n- Do not sort the export.\n", handoff.Other},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := parse(t, "# Handoff\n\n## "+test.title+"\n\n"+test.body).Sections()[1].Kind; got != test.want {
				t.Errorf("kind = %s, want %s", got, test.want)
			}
		})
	}
}

func TestGuessPassesToNoSubsection(t *testing.T) {
	doc := parse(t, "# Handoff\n\n## Ledger\n"+shellBody+"### Rules for the rows\n- Keep cents.\n### Colours\nBlue.\n")
	var got []handoff.Kind
	for _, s := range doc.Sections() {
		got = append(got, s.Kind)
	}
	if want := []handoff.Kind{handoff.Other, handoff.Commands, handoff.Rails, handoff.Other}; !slices.Equal(got, want) {
		t.Errorf("kinds = %v, want %v", got, want)
	}
}

func TestGuessTakesNoNewItems(t *testing.T) {
	before := "# Handoff\n\n## Ledger\n" + boxesBody
	doc := parse(t, before)
	check(t, doc.Append(handoff.Next, handoff.NewItem("Mail the export")))
	if want := before + "\n## Next steps\n- Mail the export\n"; doc.Text() != want {
		t.Errorf("got %q, want %q", doc.Text(), want)
	}
}
