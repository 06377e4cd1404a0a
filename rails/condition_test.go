package rails_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"handoff/rails"
)

func TestConditions(t *testing.T) {
	long := strings.Repeat("sudo is one word of a long text (\n", 30_000)
	passed, failed, edit := rails.Step{Command: "cd . && make lint", Passed: true}, rails.Step{Command: "make lint"}, rails.Step{}
	for _, c := range []struct {
		tag, command string
		earlier      []rails.Step
		stops        bool
	}{
		{"`git commit` on `trunk`", "git commit", nil, true},
		{"`git commit` on `trunk`", "git switch -c side && git commit", nil, false},
		{"`git commit` on `rel/*`", "git checkout rel/2; git commit", nil, true},
		{"`git push -f` unless `git push --force-with-lease`", "git push --force-with-lease origin side", nil, false},
		{"`git push -f` unless `git push --force-with-lease`", "git push -f origin side", nil, true},
		{"`git push` unless `git push * side`", "git push origin side trunk", nil, true},
		{"`npm run` unless `npm run dev` unless `npm run lint`", "npm run lint && npm run dev", nil, false},
		{"`npm run` unless `npm run dev`", "npm run dev; npm run ship", nil, true},
		{"edit `db/` unless `db/seeds/`", "rm db/seeds/a.sql", nil, false},
		{"edit `db/` unless `db/seeds/`", "rm -r db", nil, true},
		{"`git commit` containing `WIP`", "git commit -m \"$(cat <<'E'\nwip: more\nE\n)\"", nil, true},
		{"`git commit` containing `WIP`", "git commit -F - <<E\nWip\nE", nil, true},
		{"`git commit` containing `WIP`", "echo wip > m; git commit -F m", nil, true},
		{"`git commit` containing `WIP`", "echo wip; git commit -m done", nil, false},
		{"`git commit` containing `long text`", "git commit -F - <<'E'\n" + long + "E", nil, true},
		{"`sudo *`", "cat > a <<'E'\n" + long + "E", nil, false},
		{"`sudo *`", "cat > a <<E\n" + long + "$(sudo id)\nE", nil, true},
		{"`git push` without `make lint`", "(make lint && git add .) && git push", nil, false},
		{"`git push` without `make lint`", "make lint || git push", nil, true},
		{"`git push` without `make lint`", "! make lint && git push", nil, true},
		{"`git push` without `make lint`", "make lint | tail && git push", nil, true},
		{"`git push` without `make lint`", "echo $(make lint) && git push", nil, true},
		{"`git push` without `make lint`", "make lint && rm a.c && git push", nil, true},
		{"`git push` without `make lint`", "git push", []rails.Step{{Command: "ls > /tmp/list"}, passed, edit}, false},
		{"`git push` without `make lint`", "git push", []rails.Step{edit, passed}, true},
		{"`git push` without `make lint`", "git push", []rails.Step{failed, passed}, true},
		{"`git push` without `make lint`", "rm a.c; git push", []rails.Step{passed}, true},
		{"edit `lib/`", "echo x > shortcut", nil, true},
		{"edit `lib/`", "rm shortcut", nil, false},
	} {
		set, err := rails.Read("AGENTS.md", []byte("- A rule. [ask "+c.tag+"]\n"), rails.Options{})
		if err != nil || len(set.Faults) > 0 || set.Rails[0].Guards[0].Tag().String() != "[ask "+c.tag+"]" {
			t.Fatalf("%s does not read back: %v %v", c.tag, err, set)
		}
		call := rails.Call{
			Command: c.command, Root: "/depot", Branch: func(string) string { return "trunk" }, Earlier: slices.Values(c.earlier),
			Leads: func(path string) string {
				return map[bool]string{true: "/depot/lib/a.c"}[strings.HasSuffix(path, "shortcut")]
			},
		}
		if stops := len(set.Check(call, time.Now())) > 0; stops != c.stops {
			t.Errorf("%s on %.80q after %v: stops is %t", c.tag, c.command, c.earlier, stops)
		}
	}
}

func TestATagThatCannotWorkIsAFault(t *testing.T) {
	for _, tag := range []string{
		"[deny: `a`]", "[Ask=`a`]", "[ask `a` when `b`]", "[ask `a` on `b` on `c`]", "[ask `a` unless `a`]", "[ask edit `a` containing `b`]", "[allow `a` on `b`]",
	} {
		set, _ := rails.Read("AGENTS.md", []byte("- A rule. "+tag+"\n"), rails.Options{})
		grants := slices.ContainsFunc(set.Permissions, func(p rails.Permission) bool { return p.Pattern != "" })
		if len(set.Faults) != 1 || grants {
			t.Errorf("%s: %+v", tag, set)
		}
	}
}

func TestAConditionThatIsAddedIsALoss(t *testing.T) {
	read := func(tag string) []rails.Rail {
		set, _ := rails.Read("AGENTS.md", []byte("- A rule. [ask `a`"+tag+"]\n"), rails.Options{})
		return set.Rails
	}
	for _, tag := range []string{" on `b`", " unless `a b`", " containing `b`", " without `b`"} {
		if len(rails.Diff(read(""), read(tag))) != 1 || len(rails.Diff(read(tag), read(""))) != 0 {
			t.Errorf("with%s", tag)
		}
	}
}
