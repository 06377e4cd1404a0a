package shell

// A language says how to find an interpreter's code, and how that code is written.
type language struct {
	tool
	codeFlags string // flags whose value is code
	comment   string
	backticks bool // `text` runs a shell
	multiline bool // any string may span lines
}

// Functions, by name alone, across the languages.
const (
	runningFunctions = "system popen Popen run call check_call check_output getoutput getstatusoutput exec execSync execFile execFileSync " +
		"spawn spawnSync execa execaSync execaCommand shell_exec passthru proc_open Command capture2 capture2e capture3 popen3 " +
		"create_subprocess_shell create_subprocess_exec sh"
	// execFunctions take the program, and then its name again.
	execFunctions     = "execv execvp execl execlp"
	openingFunctions  = "open openSync fopen"
	writingFunctions  = "writeFile writeFileSync writeTextFile writeTextFileSync createWriteStream file_put_contents write_text write_bytes unlink unlinkSync truncateSync"
	appendFunctions   = "appendFile appendFileSync"
	removingFunctions = "rmtree rmSync rmdir rmdirSync rm_rf rm_r removeSync"
	readingFunctions  = "readFile readFileSync readTextFile readTextFileSync createReadStream file_get_contents read_text read_bytes"
	movingFunctions   = "renameSync"
	copyingFunctions  = "copyFile copyFileSync cpSync copyfile copy2 copytree"
	// fileModules qualify names that are too common to go by alone, such as write and remove.
	fileModules = "os shutil fs promises File IO FileUtils Bun Deno"
	// pathFunctions return their arguments as one path or command.
	pathFunctions = "Path PurePath join resolve expanduser abspath str split"
)

func languageFor(name string) (language, bool) {
	switch name {
	case "python":
		return language{codeFlags: "-c", comment: "#", tool: tool{complete: true, valued: "-c -W -X"}}, true
	case "node", "tsx", "ts-node", "zx":
		return language{codeFlags: "-e -p --eval --print", comment: "//", tool: tool{complete: true, valued: "-e -p -pe --eval --print -r --require", aliases: "-pe=-e"}}, true
	case "bun", "deno":
		return language{codeFlags: "-e -p --eval --print", comment: "//"}, true
	case "ruby":
		return language{codeFlags: "-e", comment: "#", backticks: true, multiline: true, tool: tool{complete: true, valued: "-e -r -I", attached: "-i"}}, true
	case "perl":
		return language{codeFlags: "-e -E", comment: "#", backticks: true, multiline: true, tool: tool{complete: true, valued: "-e -E -I", attached: "-i -M -F"}}, true
	case "php":
		return language{codeFlags: "-r", comment: "//", backticks: true, multiline: true, tool: tool{complete: true, valued: "-r -d"}}, true
	case "awk":
		return language{comment: "#", tool: tool{complete: true, valued: "-F -v -f -i"}}, true
	}
	return language{}, false
}
