package rails_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"handoff/handoff"
	"handoff/rails"
)

var noon = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)

func decide(set rails.Set, call rails.Call) rails.Decision {
	call.Root, call.Dir, call.Home, call.Branch = "/w/shop", "/w/shop", "/w", func(string) string { return "main" }
	if stops := set.Check(call, noon); len(stops) > 0 {
		return stops[0].Guard.Decision
	}
	return rails.Pass
}

func TestPathGuards(t *testing.T) {
	for _, test := range []struct{ tag, stopped, passed string }{
		{
			"edit `db/migrations/**`",
			"tee db/migrations/1.sql · cd db && sed -i s/a/b/ migrations/1.sql · rm -r db · rm -rf . · rm db/*/1.sql · mv db/migrations old · echo >src/../db/migrations/x",
			"cat db/migrations/1.sql · rm -r src · tee src/db/migrations/x · cp db/migrations/1.sql /tmp · tee /tmp/db/migrations/x · rm db/*.bak",
		},
		{"edit `vendor/`", "touch vendor/a · touch web/vendor/a/b · rm -rf vendor · rm -rf ven*", "touch vendors/a · rm -rf build · rm build/* · touch /tmp/vendor/a"},
		{"edit `*.lock`", "rm a/yarn.lock · rm *.lock", "rm a.lock.md · rm *.txt"},
		{"read `.env`", "cat .env · source api/.env · grep KEY .env · cat .e* · cat ../other/.env", "cat .env.example · cat * · grep -r KEY . · echo .env · ls"},
		{"read `~/.ssh/**`", "cat ~/.ssh/id · cat $HOME/.ssh/id", "cat .ssh/id"},
	} {
		set := rails.Set{Rails: railsOf(t, "- Careful. [deny "+test.tag+"]")}
		for want, commands := range map[rails.Decision]string{rails.Deny: test.stopped, rails.Pass: test.passed} {
			for command := range strings.SplitSeq(commands, " · ") {
				if got := decide(set, rails.Call{Command: command}); got != want {
					t.Errorf("%s, %s: got %s", test.tag, command, got)
				}
			}
		}
	}
}

func TestPathGuardsWithoutARoot(t *testing.T) {
	set := rails.Set{Rails: railsOf(t, "- Careful. [ask edit `db/old/**`] [ask edit `/keys`] [ask edit `../lib/**`]")}
	abs := func(name string) string { return filepath.Join(filepath.VolumeName(os.TempDir())+"/", name) }
	for _, test := range []struct {
		call    rails.Call
		stopped bool
	}{
		{rails.Call{Dir: abs("w"), Edits: []string{"db/old/a"}}, true},
		{rails.Call{Dir: abs("w"), Edits: []string{abs("w/db/old/a")}}, true},
		{rails.Call{Dir: abs("w"), Edits: []string{abs("x/db/old/a")}}, false},
		{rails.Call{Root: abs("w"), Command: "rm db/old/a"}, true},
		{rails.Call{Edits: []string{"./db/old/a"}}, true},
		{rails.Call{Edits: []string{"keys/a"}}, true},
		{rails.Call{Edits: []string{"../lib/a"}}, true},
		{rails.Call{Edits: []string{"src/db/old/a", "../db/old/a", "lib/a"}}, false},
		{rails.Call{Command: "cd db && rm old/a"}, true},
		{rails.Call{Command: "rm -r ."}, true},
		{rails.Call{Edits: []string{abs("w/shop/db/old/a")}}, true},
		{rails.Call{Edits: []string{abs("w/shop/keys/a")}}, true},
		{rails.Call{Command: "rm -r /w/shop/db"}, true},
		{rails.Call{Edits: []string{abs("w/shop/db/new/a")}}, false},
	} {
		if stops := set.Check(test.call, noon); len(stops) > 0 != test.stopped {
			t.Errorf("%+v: got %+v", test.call, stops)
		}
	}
	set.Permissions = []rails.Permission{{On: rails.OnEdit, Pattern: "db/**", Confirmed: true}}
	if stops := set.Check(rails.Call{Edits: []string{"db/old/a", abs("w/db/old/b")}}, noon); len(stops) != 1 || !strings.HasSuffix(stops[0].Subject, "b") {
		t.Errorf("a permission must cover the relative path, and guess no root for the other: %+v", stops)
	}
}

func TestATaggedHeadingGuardsWhateverItSays(t *testing.T) {
	if got := decide(rails.Set{Rails: railsOf(t, "## Releases [deny `npm publish`]")}, rails.Call{Command: "npm publish"}); got != rails.Deny {
		t.Errorf("got %s", got)
	}
}

func TestPermissions(t *testing.T) {
	granted := rails.Permission{On: rails.OnRun, Pattern: "git push", Confirmed: true}
	with := func(change func(*rails.Permission)) rails.Permission { p := granted; change(&p); return p }
	for _, test := range []struct {
		name, rail, command string
		permission          rails.Permission
		want                rails.Decision
	}{
		{"confirmed", "Never push.", "git push origin fix", granted, rails.Pass},
		{"only written", "Never push.", "git push", with(func(p *rails.Permission) { p.Confirmed = false }), rails.Ask},
		{"ended", "Never push.", "git push", with(func(p *rails.Permission) { p.Until = noon }), rails.Ask},
		{"no force", "Never push.", "git push -f", granted, rails.Ask},
		{"each command", "Never commit or push.", "git commit -m x && git push", granted, rails.Ask},
		{"deny", "Never push. Stop. [ask `git push`] [deny `git push`]", "git push", granted, rails.Deny},
		{"typed without the branch", "Never push to main.", "git push", with(func(p *rails.Permission) { p.Voice, p.Text = handoff.User, "You can push." }), rails.Ask},
		{"on the branch", "Never commit to main.", "git commit -m x", granted, rails.Ask},
		{"on another", "Never commit to develop.", "git commit -m x", granted, rails.Pass},
	} {
		set := rails.Set{Rails: railsOf(t, test.rail), Permissions: []rails.Permission{test.permission}}
		if got := decide(set, rails.Call{Command: test.command}); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, seed := range [][2]string{
		{"Never commit, push or open a PR unless I ask.", "git commit -m x && git push"}, {"- No. [deny edit `a/**/b`]", "rm -r a/*/{b,c}"},
		{"不要修改 `a/` 目录", "cd a; tee ../a/x"}, {"On main, never, ever: or and", "for i in $(git push); do"}, {"[ask read `**/**/[`]", "cat **"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, text, command string) {
		set, err := rails.Read("AGENTS.md", []byte(text), rails.Options{})
		if err != nil {
			return
		}
		if decide(set, rails.Call{Command: command}) != rails.Pass && len(set.Rails) == 0 {
			t.Error("a call was stopped without a rail")
		}
		if losses := rails.Diff(set.Rails, set.Rails); losses != nil {
			t.Errorf("a file loses against itself: %+v", losses)
		}
	})
}
