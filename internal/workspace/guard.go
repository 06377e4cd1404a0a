package workspace

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"handoff/internal/agents"
	"handoff/internal/guard"
	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/repo"
	"handoff/internal/session"
	"handoff/rails"
)

// Check judges a tool call. goAhead stands in for what the session shows, unless it is nil.
func (w *Workspace) Check(call guard.Call, goAhead func() hear.GoAhead) guard.Verdict {
	if goAhead == nil {
		goAhead = func() hear.GoAhead { return hear.Fresh(w.Session().Events, w.Now) }
	}
	w.ReachCall(call)
	j := w.judge()
	var work *session.Session
	call.Earlier = func(yield func(rails.Step) bool) {
		if work == nil {
			work = w.workOf(w.Session().Ref, j.Binding)
		}
		w.stepsOf(work.Events)(yield)
	}
	verdict := j.Answer(w.placed(call), goAhead)
	if main := w.mainCheckout(); verdict.Decision == rails.Pass && main.Workspace != nil && len(call.Edits) > 0 {
		// Only its own judge can tell what an edit would do to the main checkout's rails.
		there := main.judge()
		there.Binding = rails.Set{}
		defer main.Close()
		if other := there.Answer(guard.Call{Dir: w.placed(call).Dir, Edits: call.Edits}, goAhead); other.Decision != rails.Pass {
			return other
		}
	}
	return verdict
}

// Tripwires returns guards that match at least every call that Check would stop, and the paths that they were read from.
func (w *Workspace) Tripwires() (guards []rails.Guard, sources []string) {
	notes := w.Local().Notes(w.Session().ID)
	sources = append(w.Watched(w.Files()), notes.PreviousPath(), notes.TasksPath())
	if main := w.mainCheckout(); main.Workspace != nil {
		sources = append(sources, main.Watched(main.Files())...)
	}
	slices.Sort(sources)
	return w.judge().Tripwires(), slices.Compact(sources)
}

func (w *Workspace) placed(call guard.Call) guard.Call {
	call.Dir = w.Abs(cmp.Or(call.Dir, "."))
	return call
}

func (w *Workspace) place() guard.Place {
	return guard.Place{Disk: disk{w.Project}, Root: w.Root, Home: w.Env.Home}
}

func (w *Workspace) judge() guard.Judge {
	files := w.Files()
	j := guard.Judge{
		Place: w.place(), Binding: w.Binding(), Written: files.Set, Config: w.Config,
		Settings: w.ConfigPaths(), Hooks: sync.OnceValue(w.hookFiles), Now: w.Now,
		Task: w.Task, Store: w.Store.Dir, TypedHere: w.wasTypedHere,
	}
	for _, line := range w.Heard().Lines {
		if line.Event != hear.Inherited {
			j.Own = append(j.Own, line.ID())
		}
	}
	j.Files = w.protected()
	if main := w.mainCheckout(); len(main.lent) > 0 {
		j.Files = append(j.Files, main.protected()...)
	}
	return j
}

func (w *Workspace) protected() (list []guard.File) {
	files := w.Files()
	for _, f := range append([]project.File{files.Handoff}, files.Instructions...) {
		holds := slices.ContainsFunc(files.Rails, func(r rails.Rail) bool { return r.File == f.Name })
		file := guard.File{Name: f.Name, Path: f.Path, HoldsRails: holds || len(f.Imports) > 0 && slices.ContainsFunc(files.Rails, func(r rails.Rail) bool { return r.File != files.Handoff.Name })}
		if f.Folder != "" {
			file.Folder = w.Path(f.Folder)
		}
		list = append(list, file)
	}
	return list
}

// hookFiles returns where the agents keep their hooks for this project and for all.
func (w *Workspace) hookFiles() (paths []string) {
	for _, a := range agents.All() {
		for _, path := range []string{filepath.Join(w.Root, a.Folder, a.Hooks), filepath.Join(w.Root, a.Folder, a.LocalHooks), filepath.Join(a.Home(w.Env), a.Hooks)} {
			if filepath.IsAbs(path) {
				paths = append(paths, disk{}.Spellings(path)...)
			}
		}
	}
	return slices.Compact(paths)
}

// disk answers the guard's questions about files.
type disk struct{ *project.Project }

func (d disk) RailsWith(path string, content []byte) (rails.Set, error) {
	contents, err := d.With(path, content).Contents()
	return contents.Set, err
}

func (disk) Spellings(path string) []string {
	const longest = 4096 // the system opens no longer path
	for dir, rest := path, ""; len(path) <= longest && dir != filepath.Dir(dir); dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return slices.Compact([]string{path, filepath.Join(resolved, rest)})
		}
	}
	return []string{path}
}

func (d disk) InGit(path string) (versions [][]byte) {
	if d.Repo == nil || !d.Holds(path) {
		return nil
	}
	// If git fails here, so does the command.
	if staged, ok, _ := d.Repo.ReadStaged(d.Name(path), markdown.MaxSize); ok {
		committed, _, _ := d.Repo.ReadAt("HEAD", d.Name(path), markdown.MaxSize)
		versions = [][]byte{staged.Data, committed.Data}
	}
	return versions
}

func (d disk) OnlyFile(suffix string) string {
	left := 100_000 // entries; in a larger tree a hook would run out of time
	var found []string
	err := fs.WalkDir(os.DirFS(d.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch left--; {
		case left < 0 || len(found) > 1:
			return fs.ErrInvalid
		case err != nil: // what cannot be listed is no file that the user means
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && strings.HasSuffix("/"+name, "/"+suffix):
			found = append(found, name)
		}
		return nil
	})
	if err != nil || len(found) != 1 {
		return ""
	}
	return found[0]
}

func (disk) Branch(dir string) string {
	r, ok := repo.Open(filepath.FromSlash(dir))
	if !ok {
		return ""
	}
	defer func() { _ = r.Close() }() // it was only read
	return r.Branch()
}

func (disk) Content(path string) []byte {
	// Reading a pipe would block.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > markdown.MaxSize {
		return nil
	}
	data, _ := os.ReadFile(path) // one that cannot be read is empty
	return data
}
