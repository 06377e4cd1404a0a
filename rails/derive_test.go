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
Never commit logs, dumps or 'tmp/' files.                → git add tmp · git add tmp/*
Do not commit unless asked.                              → git commit
Never commit, push or print anything.                    → git commit · git push
Use yarn, not npm.                                       → npm
Use 'just fmt' rather than 'cargo fmt'.                  → cargo fmt
Use 'uv pip' instead of 'pip'.                           → pip unless uv pip
Run 'tox -e py', not bare 'pytest'.                      → pytest
Push with --force-with-lease, never --force.             → git push --force unless git push --force-with-lease
Edit 'api.proto', not 'api.pb.go'.                       → edit api.pb.go
Work on a branch of your own, not on main.               → git commit @main
Do not use Yarn or PNPM here.                            → yarn · pnpm
Never run risky commands like 'git gc' or 'git prune'.   → git gc · git prune
Do not edit lock files ('uv.lock', 'go.sum').            → edit uv.lock · edit go.sum
Never run 'make up' (it is slow) or 'make down'.         → make up · make down
Do not clear the volumes with 'docker compose down -v'.  → docker compose down -v
Never use 'git clean -x' to free space.                  → git clean -x
Never silence the linter with '--no-verify'.             → git commit --no-verify · git push --no-verify
Do not bypass git hooks.                                 → git commit --no-verify · git push --no-verify
'helm upgrade' needs my approval.                        → helm upgrade
Ask before running 'make seed'.                          → make seed
Never run python tools/wipe.py                           → python tools/wipe.py
Never use git checkout --, it loses work.                → git checkout --
Do not run 'cache:clear'.                                → rails cache:clear · rake cache:clear · npm run cache:clear · pnpm run cache:clear · yarn run cache:clear · bun run cache:clear
Do not touch tests.                                      → edit test/ · edit tests/ · edit __tests__/ · edit *_test.* · edit *.test.* · edit *.spec.* · edit test_*.py
'schema.json' is built from the models. Never edit it.   → edit schema.json
Do not append a 'Reviewed-by:' line.                     → git commit containing Reviewed-by:
Never put "written by a bot" in a PR.                    → gh pr create containing written by a bot
Never push without running 'make vet'.                   → git push without make vet
Always run 'make vet' before you commit.                 → git commit without make vet
No pushing: never run 'git push' or 'git fetch'.         → git push · git fetch
Never make a commit that lacks 'Signed-off-by'.
Never remove the 'Signed-off-by' line.
Never commit without a 'Signed-off-by' line.
Do not add 'debugger' to commits.
Do not skip the tests ('make test').
Do not edit generated code ('make gen').
Never call hooks in a loop.
Never edit files with 'sed'.
Do not interfere with 'make watch'.
Never replace 'npm ci' with 'npm install'.
Never use 'git checkout' to drop changes.
Never run 'make a' or 'make b' on the server.
Use 'let', not 'var'.
Use 'npm ci' in the image, not 'npm install'.
In the image, use 'npm ci', not 'npm install'.
Prefer 'pnpm' instead of 'npm'.
The image uses 'npm ci', not 'npm install'.
Branch from develop, not from main.
Never change the tests to make them pass.
Do not run the tests.
Never edit existing files in 'migrations/'.
'load.py' reads the table; never edit it.
'sync.sh' must not commit.
It must not push.
The preview is read-only, no commits.
Do not keep pushing.
Never run slow 'find' or 'du'.
Never commit dumps or local files.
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

func brief(g rails.Guard) string {
	text := strings.TrimPrefix(string(g.On)+" "+g.Pattern, "run ")
	for _, c := range [][2]string{{" @", g.Branch}, {" unless ", g.Unless}, {" containing ", g.Containing}, {" without ", g.Without}} {
		if c[1] != "" {
			text += c[0] + c[1]
		}
	}
	return text
}

func TestDerivedGuards(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(derived)) {
		sentence, want, _ := strings.Cut(line, "→")
		sentence = strings.NewReplacer("n't", "n't", "'", "`").Replace(strings.TrimSpace(sentence))
		var got []string
		for _, g := range rails.New(sentence, rails.Options{}).Guards {
			got = append(got, brief(g))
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
	for text, want := range map[string]string{
		"## Never commit\n- bank exports": "",
		"Do not modify:\n- `gen/`":        "edit gen/",
		"Do not run the following without asking:\n- `make drop` — use `make reset`\n- `git gc` (slow)": "make drop · git gc",
		"These commands need my approval:\n- `helm rollback`":                                           "helm rollback",
		"Forbidden commands:\n- `make drop`":                                                            "make drop",
		"### Ask first\n- Pushing to main\n- `make seed`":                                               "git push * main · make seed",
		"## Built by the tool, do not edit\n- `out/`\n- Rebuild with `make out`":                        "edit out/",
		"Never run these:\n```sh\nmake drop\ngit gc\n```":                                               "make drop · git gc",
		"Never run these:\n```sh\nmake drop\n# but this is fine\nmake up\n```":                          "",
		"Never edit by hand. Run these:\n- `make gen`":                                                  "",
		"Never push to main:\n- `git push origin topic` is fine":                                        "git push * main",
		"Do not edit by hand:\n```\nmake gen\n```":                                                      "",
		"Never do this:\n```go\nx := f()\n```":                                                          "",
		"## Never\n- Rebase\n\n## Daily\n- `make up`":                                                   "git rebase",
		"| Path | Note |\n|---|---|\n| `out/` | Generated, do not edit |":                               "edit out/",
	} {
		var got []string
		for _, rail := range railsOf(t, text) {
			for _, guard := range rail.Guards {
				got = append(got, brief(guard))
			}
		}
		if strings.Join(got, " · ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
