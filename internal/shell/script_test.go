package shell

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

// describe writes accesses relative to /p, with "/..." for a tree and "+" for an append.
func describe(list []Access) string {
	var words []string
	for _, a := range list {
		word := strings.TrimPrefix(a.Path, "/p/")
		if a.Tree {
			word += "/..."
		}
		if a.Append {
			word += "+"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestAccess(t *testing.T) {
	for _, tt := range []struct{ line, writes, reads string }{
		{"x >a 2>>b <c 2>&1 &>/dev/null >|d", "a b+ d", "c"},
		{"cd v && echo >a; (cd w; : >b); : >../c", "v/a v/w/b c", ""},
		{"pushd v; popd; : >~/a; cd $X; : >b", "/home/u/a", ""},
		{"x | sudo tee -a a b", "a+ b+", ""},
		{"sed -i.bak -e s/a/b/ a; sed -Ei s/a/b/ b; sed -i '' s/a/b/ c; sed -n 1p d", "a b c", "d"},
		{"perl -pi -e s/a/b/ a; awk -i inplace 1 b; awk -F, 1 c", "a b", "c"},
		{"mv a.go b.go; mv d e/", "a.go b.go d/... e/d/...", ""},
		{"cp a.go v; cp -t w b.go", "v v/a.go w/b.go", "a.go b.go"},
		{"rsync -a s/ d/; ln -sf x l.go", "d/... l.go", "s/..."},
		{"rm -rf v w/*.go; rm v/$f; rm $g", "v/... w/*.go/... v/*", ""},
		{"truncate -s 0 a; dd if=b of=c; chmod +x d; curl -so e url", "a c d e", "b"},
		{"git -C v rm a.go; git restore --staged b.go; git checkout x -- w; git checkout x", "v/a.go w/...", ""},
		{"git apply <<E\n--- /dev/null\n+++ b/v/a.go\nE", "v/a.go", ""},
		{"gofmt -w v; gofmt -l w; npx prettier --write a.ts", "v/... a.ts", ""},
		{"find v -name '*.go' -exec sed -i s/a/b/ {} +; find w -delete", "v/**/*.go w/...", ""},
		{"find v -type f | xargs rm; grep -rl x w | xargs sed -i s/a/b/", "v/** w/*", "w"},
		{"for f in a b; do rm v/$f; done", "v/a v/b", ""},
		{`python -c 'open("a", "w").write("x"); open("b").read(); p = Path("v") / "c"; p.write_text("d")'`, "a v/c", "b"},
		{`python -c 'Path("a").write_text("x"); s.replace("b", "c"); shutil.rmtree("d")'`, "a d/...", ""},
		{`node -e 'fs.appendFileSync("a", "x"); require("fs").readFileSync("b")'`, "a+", "b"},
		{"cat a; head -n 3 b; grep -A 2 x c; source d; jq .x e; echo $(<f)", "", "a b c d e f"},
		{"ls a; test -f b; stat c; echo d; grep .env; ssh h rm /p/a", "", ""},
	} {
		s := Parse(tt.line, onBranch("main"))
		if writes, reads := describe(s.Writes), describe(s.Reads); writes != tt.writes || reads != tt.reads {
			t.Errorf("%q writes %q and reads %q, want %q and %q", tt.line, writes, reads, tt.writes, tt.reads)
		}
	}
}

func TestWindowsDirectory(t *testing.T) {
	if got := describe(Parse(`cd v && rm 'a\b'`, Place{Dir: `C:\p`}).Writes); got != "C:/p/v/a/b" {
		t.Errorf("writes %q", got)
	}
}

func TestCommand(t *testing.T) {
	c := Parse(`cd a && env X=1 /bin/git -C b push up +HEAD ":old one" $X`, onBranch("fix")).Commands[1]
	if got := c.String(); got != "git -C b push up +HEAD ':old one' …" || c.Dir != "/p/a/b" {
		t.Errorf("got %s in %s", got, c.Dir)
	}
	want := Push{Remote: "up", Branches: []string{"fix", "old one"}, Force: true, Delete: true}
	if got, ok := c.Push(); !ok || !reflect.DeepEqual(got, want) {
		t.Errorf("Push() = %+v, %v", got, ok)
	}
}

func TestBranchIsAskedOnlyWhenNeeded(t *testing.T) {
	at := Place{Dir: "/p", Branch: func(string) string { t.Error("asked for the branch"); return "" }}
	expectMatch(t, "git push", at, true, []string{"git push"})
	expectMatch(t, "git push * main", at, false, []string{"git push o fix", "git status"})
}

func TestUnparsed(t *testing.T) {
	p := mustPattern(t, "git push")
	for line, want := range map[string]bool{
		`/bin/git push "x`:                                   true,
		`sh -c 'git push "'`:                                 true,
		`git stash push "x`:                                  false,
		strings.Repeat("(", 100_000) + "git push":            true,
		strings.Repeat("eval ", 100) + "git push":            true,
		"x=ab;" + strings.Repeat("x=$x$x;", 60) + "git push": true,
		"echo " + strings.Repeat("{a,b}", 60) + "; git push": true,
		strings.Repeat("for a in 1 2 3 4; do ", 30) + "ls" + strings.Repeat("; done", 30): false,
	} {
		s := Parse(line, Place{Dir: "/p"})
		if got := slices.ContainsFunc(s.Commands, p.Matches); got != want || !isUnparsed(s) {
			t.Errorf("%.40q: matches %v, unparsed %v", line, got, isUnparsed(s))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, line := range cases(pushSpellings + pushMentions) {
		f.Add(line, "git push * main")
	}
	f.Add("cd a && go test ./... 2>&1 | tail; find . -name x -delete; mv a b", "sudo rm -rf 'a b'")
	f.Fuzz(func(t *testing.T, line, pattern string) {
		at := onBranch("main")
		w := newWalker(&at) // not Parse, which would hide a panic
		w.source(line, unknown)
		for _, a := range slices.Concat(w.script.Writes, w.script.Reads) {
			if resolve("", a.Path) != a.Path && !hasDrive(a.Path+"/") {
				t.Errorf("path %q is not clean and absolute", a.Path)
			}
		}
		p, _ := ParsePattern(pattern)
		for _, c := range w.script.Commands {
			c.Push()
			if matches := p.Matches(c); p.Covers(c) && !matches {
				t.Errorf("%q covers %s without matching it", pattern, c)
			}
		}
		if check, _, ok := Check(line); ok == (check == "") {
			t.Errorf("Check = %q, %v", check, ok)
		}
	})
}

func BenchmarkGuard(b *testing.B) {
	patterns := []string{"git push --force", "terraform apply", "rm -rf", "npm run deploy*", "gh pr create"}
	for b.Loop() {
		script := Parse("go test ./... | tail", Place{Dir: "/p"})
		for i := range 50 {
			if p, _ := ParsePattern(patterns[i%len(patterns)]); slices.ContainsFunc(script.Commands, p.Matches) {
				b.Fatal(p)
			}
		}
	}
}
