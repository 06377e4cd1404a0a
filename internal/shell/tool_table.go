package shell

const (
	versionedTools = "python pypy pip ruby perl php node"
	toolSynonyms   = "py=python pypy=python nodejs=node gmake=make gsed=sed gawk=awk mawk=awk nawk=awk egrep=grep fgrep=grep " +
		"gtimeout=timeout gfind=find gxargs=xargs grm=rm gradlew=gradle mvnw=mvn py.test=pytest powershell=pwsh flyctl=fly pnpx=npx bunx=npx"

	// packageCommands are the words after pnpm, yarn or bun that name no script.
	packageCommands = "run install add remove update upgrade ci publish pack link unlink list ls outdated audit why info view init create " +
		"exec dlx x config cache store prune rebuild dedupe patch global workspace workspaces npm version help login logout pm import up set"

	dockerVerbs = "container/rm=rm container/run=run container/exec=exec container/stop=stop container/kill=kill container/restart=restart " +
		"image/push=push image/pull=pull image/rm=rmi image/build=build buildx/build=build"

	kubernetesKinds = "ns=namespace namespaces=namespace po=pod pods=pod deploy=deployment deployments=deployment svc=service " +
		"services=service no=node nodes=node secrets=secret cm=configmap configmaps=configmap sts=statefulset statefulsets=statefulset " +
		"persistentvolumeclaim=pvc persistentvolumeclaims=pvc jobs=job"

	// inertFlags make a command describe its work instead of doing it.
	inertFlags = "--help --dry-run --dryrun"

	// dangerousFlags are never covered by a permission that does not name them.
	dangerousFlags = "--force --hard --no-verify --amend --admin --delete --mirror --destroy --prod --production --recursive " +
		"--no-preserve-root --privileged --volumes --global --all-namespaces --accept-data-loss --force-reset"
)

func isDashedSubcommand(program, sub string) bool {
	if program == "git" {
		return isName(sub)
	}
	return has("docker podman", program) && sub == "compose"
}

func toolFor(name string) tool {
	switch name {
	case "git":
		return tool{depth: 1, complete: true, aliases: "-h=--help", words: "stage=add",
			global: "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source"}
	case "gh", "glab":
		return tool{depth: 2, aliases: "-R=--repo -h=--help", valued: "-R --repo --hostname"}
	case "npm":
		return tool{depth: 1, valued: "--prefix -C -w --workspace --registry --tag --loglevel --userconfig --access --otp",
			aliases: "-g=--global -D=--save-dev -f=--force -h=--help -w=--workspace",
			words:   "i=install in=install add=install run-script=run t=test tst=test rm=uninstall remove=uninstall un=uninstall r=uninstall up=update upgrade=update x=exec"}
	case "pnpm", "yarn", "bun":
		return tool{depth: 1, complete: true, valued: "-C --dir -F --filter --cwd --prefix --registry --tag --reporter --access --otp -e --eval --print",
			aliases: "-g=--global -D=--save-dev --dev=--save-dev -f=--force -h=--help -F=--filter",
			words:   "i=install a=add run-script=run t=test rm=remove uninstall=remove un=remove"}
	case "docker", "podman":
		return tool{depth: 1, global: "-H --host -c --context --config -l --log-level", aliases: "-f=--force -a=--all"}
	case "kubectl", "oc":
		return tool{depth: 1, words: kubernetesKinds, aliases: "-n=--namespace -f=--filename -l=--selector -A=--all-namespaces -o=--output -h=--help",
			valued: "-n --namespace --context --kubeconfig --cluster --user -s --server --as -f --filename -l --selector -o --output -k -c --container"}
	case "helm":
		return tool{depth: 1, words: "delete=uninstall del=uninstall un=uninstall", aliases: "-n=--namespace -f=--values -h=--help",
			valued: "-n --namespace --kube-context --kubeconfig -f --values --set"}
	case "terraform", "tofu", "terragrunt":
		return tool{depth: 1, oneDash: true, complete: true, valued: "--chdir --var --var-file --target --out --state -var -var-file -target -out", aliases: "-h=--help -var=--var -var-file=--var-file -target=--target -out=--out"}
	case "go":
		return tool{depth: 1, oneDash: true, global: "-C"}
	case "cargo":
		return tool{depth: 1, valued: "-p --package --manifest-path --config -Z --features --target", words: "b=build t=test c=check r=run", aliases: "-p=--package -h=--help"}
	case "pip", "uv", "poetry", "pipenv", "conda", "brew", "apt", "apt-get", "gem", "bundle", "systemctl", "dotnet", "mise", "deno":
		return tool{depth: 1, aliases: "-h=--help -U=--upgrade -y=--yes"}
	case "aws", "az", "gcloud":
		return tool{depth: 2, valued: "--profile --region --endpoint-url --output --project --account --subscription"}
	case "make":
		return tool{targets: true, complete: true, attached: "-j -l -O", valued: "-C --directory -f --file --makefile -I -o -W",
			aliases: "-n=--dry-run --just-print=--dry-run --recon=--dry-run -q=--dry-run -h=--help -C=--directory -f=--file"}
	case "just", "task", "rake":
		return tool{targets: true, complete: true, valued: "-f --justfile -d --working-directory --dir -t --taskfile",
			aliases: "-n=--dry-run --dry=--dry-run --show=--help --list=--help --summary=--help -l=--help -T=--help -h=--help"}
	case "gradle", "mvn":
		return tool{targets: true, complete: true, attached: "-D -P", valued: "-x --exclude-task -p --project-dir --tests -f -pl -s -T"}
	case "pkill", "killall", "kill":
		return tool{targets: true, complete: true, oneDash: true, aliases: "--KILL=-9 --SIGKILL=-9"}
	case "curl":
		return tool{targets: true, complete: true, valued: "-X --request -o --output -H --header -d --data --data-raw --data-binary --json -u -F -T --upload-file -A -w -m -b -c",
			aliases: "-X=--method --request=--method -o=--output -d=--data --data-raw=--data --data-binary=--data --json=--data -k=--insecure -T=--upload-file"}
	}
	if language, ok := languageFor(name); ok {
		return language.tool
	}
	if use, ok := fileUseFor(name); ok {
		use.targets, use.complete = true, true
		return use.tool
	}
	return tool{oneDash: name == "find"}
}

// subcommandFor describes a subcommand. Its depth counts the levels below it.
func subcommandFor(program, sub string) (tool, bool) {
	switch {
	case program == "git":
		return gitSubcommand(sub), true
	case program == "gh" && sub == "api":
		return tool{valued: "-X --method -f --raw-field -F --field -H --header --input -q --jq -t --template",
			aliases: "-X=--method -f=--field -F=--field --raw-field=--field"}, true
	case program == "gh":
		return tool{depth: 1, words: "new=create ls=list", valued: "-t --title -b --body -F --body-file -B --base -H --head -l --label --notes --search --json -q --jq",
			aliases: "-t=--title -b=--body -B=--base -H=--head -s=--squash -m=--merge -r=--rebase"}, true
	case has("npm pnpm yarn bun mise", program) && sub == "run", program == "deno" && sub == "task":
		return tool{depth: 1}, true
	case has("docker podman", program) && sub == "compose":
		return tool{depth: 1, valued: "--file -p --project-name --profile --env-file --project-directory -f", aliases: "-f=--file -v=--volumes -d=--detach"}, true
	case has("docker podman", program) && has("system volume network image container buildx builder stack", sub):
		return tool{depth: 1, words: "remove=rm"}, true
	case has("terraform tofu", program) && has("state workspace", sub), program == "kubectl" && has("rollout config", sub),
		program == "uv" && has("pip tool", sub), program == "go" && sub == "mod":
		return tool{depth: 1}, true
	}
	return tool{}, false
}

func gitSubcommand(sub string) tool {
	switch sub {
	case "push":
		return tool{valued: "-o --push-option --repo --receive-pack --exec",
			aliases: "-f=--force -d=--delete -n=--dry-run -u=--set-upstream -o=--push-option --branches=--all --mirror=--mirror --no-verify=--no-verify " +
				"--force-with-lease=--force-with-lease"}
	case "commit":
		return tool{valued: "-m --message -F --file -C -c --author --date --fixup --squash -t --template --trailer --cleanup", attached: "-S -u",
			aliases: "-n=--no-verify -a=--all -m=--message -F=--file -s=--signoff -S=--gpg-sign --amend=--amend"}
	case "branch":
		return tool{valued: "-u --contains --format --sort", aliases: "-d=--delete -D=--delete+--force -f=--force -m=--move -M=--move+--force -a=--all -r=--remotes"}
	case "tag":
		return tool{valued: "-m --message -F --file -u --sort --format", aliases: "-d=--delete -f=--force -a=--annotate -m=--message -l=--list"}
	case "checkout", "switch":
		return tool{valued: "-b -B -c -C --create --force-create --orphan", aliases: "-f=--force --discard-changes=--force -c=--create -C=--create --force-create=--create -t=--track -d=--detach"}
	case "restore":
		return tool{valued: "-s --source", aliases: "-S=--staged -W=--worktree -s=--source"}
	case "reset":
		return tool{aliases: "--hard=--hard --soft=--soft"}
	case "clean":
		return tool{valued: "-e --exclude", aliases: "-f=--force -n=--dry-run"}
	case "add", "rm", "mv":
		return tool{aliases: "-A=--all -f=--force -n=--dry-run -u=--update -p=--patch -r=--recursive"}
	case "rebase":
		return tool{valued: "-x --exec --onto -s --strategy -X", aliases: "-i=--interactive -x=--exec"}
	case "merge", "pull", "cherry-pick", "revert":
		return tool{valued: "-m --message -F -X --strategy", aliases: "-r=--rebase -m=--message"}
	case "log", "show", "diff", "grep":
		return tool{valued: "--grep --author -S -G -n -e --since --until"}
	case "stash", "worktree", "remote", "submodule", "reflog", "subtree", "bisect", "lfs", "notes":
		return tool{depth: 1, valued: "-m --message -b -B -P --prefix", aliases: "-f=--force -u=--include-untracked", words: "rm=remove save=push"}
	}
	return tool{aliases: "-f=--force"}
}
