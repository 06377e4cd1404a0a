package shell

const (
	// notCheckFlags make a check write, wait or do nothing.
	notCheckFlags = inertFlags + " --version --watch --watchAll --ui --fix --write --init --update-snapshots --collect-only --list"
	// notCheckWords do the same in the name of a script or target.
	notCheckWords = "watch fix dev serve server start install deploy publish release update setup generate gen clean ui"
	// verifyFlags make a formatter report instead of write.
	verifyFlags = "--check --check-only --diff -l -d --verify-no-changes"
)

// isCheckWord lists the words that name a check. Every check has one of them,
// or the name of a check program or task runner, somewhere in its line.
func isCheckWord(word string) bool {
	switch word {
	case "test", "tests", "check", "checks", "lint", "build", "typecheck", "vet", "clippy", "verify", "validate", "compile", "ci", "e2e",
		"spec", "tsc", "nextest", "analyze", "assemble", "coverage":
		return true
	}
	return false
}

func isCheckProgram(name string) bool {
	switch name {
	case "pytest", "unittest", "tox", "nox", "mypy", "pyright", "basedpyright", "pylint", "flake8", "py_compile", "tsc", "tsgo", "vue-tsc",
		"svelte-check", "eslint", "oxlint", "stylelint", "jest", "vitest", "mocha", "ava", "rspec", "rubocop", "phpunit", "phpstan", "pest",
		"golangci-lint", "staticcheck", "govulncheck", "gotestsum", "shellcheck", "actionlint", "hadolint", "yamllint", "markdownlint",
		"ctest", "bats", "swiftlint", "ktlint", "xcodebuild":
		return true
	}
	return false
}

// isTaskRunner lists the programs whose operands are the project's own targets.
func isTaskRunner(name string) bool {
	switch name {
	case "make", "gmake", "just", "task", "rake", "gradle", "gradlew", "mvn", "mvnw", "ninja", "turbo", "nx", "sbt", "mage":
		return true
	}
	return false
}

func checkSubcommands(name string) string {
	switch name {
	case "go":
		return "test build vet"
	case "cargo":
		return "test build check clippy nextest"
	case "mvn":
		return "package"
	case "dotnet", "swift", "zig", "bazel", "stack", "cabal", "mix", "flutter", "dart", "deno", "mise", "composer", "ng", "next", "vite",
		"astro", "playwright", "rails", "artisan", "manage.py", "forge", "ruff", "biome", "ty", "terraform", "helm", "mkdocs":
		return "test build check lint analyze compile validate ci"
	}
	return ""
}

func isFormatter(c call) bool {
	return has("prettier black isort gofmt gofumpt shfmt rustfmt", c.name) ||
		has("cargo ruff deno dotnet terraform mix", c.name) && has("fmt format", c.operand(0))
}
