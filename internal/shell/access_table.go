package shell

const recursiveAliases = "-r=--recursive -R=--recursive -f=--force"

// noFlag fills a list of flags that must be set but has no member.
const noFlag = "none"

func fileUseFor(name string) (fileUse, bool) {
	switch name {
	case "cat", "tac", "nl", "less", "more", "bat", "strings", "xxd", "od", "hexdump", "base64", "base32", "diff", "cmp", "comm", "paste",
		"rev", "fold", "column", "uniq", "zcat", "view", "get-content":
		return fileUse{role: reads}, true
	case "head", "tail":
		return fileUse{role: reads, tool: tool{valued: "-n -c --lines --bytes"}}, true
	case "cut":
		return fileUse{role: reads, tool: tool{valued: "-d -f -c -b"}}, true
	case "sort":
		return fileUse{role: reads, output: "-o --output", tool: tool{valued: "-o --output -k -t"}}, true
	case "grep", "rg", "ag", "ack":
		return fileUse{role: reads, lead: "-e --regexp -f --file", input: "-f --file", tool: tool{
			valued: "-e --regexp -f --file -A -B -C -m -g --glob -t --type --include --exclude --exclude-dir --max-count --context"}}, true
	case "jq", "yq":
		return fileUse{role: reads, lead: "-f --from-file", writesWith: "-i --inplace --in-place"}, true
	case "sed":
		return fileUse{role: reads, lead: "-e --expression -f --file", writesWith: "--in-place",
			tool: tool{valued: "-e --expression -f --file", attached: "-i -I", aliases: "-i=--in-place -I=--in-place"}}, true
	case "awk":
		return fileUse{role: reads, lead: "-f"}, true
	case "perl", "ruby":
		return fileUse{lead: "-e -E", writesWith: "-i", readsWith: "-n -p"}, true
	case "rm", "rmdir", "unlink", "shred", "trash", "remove-item", "del":
		return fileUse{role: writes, tool: tool{aliases: recursiveAliases}}, true
	case "rimraf":
		return fileUse{role: formats}, true
	case "tee", "sponge":
		return fileUse{role: writes, tool: tool{aliases: "-a=--append"}}, true
	case "touch", "truncate", "mkdir":
		return fileUse{role: writes, tool: tool{valued: "-s --size -d -t -r"}}, true
	case "vi", "vim", "nvim", "nano", "ed", "ex", "emacs", "dos2unix", "unix2dos":
		return fileUse{role: writes, tool: tool{valued: "-c"}}, true
	case "chmod", "chown", "chgrp":
		return fileUse{role: writes, lead: "--reference -x -w -r", tool: tool{aliases: "-R=--recursive"}}, true
	case "patch":
		return fileUse{role: writes, input: "-i --input", output: "-o", tool: tool{valued: "-i --input -o -p -d"}}, true
	case "cp", "install":
		return fileUse{role: copies, tool: tool{valued: "-t --target-directory -m -o -g",
			aliases: recursiveAliases + " -a=--recursive --archive=--recursive -t=--target-directory"}}, true
	case "rsync", "scp":
		return fileUse{role: copies, tool: tool{valued: "-e --exclude --include --filter -i",
			aliases: "-r=--recursive -a=--recursive --archive=--recursive -n=--dry-run"}}, true
	case "mv":
		return fileUse{role: moves, tool: tool{valued: "-t --target-directory", aliases: "-f=--force -t=--target-directory"}}, true
	case "ln":
		return fileUse{role: links, tool: tool{valued: "-t --target-directory", aliases: "-f=--force -s=--symbolic -t=--target-directory"}}, true
	case "curl":
		return fileUse{output: "--output", input: "--upload-file"}, true
	case "wget":
		return fileUse{output: "-O --output-document", tool: tool{valued: "-O --output-document"}}, true
	case "tar":
		return fileUse{tool: tool{valued: "-C --directory -f", aliases: "-C=--directory"}}, true
	case "unzip":
		return fileUse{tool: tool{valued: "-d", aliases: "-d=--directory"}}, true
	case "dd", "apply_patch":
		return fileUse{}, true
	case "gofmt", "goimports", "gofumpt", "shfmt", "prettier", "eslint", "stylelint", "markdownlint":
		return fileUse{writesWith: "-w --write --fix", tool: tool{valued: "--config -c --ext -i -local"}}, true
	case "ruff", "biome":
		return fileUse{lead: noFlag, writesWith: "--write --fix", tool: tool{valued: "--config --select --exclude"}}, true
	case "clang-format", "autopep8", "yapf":
		return fileUse{writesWith: "-i --in-place"}, true
	case "black", "isort", "rustfmt":
		return fileUse{role: formats, readsWith: "--check --check-only --diff", tool: tool{valued: "-l --line-length --config --edition --exclude"}}, true
	}
	return fileUse{}, false
}
