package shell

import "testing"

func TestCheck(t *testing.T) {
	for _, tt := range []struct {
		line, want string
		masked     bool
	}{
		{"go test ./... 2>&1 | tail -5", "go test ./...", true},
		{"cd web && CI=1 npm test >log && echo ok", "cd web && CI=1 npm test", false},
		{"cd a; go vet . && go test -run 'A|B' .", "cd a && go vet . && go test -run 'A|B' .", false},
		{"go build .; cargo clippy", "cargo clippy", false},
		{"(cd a && make); make lint", "make lint", false},
		{"pytest -q || true", "pytest -q", true},
		{"tsc --noEmit; echo $?", "tsc --noEmit", true},
		{"just check &", "just check", true},
		{"go build && ./app", "go build", true},
		{"set -o pipefail; mvn verify | tail", "mvn verify", false},
	} {
		if got, masked, _ := Check(tt.line); got != tt.want || masked != tt.masked {
			t.Errorf("Check(%q) = %q, %v", tt.line, got, masked)
		}
	}
}

func TestWhatIsACheck(t *testing.T) {
	for _, line := range []string{
		"uv run pytest", "python3 -m unittest", "timeout 60 bun test", "pnpm -F a test:unit", "yarn tsc", "npx eslint .", "./gradlew build",
		"mise run lint", "dotnet test", "./scripts/test", "bash run_tests.sh", "cargo +nightly fmt --check", "gofmt -l .", "ruff check", "sh -c 'make test'",
	} {
		if got, masked, ok := Check(line); got != line || masked || !ok {
			t.Errorf("Check(%q) = %q, %v, %v", line, got, masked, ok)
		}
	}
	for _, line := range []string{
		"npm ci", "pip install pytest", "npm run dev", "npm run test:watch", "tsc -w", "eslint --fix .", "gofmt -w .", "cargo fmt", "make install",
		"test -f a", "echo go test", "git commit -m 'make test'", "cat test.sh", "pytest --version", "go run ./test", "go test 'x", "git check-ignore a",
	} {
		if got, _, ok := Check(line); ok {
			t.Errorf("Check(%q) = %q", line, got)
		}
	}
}
