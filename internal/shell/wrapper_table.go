package shell

const (
	// toolsWithWrappers have a subcommand that runs another program.
	toolsWithWrappers = "npm pnpm yarn bun uv poetry pipenv pdm hatch rye pixi pipx conda mamba micromamba bundle direnv mise asdf rbenv pyenv " +
		"fnm nvm volta rustup nix devbox docker podman docker-compose podman-compose kubectl oc op doppler dotenvx aws-vault go tmux"

	// wrapperGlobals take a value before such a subcommand.
	wrapperGlobals = "-f --file -p --project-name --profile --env-file --project-directory --directory --project -C"

	containerFlags = "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network --entrypoint --platform --mount -l --label -m --index"
	uvFlags        = "--with --with-requirements --from -p --python --project --package --extra --group --env-file --index"
)

// wrapperFor describes a wrapper, named by its program and any subcommands.
func wrapperFor(name string) (wrapper, bool) {
	switch name {
	case "sh", "bash", "zsh", "dash", "ksh", "ash", "mksh", "fish", "csh", "tcsh", "pwsh", "cmd":
		return wrapper{kind: shell, valued: "-o -O --rcfile --init-file", inert: "-n", incidental: true}, true
	case "source", ".":
		return wrapper{kind: sourcer, incidental: true}, true
	case "eval":
		return wrapper{kind: inShell, joins: true}, true
	case "command", "builtin", "noglob", "nocorrect":
		return wrapper{kind: inShell, inert: "-v -V"}, true
	case "python":
		return wrapper{kind: interpreter, valued: "-W -X -c", commandFlag: "-m", inert: "-c", incidental: true}, true
	case "node", "tsx", "ts-node":
		return wrapper{kind: interpreter, valued: "-r --require --import --loader", inert: "-e -p --eval --print --test --check -c", incidental: true}, true
	case "ruby", "perl", "php":
		return wrapper{kind: interpreter, valued: "-I -M -d", inert: "-e -E -r -c -l -i", incidental: true}, true
	case "xargs":
		return wrapper{kind: mapper, valued: "-I -J -n -P -L -s -d -E -a --max-args --max-procs --delimiter --arg-file"}, true
	case "parallel":
		return wrapper{kind: mapper, valued: "-I -j --jobs -n -N -S -a --colsep --joblog", inert: "--dry-run"}, true
	case "sudo", "doas", "pkexec", "run0":
		return wrapper{valued: "-u --user -g --group -h --host -p --prompt -C -r -t -T -U", chdir: "-D --chdir", inert: "-l -v", elevated: true, readsInput: true}, true
	case "su", "runuser":
		return wrapper{valued: "-s --shell -g -u", scriptFlag: "-c --command", skip: 1, dashes: true, elevated: true, readsInput: true}, true
	case "ssh":
		return wrapper{valued: "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w", skip: 1, joins: true, remote: true, elevated: true, readsInput: true}, true
	case "env":
		return wrapper{valued: "-u --unset -P", scriptFlag: "-S --split-string", chdir: "-C --chdir"}, true
	case "timeout":
		return wrapper{valued: "-s --signal -k --kill-after", skip: 1}, true
	case "flock":
		return wrapper{valued: "-w --timeout -E", scriptFlag: "-c --command", skip: 1}, true
	case "script":
		return wrapper{scriptFlag: "-c --command", skip: 1}, true
	case "watch":
		return wrapper{valued: "-n --interval", joins: true}, true
	case "tmux new", "tmux new-session", "tmux new-window", "tmux split-window":
		return wrapper{valued: "-s -n -t -x -y", chdir: "-c", joins: true}, true
	case "nix-shell":
		return wrapper{scriptFlag: "--run --command", skip: maxRounds}, true
	case "nice", "ionice":
		return wrapper{valued: "-n --adjustment -c --class"}, true
	case "time", "stdbuf":
		return wrapper{valued: "-f --format -o --output -i -e"}, true
	case "strace", "ltrace":
		return wrapper{valued: "-o -e -s -p"}, true
	case "rtk":
		return wrapper{filler: "proxy err test summary"}, true
	case "exec":
		return wrapper{valued: "-a"}, true
	case "caffeinate":
		return wrapper{valued: "-t -w"}, true
	case "sshpass", "xvfb-run", "wsl":
		return wrapper{valued: "-p -f -d -s -n -u"}, true
	case "dotenv":
		return wrapper{valued: "-e -f -v", filler: "run", dashes: true}, true
	case "taskset", "chrt", "chroot", "gosu", "faketime", "direnv exec", "nvm exec", "rustup run":
		return wrapper{skip: 1}, true
	case "nohup", "setsid", "chronic", "unbuffer", "busybox", "toybox", "cross-env", "winpty", "xcrun", "arch", "fakeroot", "proxychains",
		"torsocks", "corepack":
		return wrapper{}, true
	case "npx", "npm exec", "npm x", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "bun x":
		return wrapper{valued: "-p --package -w --workspace", scriptFlag: "-c --call", incidental: true}, true
	case "uv run", "uvx", "uv tool run":
		return wrapper{valued: uvFlags, chdir: "--directory", incidental: true}, true
	case "poetry run", "pipenv run", "pdm run", "hatch run", "rye run", "pixi run", "pipx run", "bundle exec", "asdf exec", "rbenv exec",
		"pyenv exec", "fnm exec", "volta run", "devbox run", "go tool":
		return wrapper{valued: "-e --spec --node --using", incidental: true}, true
	case "conda run", "mamba run", "micromamba run":
		return wrapper{valued: "-n --name -p --prefix", chdir: "--cwd", incidental: true}, true
	case "mise exec", "mise x", "op run", "doppler run", "dotenvx run", "aws-vault exec":
		return wrapper{scriptFlag: "--command", dashes: true, incidental: true}, true
	case "nix develop", "nix shell":
		return wrapper{skip: maxRounds, commandFlag: "-c --command", incidental: true}, true
	case "docker exec", "docker run", "docker container exec", "docker container run", "docker compose exec", "docker compose run",
		"podman exec", "podman run", "podman compose exec", "podman compose run":
		return wrapper{valued: containerFlags, skip: 1, remote: true}, true
	case "kubectl exec", "oc exec":
		return wrapper{valued: "-n --namespace -c --container --context", skip: 1, dashes: true, remote: true}, true
	}
	return wrapper{}, false
}
