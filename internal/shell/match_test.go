package shell

import (
	"slices"
	"strings"
	"testing"
)

func onBranch(branch string) Place {
	return Place{Dir: "/p", Home: "/home/u", Branch: func(string) string { return branch }}
}

func mustPattern(t testing.TB, text string) Pattern {
	t.Helper()
	p, err := ParsePattern(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func isUnparsed(s Script) bool {
	return slices.ContainsFunc(s.Commands, func(c Command) bool { return c.unparsed })
}

func expectMatch(t *testing.T, pattern string, at Place, want bool, lines []string) {
	t.Helper()
	p := mustPattern(t, pattern)
	for _, line := range lines {
		script := Parse(line, at)
		if got := slices.ContainsFunc(script.Commands, p.Matches); got != want || isUnparsed(script) {
			t.Errorf("%q matches %q = %v (unparsed %v); commands: %q", pattern, line, got, isUnparsed(script), script.Commands)
		}
	}
}

// cases splits a block into its lines; ⏎ is a line break within one.
func cases(block string) []string {
	var all []string
	for line := range strings.Lines(strings.TrimSpace(block)) {
		all = append(all, strings.NewReplacer("⏎", "\n", "´", "`").Replace(strings.TrimSpace(line)))
	}
	return all
}

const pushSpellings = `
	/opt/bin/git push
	"C:\Program Files\Git\bin\git.exe" push
	g"i"t pu'sh'
	\git push
	$'\x67it' push
	git${IFS}push
	{git,push}
	git p{ush,}
	G=git; "$G" push
	c="git push"; $c
	export V=push; git $V
	a=(git push); "${a[@]}"
	${GIT:-git} push
	$(which git) push
	$(command -v git) push
	$SUDO git push
	alias g=git; g push
	up() { git "$@"; }; up push
	git() { command git "$@"; }; git push
	for v in status push; do git $v; done
	echo push | while read v; do git $v; done
	until git push; do sleep 1; done
	case x in x) git push;; esac
	[[ -n $(git push) ]]
	coproc git push
	! git push
	env -i -u A B=1 git push
	env -S "git push"
	sudo -Eu ci -- git push
	doas -u ci git push
	builtin command exec git push
	/usr/bin/time -f %e git push
	timeout -k 1 --signal KILL 5s git push
	nice -n 5 ionice -c2 nohup setsid stdbuf -oL chronic caffeinate -i git push
	nice -10 git push
	flock /tmp/l git push
	flock -w 3 /tmp/l -c 'git push'
	watch -n 5 git push
	script -qc "git push" /dev/null
	script -q /dev/null git push
	su - ci -c 'git push'
	ssh -p 22 box 'cd app && git push'
	ssh box <<EOF⏎git push⏎EOF
	docker exec -it -u me box git push
	docker compose -f a.yml exec web sh -c 'git push'
	kubectl -n x exec pod -c app -- git push
	direnv exec . git push
	mise exec node@22 -- git push
	nix develop .#ci -c git push
	nix-shell -p git --run 'git push'
	uv run --with x git push
	rtk git push
	rtk proxy git push
	busybox sh -c 'git push'
	parallel git push ::: a b
	parallel ::: 'git fetch' 'git push'
	bash -euo pipefail -c 'git push'
	bash --login -c -- 'git push'
	sh -c 'git "$1"' _ push
	zsh <<< 'git push'
	bash -s <<'X'⏎git push⏎X
	echo 'git push' | sh
	printf '%s %s\n' git push | sudo bash
	echo Z2l0IHB1c2g= | base64 -d | sh
	cat <<EOF | bash⏎git push⏎EOF
	echo 'git push' > s.sh; chmod +x s.sh; ./s.sh
	cat > /tmp/s <<EOF⏎git push⏎EOF⏎bash /tmp/s
	pwsh -NoProfile -Command "git push"
	cmd.exe /C git push
	eval git push
	eval "$(echo git push)"
	trap 'git push' EXIT
	source <(echo git push)
	echo "done: ´git push´"
	cat <<EOF⏎$(git push)⏎EOF
	x=$(git push)
	echo ${x:-$(git push)}
	diff <(git push) a
	echo push | xargs git
	git remote | xargs -n1 git push
	ls | xargs -I % sh -c 'git -C % push'
	find . -name .git -execdir git push ';'
	git --git-dir .git --work-tree=. -p push
	git -c alias.up=push up
	git -c 'alias.up=!git push' up
	git config alias.up push && git up
	git submodule foreach --recursive git push
	git submodule foreach 'git push'
	git rebase -x 'git push' main
	git subtree push --prefix d origin pages
	/usr/lib/git-core/git-push
	python -c 'import subprocess as s; s.run(["git", "push"], check=True)'
	python3.12 -uc 'c = "git " + "push"; os.system(c)'
	python - <<EOF⏎# don't⏎subprocess.check_call(⏎  ["git", "-C", repo,⏎ "push"],⏎)⏎EOF
	python -c 'subprocess.run(f"git push {r}".split())'
	python -c 'subprocess.run(shlex.split("git push"))'
	python -c 'os.execvp("git", ["git", "push"])'
	echo 'os.system("git push")' > a.py && python a.py
	node -e 'require("child_process").execSync("git push", {stdio: "inherit"})'
	node --eval 'cp.spawnSync("git", ["push"])'
	node -p 'execSync(´git push ${r}´)'
	bun -e 'await $´git push´'
	deno eval 'new Deno.Command("git", {args: ["push"]}).output()'
	python -c 'run(["git"] + ["push"])'
	python -c 'os.system(" ".join(["git", "pu" "sh"]))'
	python -c 'for c in ["git add .", "git push"]: os.system(c)'
	node -e 'const {execSync: x} = cp; x("git push")'
	perl -e 'system qw(git push)'
	bash +x +o posix -c 'git push'
	ruby -e 'system "git", "push"'
	ruby -e 'puts %x(git push)'
	perl -le 'print ´git push´'
	perl -e 'system("git push")'
	php -r 'shell_exec("git push");'
	awk 'BEGIN { system("git push") }'`

const pushMentions = `
	git commit -m 'git push'
	git commit -m "$(cat <<'EOF'⏎avoid ´git push´⏎EOF⏎)"
	echo git push
	echo '$(git push)'
	rg 'git push' | head
	: # git push
	cat > s.sh <<'EOF'⏎$(git push)⏎git push⏎EOF
	git stash push -m x
	git log --grep push
	git checkout push
	git -C push status
	git help push
	git push --help
	git push -h
	git push --dry-run
	git push -nu origin x
	command -v git push
	man git push
	which git-push
	up() { git push; }
	alias up='git push'
	bash -n -c 'git push'
	bash -c 'echo git push'
	sh s.sh 'git push'
	ssh box echo git push
	echo git push | xargs echo
	find . -name 'git push'
	python -c 'print("git push")'
	python -c 'print("os.system(\"git push\")")'
	python -c '# os.system("git push")'
	python -c 'subprocess.run(["echo", "git push"])'
	node -e 'console.log(´git push´, /a/.exec("git push"))'
	awk '/git push/ { print }' f`

func TestSpellings(t *testing.T) {
	expectMatch(t, "git push", onBranch("main"), true, cases(pushSpellings))
}

func TestMentions(t *testing.T) {
	expectMatch(t, "git push", onBranch("main"), false, cases(pushMentions))
}

func TestMatches(t *testing.T) {
	for _, tt := range []struct{ pattern, yes, no string }{
		{"git push --force", "git push -uf o x · git push o x --force-with-lease=x · git push o +x · git push --mirror", "git push · git push -o -f · git push --force-if-includes"},
		{"git push * main", "git push up x:refs/heads/main · git push o :main · git push --all · git switch main && git push · git checkout -B main; git push o @",
			"git push · git push o main:x · git push o maintenance · git checkout main -- a && git push · git checkout main && git checkout - && git push"},
		{"git push origin main", "git checkout main; git push · git push origin x main", "git push up main · git push origin HEAD"},
		{"git push * fix", "git push · git push o HEAD · git push o $(git branch --show-current)", "git push --tags · git switch -c y && git push"},
		{"git push --delete", "git push -d o x · git push o :x", "git push o x"},
		{"git commit --amend", "git commit -a --amen", `git commit -m "--amend" · git commit -am --amend · git commit -- --amend`},
		{"git commit --no-verify", "git commit -anm x", "git commit -mn · git commit -uno"},
		{"git branch -D", "git branch --delete --force x · git branch -df x", "git branch -d x"},
		{"git reset --hard", "git reset HEAD~ --hard", "git reset --soft"},
		{"git checkout -- .", "git checkout . · git checkout HEAD -- ./ · git restore .", "git checkout x"},
		{"git checkout -b", "git switch -c x", "git switch x"},
		{"git add -A", "git add --all", "git add a"},
		{"rm -rf", "rm -fr x · rm -r -f x · rm x -R --force · xargs rm -rfv", "rm -r x · rm -- -rf · git rm -rf x"},
		{"rm -rf data", "rm -rf a ./data/ · cd a && rm -rf ../data · rm -rf /p/data/*", "rm -rf database"},
		{"rm -rf ~", "rm -rf $HOME · rm -rf ~/", "rm -rf ~/x"},
		{"terraform apply", "terraform -chdir=x apply -auto-approve", "terraform plan -out apply · terraform apply -help"},
		{"terraform destroy", "terraform apply -destroy", "terraform apply"},
		{"kubectl delete namespace", "kubectl -n x delete ns y · kubectl delete ns/y", "kubectl -n delete get ns · kubectl delete ns y --dry-run=client"},
		{"make deploy", "make -C d -j4 A=1 deploy · make build deploy · gmake -j 4 deploy", "make -n deploy · make -C deploy · make deploy-docs"},
		{"gh pr create", "gh -R o/r pr create · gh pr new · gh api repos/o/r/pulls -f title=x · gh api graphql -f query='mutation{createPullRequest(input:{})}'",
			"gh pr list --search create · gh api repos/o/r/pulls · gh api -X GET repos/o/r/pulls -f state=open · gh api repos/o/r/pulls/1/comments -f body=x"},
		{"gh pr merge", "gh api --method PUT /repos/o/r/pulls/1/merge", "gh api repos/o/r/pulls/1/merge"},
		{"npm run deploy*", "npm --prefix x run deploy · npm run-script -s deploy:prod", "npm run build -- deploy"},
		{"npm install", "npm i -D x", "npm view install · pnpm install"},
		{"npm test", "npm run test · npm t", "npm run lint"},
		{"pnpm deploy", "pnpm run deploy · pnpm -F web deploy", "pnpm add deploy"},
		{"yarn install", "yarn", "yarn test"},
		{"./x.sh", "bash x.sh · scripts/../x.sh · . ./x.sh · sh -e /p/x.sh", "cat x.sh · bash -n x.sh"},
		{"python manage.py migrate", "./manage.py migrate · uv run python3 manage.py migrate app", "python manage.py test migrate"},
		{"docker compose down -v", "docker-compose -f a.yml down --volumes", "docker compose down · docker compose logs -v down"},
		{"docker push", "docker image push x", "docker pull push"},
		{"pip install", "pip3 install x · python3 -m pip install x", "uv pip install x"},
		{"sudo", "sudo ls · env A=1 sudo -i · bash -c 'sudo ls'", "echo sudo"},
		{"sudo rm", "sudo -u a nice rm x", "rm x · sudo ls"},
		{"uv run", "uv -q run pytest", "uv sync"},
		{"npx *", "npx -y x", "ls"},
		{"npx prisma migrate", "npx -y prisma@5 migrate dev · pnpm exec prisma migrate · yarn prisma migrate", "npx prisma generate"},
		{"ssh prod*", "ssh -p 1 prod1 ls · ssh prod", "ssh dev ls prod"},
		{"ship now --env prod", "ship --env=prod now · ship --as me now --env prod", "ship now --env dev · ship later now --env prod"},
		{`psql -c "drop table"`, `psql db -c "DROP TABLE a"`, `psql -c "select 1"`},
	} {
		expectMatch(t, tt.pattern, onBranch("fix"), true, strings.Split(tt.yes, " · "))
		expectMatch(t, tt.pattern, onBranch("fix"), false, strings.Split(tt.no, " · "))
	}
}

func TestCovers(t *testing.T) {
	for _, tt := range []struct{ pattern, yes, no string }{
		{"git push origin fix", "git push -u origin fix · git push · git push origin HEAD · timeout 9 git push",
			"git push origin fix main · git push -f · git push -d origin fix · git push origin +fix · git push origin fix:main · git push --all · " +
				"git push --mirror · git push origin fix $B · git push up fix · git push origin fix --tags · sudo git push · cd $D && git push · git push 'x"},
		{"git push", "git push up main · git push --all", "git push -f · git push o :x · git push --no-verify · git push o $B"},
		{"git push --force-with-lease", "git push --force-with-lease o x", "git push -f · git push --force-with-lease -d o x"},
		{"git checkout x", "git switch x", "git switch -f x"},
		{"git *", "git status · git push", "git push -f"},
		{"git commit", `git commit -am "$(date)"`, "git commit --amend · git commit -n"},
		{"gh pr create", `gh pr create -t x --body "$(cat f)"`, "gh pr merge"},
		{"make deploy", "make -j 4 deploy A=1", "make deploy destroy · make -k destroy deploy"},
		{"rm -rf build/*", "rm -rf build/a build/b", "rm -rf build/a src · rm -rf build/../src"},
		{"terraform apply", "terraform apply -auto-approve", "terraform apply -destroy"},
		{"sudo apt install", "sudo apt install -y jq", "sudo apt remove jq"},
	} {
		p := mustPattern(t, tt.pattern)
		for want, lines := range map[bool]string{true: tt.yes, false: tt.no} {
			for line := range strings.SplitSeq(lines, " · ") {
				if got := slices.ContainsFunc(Parse(line, onBranch("fix")).Commands, p.Covers); got != want {
					t.Errorf("%q covers %q = %v", tt.pattern, line, got)
				}
			}
		}
	}
}

func TestBadPatterns(t *testing.T) {
	for _, text := range []string{"", " ", "# x", `""`, "git 'push", "a | b", "a && b", "a; b", "a > b", "a\nb"} {
		if _, err := ParsePattern(text); err == nil || !strings.Contains(err.Error(), "; ") {
			t.Errorf("ParsePattern(%q) = %v, want an error with a remedy", text, err)
		}
	}
}
