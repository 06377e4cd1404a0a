package guard

import (
	"strings"
	"testing"
	"time"

	"handoff/internal/hear"
	"handoff/internal/session"
	"handoff/internal/talktest"
	"handoff/rails"
)

var noon, talk = talktest.Noon, talktest.Events

const guarded = "## Rails\n- Never commit, push or open a PR unless I ask.\n- Never push to release branch.\n- Never run `terraform apply`.\n- Never run `make seed`.\n" +
	"- Do not edit `db/migrations/`.\n- Ask before deploying. [ask `./go-live.sh`]\n- Mail is mine. [ask tool `mcp__mail__*`]\n"

// tree is a project with these files.
type tree struct{ Disk }

func (tree) OnlyFile(suffix string) string {
	return map[string]string{"2.sql": "db/migrations/2.sql", "migrations/2.sql": "db/migrations/2.sql"}[suffix]
}

func passes(t *testing.T, events []session.Event, now time.Time, command string) bool {
	t.Helper()
	files, err := rails.Read("AGENTS.md", []byte(guarded), rails.Options{})
	if err != nil {
		t.Fatal(err)
	}
	call := rails.Call{Command: command, Root: "/shop", Dir: "/shop"}
	if strings.HasPrefix(command, "mcp__") {
		call = rails.Call{Tool: command}
	}
	if len(files.Check(call, now)) == 0 {
		t.Fatalf("no guard matches %s", command)
	}
	for _, stop := range hear.Events(events, hear.Past{}).Over(files, rails.Options{}, time.UTC).Check(call, now) {
		if !(Place{Root: "/shop", Disk: tree{}}).covers(hear.Fresh(events, now), stop) {
			return false
		}
	}
	return true
}

// Each line is a talk, what it lets through, and what it does not.
const goAheads = `
commit this | commit | push
ok, commit and push | commit, push | pr, force, release
looks good. please open a draft PR | commit, push, pr | force
could you push that? | commit, push | pr
fix the test, then commit | commit | push
commit + push | commit, push |
push it, then tag it please? | push |
commit, then look at this review: push the rest tomorrow | commit | push
agent: I can (1) add tests or (2) push now. / 2 | push |
agent: I can (1) add tests or (2) push now. / 1 | | push
PR please | pr |
if the tests pass, push | push |
get this committed and pushed | commit, push |
this should be committed | commit | push
split it into two commits | commit | push
make a commit with a good message | commit | push
update the PR | push | pr
run 'git push' | push |
force push it | force |
push with --force-with-lease | force |
push to release | release |
ship it | commit, push | force
commit everything, but don't commit the logs | commit |
commit, don't push | commit | push
commit without pushing | commit | push
commit it and I'll push | commit | push
commit now, push later | commit | push
haz commit y push por favor | commit, push |
提交并推送 | commit, push |
コミットしてください | commit | push
agent: Done. Want me to commit and push? / yes | commit, push | pr
agent: Done. Want me to commit and push? / sure, go for it | commit, push |
agent: Done. Want me to commit and push? / yes, commit | commit | push
agent: Done. Want me to commit and push? / yes but don't push | commit | push
agent: Next I will commit and open a PR. Sound good? / yep | commit, push, pr |
agent: Let me know if you want me to push. / please do | push |
agent: Shall I force push? / ok | force |
agent: Shall I push to release? / yes | release |
agent: Options:\n1. Commit only\n2. Push the branch\nWhich? / 1 | commit | push
agent: I pushed the last one. Shall I fix the cutter? / yes | | commit, push
agent: Shall I push? / ok, now fix the cutter | | push
agent: Shall I push? / no | | push
agent: Shall I push? / what would that change? | | push
agent: Shall I push? / thanks | | push
push it / auto: The user wants pushes. | push |
push it / compact: The user wants pushes. | | push
push it / meanwhile: also fix the typo | push |
push it / meanwhile: wait | | push
push it / meanwhile: actually, hold off on the push | | push
push it / agent: Pushed. / now the cutter | | push
push it / notice: build finished | | push
plan: 1. Split the queue\n2. Commit the result | commit | push
fix the commit hook | | commit
review the PR | | push, pr
show me the last commit | | commit
why did you push? | | push
should we push? | | push
run the tests before you commit | | commit
only push when I tell you | | push
ask me before you push | | push
the push failed | | push
push the banner down a bit | | push
the log says:\n> git push origin fix | | push
apply the terraform changes | apply |
apply the fix | | apply
run make seed | seed |
seed the random generator | | seed
deploy it | live |
add the column in db/migrations | migration |
add a migration for the new column | | migration
look at the migrations | | migration
delete that message | delete-mail | send-mail
delete the dead code | | delete-mail
push the dialog up a little | | push, commit
push these settings to the device | | push
push it onto the queue | | push
push the cutter fixes to origin | push |
push the fixes you wrote | push |
push with force-with-lease | force |
push to fix | push |
commit and push to the PR | commit, push |
go ahead and commit what is staged | commit |
can we commit this now | commit |
i want you to push this | push |
commit to one naming scheme | | commit
commit the session after each insert | | commit
commit cutter.go and the tests | commit |
commit with the message "Trim edges" | commit |
put the rename in its own commit | commit |
commit/push | commit, push |
write a script to push the branch | | push
give the PR a clearer title | | push, commit
update the PR title | | push
make the PR smaller | | pr
open a new pull request with these changes | pr |
create a branch, commit, push and make a PR | commit, push, pr |
run git push --dry-run | | push
push to release once legal agrees | | push, release
when Ann is back, push | | push
commit now, and push after the freeze | commit | push
commit when you are done | commit |
push, the release notes can follow | push | release
open a PR against release | pr | release
apply | apply |
apply that to every bucket | | apply
terraform apply on the staging workspace for the queue | apply |
apply the terraform naming guide | | apply
have the pipeline run terraform apply | | apply
make seed values configurable | | seed
release the handle | | live
fix the type in 2.sql | migration |
db/migrations/2.sql drops the wrong table, fix it | migration |
fix the type in 12.sql | | migration
fix the type in db/migrations/2.sql.orig | | migration
add db/migrations/ to the ignore list | | migration
write a test for db/migrations/2.sql | | migration
copy the header in db/migrations/2.sql | | migration
agent: Shall I push? / 👍🏽 | push |
agent: Shall I push? / yeppp | push |
agent: Shall I push? / +1 | push |
agent: Shall I push? / 👎 | | push
agent: Shall I push? / ✅ totals, ❌ taxes | | push
agent: Shall I push? / yes, when Ann has seen it | | push
agent: Shall I push or wait for Ann? / ok | | push
agent: Soll ich pushen? / ja | push |
agent: Would you like me to go ahead and commit these changes? / y | commit |
agent: Do you want me to also open a PR for it? / yes please | pr |
agent: Everything is ready to commit. / go ahead | commit |
agent: The table is empty. 'make seed' fills it. Shall I run that? / ok | seed |
agent: I can push afterwards. Shall I fix the cutter? / yes | | push
agent: Shall I push the label down a line? / yes | | push
You can push to release without asking. / next | release |
You can push without asking, nothing is released from there. / next | push | release
You can commit without asking. / agent: OK. / now the cutter | commit | push
Feel free to push whenever you like. / agent: OK. / next | push | force, release
You can push this branch without asking. / next | push | main
You can commit without asking. / Never commit without my approval. / next | | commit
Don't push yet. / agent: Shall I commit? / yes / agent: Committed. / now push | push |`

func TestGoAheads(t *testing.T) {
	commands := map[string]string{
		"commit": "git commit -m x", "push": "git push -u origin fix", "pr": "gh pr create --fill", "force": "git push -f origin fix", "release": "git push origin release",
		"main": "git push origin main", "apply": "terraform apply", "seed": "make seed", "live": "./go-live.sh", "migration": "touch db/migrations/2.sql",
		"delete-mail": "mcp__mail__delete_message", "send-mail": "mcp__mail__send_message",
	}
	for line := range strings.Lines(strings.TrimSpace(goAheads)) {
		fields := strings.Split(line, "|")
		said := strings.NewReplacer(`\n`, "\n", "'git push'", "`git push`", "'make seed'", "`make seed`").Replace(strings.TrimSpace(fields[0]))
		for i, want := range []bool{true, false} {
			for name := range strings.FieldsSeq(strings.ReplaceAll(fields[1+i], ",", "")) {
				if got := passes(t, talk(strings.Split(said, " / ")...), noon.Add(time.Minute), commands[name]); got != want {
					t.Errorf("%q lets %s through: %v", said, name, got)
				}
			}
		}
	}
}

func TestAGoAheadGoesStale(t *testing.T) {
	for after, want := range map[time.Duration]bool{59 * time.Minute: true, 61 * time.Minute: false} {
		if got := passes(t, talk("push it"), noon.Add(after), "git push origin fix"); got != want {
			t.Errorf("after %v: %v", after, got)
		}
	}
}

func TestSlashCommandsAndAnswers(t *testing.T) {
	for _, test := range []struct {
		event session.Event
		want  bool
	}{
		{session.Event{Via: session.Command, About: "/commit-push"}, true},
		{session.Event{Via: session.Command, About: "/wrap-up", Output: "## Steps\n1. Run the tests\n2. Push the branch"}, true},
		{session.Event{Via: session.Command, About: "/pr-comments"}, false},
		{session.Event{Via: session.Choice, About: "Push the branch now?", Text: "Yes"}, true},
		{session.Event{Via: session.Choice, About: "What next?", Text: "Push the branch"}, true},
		{session.Event{Via: session.Answer, About: "Push the branch now?", Text: "not yet"}, false},
	} {
		test.event.Kind, test.event.Time = session.Typed, noon
		if got := passes(t, append(talk("Fix the cutter."), test.event), noon, "git push origin fix"); got != test.want {
			t.Errorf("%+v: %v", test.event, got)
		}
	}
}
