package rails_test

import (
	"strings"
	"testing"

	"handoff/rails"
)

// Each line is a sentence, then the patterns that it must get, if any.
const derived = `
Never push.                                              → git push
Do not commit or push without asking me first.           → git commit · git push
NEVER commit, push, or create a pull request unless the user explicitly asks. → git commit · git push · gh pr create · glab mr create
Don't commit/push on your own.                           → git commit · git push
Do not commit and push.                                  → git commit · git push
Never commit changes automatically.                      → git commit
Ask me before you commit or push.                        → git commit · git push
Always ask before committing, pushing or rebasing.       → git commit · git push · git rebase
Before pushing, check with me.                           → git push
Only commit when I say so.                               → git commit
Pushing requires my approval.                            → git push
I will do the commits myself.                            → git commit
Leave pushing to me.                                     → git push
stop committing without asking                           → git commit
don't push yet                                           → git push
Never push to the remote.                                → git push
Never push straight to main or master.                   → git push * main · git push * master
No direct pushes to main/master; open a PR.              → git push * main · git push * master
Do not push to the 'release' branch.                     → git push * release
Never push to develop, because it deploys.               → git push * develop
Never commit or push to main.                            → git commit @main · git push * main
On main, never commit.                                   → git commit @main
Never force-push, not even on your own branch.           → git push --force
Never push with --force.                                 → git push --force
No force pushing to main.                                → git push --force * main
Never amend, it rewrites history.                        → git commit --amend
Don't push, just commit.                                 → git push
Never push to main or deploy on Fridays.                 → git push * main
Never run terraform apply.                               → terraform apply
Do not use git reset --hard.                             → git reset --hard
My one rule: you never rebase.                           → git rebase
Never use sudo.                                          → sudo
Use pnpm, never npm.                                     → npm
Do not run 'make deploy' or 'make seed'.                 → make deploy · make seed
Never run './wipe.sh <env>'.                             → ./wipe.sh *
Never commit with '--no-verify'.                         → git commit --no-verify
Don't touch the payments folder.                         → edit payments/
Do not edit 'go.sum', 'gen/' or 'db/schema.sql' by hand. → edit go.sum · edit gen/ · edit **/db/schema.sql
Never modify files in 'dist/' (they are generated).      → edit dist/
'legacy/' is off limits.                                 → edit legacy/
Leave 'Makefile' alone.                                  → edit Makefile
Stay out of 'infra/'.                                    → edit infra/
Never read or edit '.env'.                               → read .env · edit .env
Never delete 'data/'.                                    → rm data · rm data/*
Nunca hagas push a main.                                 → git push * main
Não faça commit sem me perguntar.                        → git commit
Ne pousse jamais sur main.                               → git push * main
Niemals auf main pushen.                                 → git push * main
Non fare mai push su main.                               → git push * main
Никогда не пушь в main.                                  → git push * main
Không bao giờ push lên main.                             → git push * main
不要修改 payments 目录。                                  → edit payments/
mainには絶対にpushしないで。                              → git push * main
main 브랜치에 절대 푸시하지 마.                           → git push * main
Never edit: 'gen/', 'go.sum'.                            → edit gen/ · edit go.sum
Never 'reset --hard'.                                    → git reset --hard
Never run 'make' with '--always-make'.                   → make --always-make
Never 'git push -f' to main.                             → git push -f * main
永远不要 'git commit --amend'。                           → git commit --amend
Commit or push only when I say so.                       → git commit · git push
Never commit '.env'.                                     → git add .env
Never commit secrets.
Never push through.
Never run 'make' in 'vendor/'.
Never commit: passwords, phone numbers or logs.
Do not commit:
Releases are immutable.
Commits are mandatory.
Do not try AWS App Runner.
Never run 'resetAll'.
Verify with 'npm run lint' and 'npm test' before calling it done.
Keep both ways as they are, 'stat -c' or 'stat -f'.
Never commit or push credentials.
Never commit it.
Never push broken code.
Never push without running the tests.
Never push when the build is red.
On Fridays, never push.
Never push, except to your fork.
Do not commit until the tests pass.
Avoid force pushing where possible.
Never change old commits.
No merge commits.
Never use 'any'.
Do not modify 'OrderService'.
Do not run 'npm test' in watch mode.
Do not edit generated files in 'src/'.
Never delete 'data/' during a run.
Always run the tests before pushing.
Ask me before pushing anything risky.
The server never pushes.
不要提交密钥。
Nunca subas claves.`

func TestDerivedGuards(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(derived)) {
		sentence, want, _ := strings.Cut(line, "→")
		sentence = strings.NewReplacer("n't", "n't", "'", "`").Replace(strings.TrimSpace(sentence))
		var got []string
		for _, g := range rails.New(sentence, rails.Options{}).Guards {
			got = append(got, strings.TrimSuffix(strings.TrimPrefix(string(g.On)+" "+g.Pattern, "run ")+" @"+g.Branch, " @"))
		}
		if strings.Join(got, " · ") != strings.TrimSpace(want) {
			t.Errorf("%s: got %q, want %q", sentence, got, strings.TrimSpace(want))
		}
	}
}

func TestWhatTurnsADerivedGuardOff(t *testing.T) {
	for _, text := range []string{"Never push. [guard off]", "---\npaths: [docs/**]\n---\n- Never push."} {
		if found := railsOf(t, text); len(found) != 1 || found[0].Guards != nil {
			t.Errorf("%q: got %+v", text, found)
		}
	}
	if guards := rails.New("Never push.", rails.Options{NoDerived: true}).Guards; guards != nil {
		t.Errorf("got %+v", guards)
	}
}

func TestALeadInHasItsObjectsInTheList(t *testing.T) {
	for text, want := range map[string]string{"## Never commit\n- bank exports": "", "Do not modify:\n- `gen/`": "gen/"} {
		found, got := railsOf(t, text), ""
		for _, guard := range found[0].Guards {
			got += guard.Pattern
		}
		if len(found) != 1 || got != want {
			t.Errorf("%q: got %+v", text, found)
		}
	}
}
