package project_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"handoff/internal/agents"
	"handoff/internal/gittest"
	"handoff/internal/project"
)

func write(t *testing.T, p *project.Project, pairs ...string) {
	t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		check(t, os.MkdirAll(filepath.Dir(p.Path(pairs[0])), 0o755))
		check(t, os.WriteFile(p.Path(pairs[0]), []byte(pairs[1]), 0o644))
	}
}

func git(t *testing.T, p *project.Project, args ...string) {
	t.Helper()
	gittest.Run(t, p.Root, p.Env.Home, args...)
}

// openCommitted is like open, in a repository whose one commit holds the files.
func openCommitted(t *testing.T, pairs ...string) *project.Project {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("the fixtures are built with git")
	}
	p := open(t, pairs...)
	git(t, p, "init", "-q", "-b", "main", "--template=")
	git(t, p, "add", "-A")
	git(t, p, "commit", "-q", "-m", "Start")
	p, err := project.Open(p.Root, project.Pick{}, p.Env)
	check(t, err)
	t.Cleanup(p.Close)
	return p
}

func rail(text string) string { return "## Rails\n- " + text + "\n" }

// wantRails compares the rails of a view, each after its folder if it has one.
func wantRails(t *testing.T, view project.View, want string) {
	t.Helper()
	contents, err := view.Contents()
	check(t, err)
	var got []string
	for _, r := range contents.Rails {
		got = append(got, strings.TrimPrefix(r.Folder+":"+r.Text, ":"))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the rails are %q, want %s", got, want)
	}
}

func TestEachViewHasItsOwnVersion(t *testing.T) {
	p := openCommitted(t, "CLAUDE.md", "@docs/rules.md", "docs/rules.md", rail("Committed."))
	write(t, p, "docs/rules.md", rail("Staged."))
	git(t, p, "add", "-A")
	write(t, p, "docs/rules.md", rail("Saved."), "GEMINI.md", rail("Untracked."))

	wantRails(t, p.Head(), "Committed.")
	wantRails(t, p.Index(), "Staged. Untracked.")
	wantRails(t, p.Worktree(), "Saved. Untracked.")
	wantRails(t, p.With(p.Path("docs/rules.md"), []byte(rail("Edited."))), "Edited. Untracked.")
	wantRails(t, p.With(p.Path("AGENTS.md"), []byte(rail("New."))), "Saved. New. Untracked.")
}

func TestGitsViewsHaveWhatIsGoneFromDisk(t *testing.T) {
	p := openCommitted(t, "HANDOFF.md", rail("Task."), "HANDOFF-feed.md", "", ".claude/rules/db.md", rail("Rule."))
	for _, name := range []string{"HANDOFF.md", "HANDOFF-feed.md", ".claude"} {
		check(t, os.RemoveAll(p.Path(name)))
	}
	wantRails(t, p.Worktree(), "")
	for _, view := range []project.View{p.Head(), p.Index()} {
		wantRails(t, view, "Task. Rule.")
		if tasks := view.Tasks(); !slices.Equal(tasks, []string{"", "feed"}) {
			t.Errorf("the tasks are %q", tasks)
		}
	}
}

func TestNoViewFollowsALinkOutOfTheProject(t *testing.T) {
	p := openCommitted(t, "docs/rules.md", rail("Inside."), "../outside.md", rail("Outside."))
	for name, target := range map[string]string{"CLAUDE.md": "docs/rules.md", "AGENTS.md": "../outside.md"} {
		if err := os.Symlink(target, p.Path(name)); err != nil {
			t.Skip(err)
		}
	}
	git(t, p, "add", "-A")
	git(t, p, "commit", "-q", "-m", "Link")
	for _, view := range []project.View{p.Worktree(), p.Index(), p.Head()} {
		wantRails(t, view, "Inside.")
	}
	if _, err := p.Writable(p.Path("AGENTS.md")); err == nil {
		t.Error("the link that leads out is writable")
	}
}

func TestALinkIntoItselfIsReported(t *testing.T) {
	p := open(t, "CLAUDE.md", rail("Sound."))
	if err := os.Symlink("AGENTS.md/x", p.Path("AGENTS.md")); err != nil {
		t.Skip(err)
	}
	contents, err := p.Worktree().Contents()
	if err == nil || !strings.Contains(err.Error(), "AGENTS.md") || len(contents.Rails) != 1 {
		t.Errorf("got %+v and %v", contents.Rails, err)
	}
}

func TestNestedFilesAreReadOnceTheyAreReached(t *testing.T) {
	p := openCommitted(t, "CLAUDE.md", rail("Root."), "api/CLAUDE.md", "@style.md", "api/style.md", rail("Api."),
		"web/ui/AGENTS.md", rail("Ui."), "vendor/lib/AGENTS.md", rail("Theirs."), "docs/agents.md", rail("A page."))
	wantRails(t, p.Worktree(), "Root.")

	if !p.Reach(p.Path("api/v2/new.go")) || p.Reach(p.Path("api"), p.Path("src/feed.go")) {
		t.Error("Reach must report a folder with instruction files, and only once")
	}
	wantRails(t, p.Worktree(), "Root. api:Api.")

	check(t, p.ReachAll())
	wantRails(t, p.Worktree(), "Root. api:Api. web/ui:Ui.")

	contents, err := p.Worktree().Contents()
	check(t, err)
	if len(contents.Standing.Rails) != 1 {
		t.Errorf("the whole project has %+v", contents.Standing.Rails)
	}
	for _, r := range contents.Rails {
		if loaded := contents.IsLoaded(agents.Claude.Name, r.Place); loaded != (r.Folder == "") {
			t.Errorf("%s is in every context: %v", r.Text, loaded)
		}
	}
	for dir, want := range map[string]string{"src": "CLAUDE.md", "api/v2": "api/CLAUDE.md", "web": "CLAUDE.md"} {
		if path, err := p.RailFile(contents, p.Path(dir)); err != nil || p.Name(path) != want {
			t.Errorf("a rail for %s goes to %s, want %s: %v", dir, path, want, err)
		}
	}
}

func TestAnUnreadableFileLeavesTheOthersBinding(t *testing.T) {
	p := open(t, "CLAUDE.md", rail("Sound."), "AGENTS.md", "")
	check(t, os.Truncate(p.Path("AGENTS.md"), 1<<30))
	contents, err := p.Worktree().Contents()
	if err == nil || strings.Count(err.Error(), "AGENTS.md") != 1 || len(contents.Rails) != 1 {
		t.Errorf("got %+v and %v", contents.Rails, err)
	}
}

func TestPickingATask(t *testing.T) {
	p := open(t, "HANDOFF-Feed.md", "", "HANDOFF-old.md/notes.md", "")
	for _, tt := range []struct {
		name     string
		mayBeNew bool
		want     string
	}{
		{"feed", false, "HANDOFF-Feed.md"},
		{"default", false, "HANDOFF.md"},
		{"café_2", true, "HANDOFF-café_2.md"},
		{"cart", false, `there is no task "cart"`},
		{"old", true, "a link or a folder"},
		{"../up", true, "cannot name a task"},
		{"-f", true, "cannot name a task"},
		{"feed.archive", true, "cannot name a task"},
		{strings.Repeat("x", 61), true, "cannot name a task"},
	} {
		var got string
		if picked, err := project.Open(p.Root, project.Pick{Task: &tt.name, MayBeNew: tt.mayBeNew}, p.Env); err != nil {
			got = err.Error()
		} else {
			got = picked.Name(picked.Handoff)
		}
		if !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}
