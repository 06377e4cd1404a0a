package rails

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func readText(t *testing.T, text string) Set {
	t.Helper()
	set, err := Read("AGENTS.md", []byte(text), Options{Zone: time.UTC})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestReadFindsRails(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string // line: text
	}{
		"any heading":     {"## Build\nRun make. Never edit `dist/`.\n", []string{"2: Never edit `dist/`."}},
		"wrapped":         {"The site is static. Do not\nadd a server.\n", []string{"1: Do not add a server."}},
		"rails section":   {"## Rails\n- Tabs.\n\n## Notes\n- Spaces.\n", []string{"2: Tabs."}},
		"list of bans":    {"Never:\n- rebase shared branches\n\nDo:\n- write tests\n", []string{"2: Never: rebase shared branches"}},
		"heading of bans": {"## Things to avoid\n- global state\n", []string{"2: Things to avoid: global state"}},
		"code":            {"```\nNever run this.\n```\n<!-- Do not edit. -->\n", nil},
		"description":     {"The worker never retries. It does not log.\n", nil},
		"limitations":     {"## Known limitations\n- No offline mode\n- Do not rely on the order.\n", []string{"3: Do not rely on the order."}},
		"lead-in":         {"The link check is flaky. Do not wait for it.\n", []string{"1: The link check is flaky. Do not wait for it."}},
		"parent item":     {"- The link check\n  - Do not block on this.\n", []string{"2: The link check: Do not block on this."}},
		"own subject":     {"The site is static. Do not move this folder.\n", []string{"1: Do not move this folder."}},
		"open lead":       {"Never run these:\n- `make drop`\n", []string{"2: Never run these: `make drop`"}},
		"table header":    {"| Role | Do not read |\n|---|---|\n| QA | specs |\n", nil},
		"no need":         {"You do NOT need a licence.\n", nil},
		"negated glob":    {"---\nglobs: !vendor\n---\n- Use tabs.\n", []string{"4: Use tabs."}},
		"path-scoped":     {"---\npaths: [\"db/**\"]\n---\n- Name tables in the plural.\n", []string{"4: Name tables in the plural."}},
	} {
		var got []string
		for _, rail := range readText(t, c.text).Rails {
			got = append(got, fmt.Sprintf("%d: %s", rail.Line, rail.Text))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestReadPlacesOneSentence(t *testing.T) {
	const text = "Run make. Never skip the linter. Then rest.\n"
	found := readText(t, text).Rails
	if len(found) != 1 || text[found[0].Start:found[0].End] != "Never skip the linter." {
		t.Errorf("got %+v, want the bytes of the second sentence", found)
	}
}

func TestReadTakesTags(t *testing.T) {
	set := readText(t, "- Infra is shared. [ask `terraform apply`]\n\n## Permissions\n- Push the branch. [allow `git push`] [until 2031-05-06]\n")
	want := []Guard{{Decision: Ask, On: OnRun, Pattern: "terraform apply"}}
	if len(set.Rails) != 1 || !slices.Equal(set.Rails[0].Guards, want) {
		t.Errorf("got rails %+v, want one with %+v", set.Rails, want)
	}
	if len(set.Permissions) != 1 {
		t.Fatalf("got permissions %+v, want one", set.Permissions)
	}
	p := set.Permissions[0]
	if p.Pattern != "git push" || p.Confirmed || p.Expired(time.Date(2031, 5, 5, 0, 0, 0, 0, time.UTC)) || !p.Expired(time.Date(2031, 5, 8, 0, 0, 0, 0, time.UTC)) {
		t.Errorf("got %+v, want an unconfirmed git push that ends on 6 May 2031", p)
	}
}
