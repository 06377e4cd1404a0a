package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/repo"
	"handoff/internal/safefile"
)

// File is a Markdown file of the project or the user.
type File struct {
	Name string // as shown
	Path string // with links resolved
	Data []byte

	Private bool   // the user's own: nothing of it is copied into the project
	Global  bool   // it lies outside the project, and applies to others too
	Folder  string // from the root, if its rails bind only there
	Readers []Reader
	Imports []Import

	onDisk bool // and not from git, or as an edit would leave it
}

// View is one state of the project's files.
type View struct {
	p      *Project
	blob   func(name string) (repo.Blob, bool, error) // nil for the worktree
	names  map[string][]string                        // of the folders listed so far
	edited File
	rev    string // of a commit's view
}

// Worktree returns the files as they are on disk.
func (p *Project) Worktree() View { return View{p: p, names: map[string][]string{}} }

// With returns the files as they are on disk, but for one that would have other content.
func (p *Project) With(path string, data []byte) View {
	v := p.Worktree()
	v.edited = File{Name: p.Name(path), Path: path, Data: data}
	return v
}

// Head returns the files as last committed. The project must be in a repository.
func (p *Project) Head() View { return p.Commit("HEAD") }

// Commit returns the files as they are in a commit. The project must be in a repository.
func (p *Project) Commit(rev string) View {
	v := p.Worktree()
	v.rev = rev
	v.blob = func(name string) (repo.Blob, bool, error) { return p.Repo.ReadAt(rev, name, markdown.MaxSize) }
	return v
}

// Index returns the files as they are being committed, and untracked ones as
// they are on disk. The project must be in a repository.
func (p *Project) Index() View {
	v := p.Worktree()
	v.blob = func(name string) (repo.Blob, bool, error) {
		blob, ok, err := p.Repo.ReadStaged(name, markdown.MaxSize)
		if ok || err != nil {
			return blob, ok, err
		}
		if target, err := os.Readlink(p.Path(name)); err == nil {
			return repo.Blob{Data: []byte(target), Link: true}, true, nil
		}
		file, ok, err := p.readDisk(p.Path(name))
		return repo.Blob{Data: file.Data}, ok, err
	}
	return v
}

// read returns a file inside the worktree, through any links that stay inside it.
func (v View) read(filePath string) (File, bool, error) {
	p := v.p
	if v.blob == nil {
		if !safefile.Exists(filePath) && filePath != v.edited.Path {
			return File{}, false, nil
		}
		if filePath = safefile.RealPath(filePath); !p.Holds(filePath) {
			return File{}, false, nil
		}
		return v.readDisk(filePath)
	}
	const maxLinks = 8
	for range maxLinks {
		if filePath = filepath.Join(safefile.RealPath(filepath.Dir(filePath)), filepath.Base(filePath)); !p.Holds(filePath) {
			break
		}
		name := p.Name(filePath)
		blob, ok, err := v.blob(name)
		switch {
		case !ok || err != nil:
			return File{}, false, err
		case blob.Size > markdown.MaxSize:
			return File{}, false, fmt.Errorf("%s: %w", name, markdown.ErrTooLarge)
		case !blob.Link:
			return File{Name: name, Path: filePath, Data: blob.Data}, true, nil
		}
		if filePath = string(blob.Data); !filepath.IsAbs(filePath) {
			filePath = p.Path(path.Join(path.Dir(name), filePath))
		}
	}
	return File{}, false, nil
}

func (v View) readDisk(path string) (File, bool, error) {
	if v.edited.Path != "" && safefile.RealPath(path) == v.edited.Path {
		return v.edited, true, nil
	}
	return v.p.readDisk(path)
}

// readDisk returns a regular file, wherever it is.
func (p *Project) readDisk(path string) (File, bool, error) {
	file := File{Name: p.Name(path), Path: path, onDisk: true}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), errors.Is(err, syscall.ENAMETOOLONG), err == nil && !info.Mode().IsRegular():
		return file, false, nil
	case err == nil && info.Size() > markdown.MaxSize:
		return file, false, fmt.Errorf("%s: %w", file.Name, markdown.ErrTooLarge)
	case err == nil:
		file.Data, err = os.ReadFile(path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return file, false, fmt.Errorf("cannot read %s: %w; check its permissions and links", file.Name, pathErr.Err)
	}
	return file, err == nil, err
}

// Named returns a file that the user named, which may be anywhere and must exist.
func (v View) Named(name string) (File, error) {
	file, ok, err := v.anywhere(safefile.RealPath(v.p.Abs(name)))
	if !ok && err == nil {
		err = fmt.Errorf("%s is missing or is no regular file; check the path", name)
	}
	return file, err
}

func (v View) anywhere(path string) (File, bool, error) {
	if !v.p.Holds(path) {
		return v.readDisk(path)
	}
	return v.read(path)
}

// list returns the names in a folder of the project.
func (v View) list(dir string) []string {
	names, ok := v.names[dir]
	if !ok {
		names = namesIn(dir)
		if v.blob != nil && v.p.Holds(dir) {
			// If git fails here, reading the files fails too, and says why.
			committed, _ := v.p.Repo.ListAt(cmp.Or(v.rev, "HEAD"), v.p.Name(dir))
			names = append(names, committed...)
		}
		if filepath.Dir(v.edited.Path) == dir {
			names = append(names, filepath.Base(v.edited.Path))
		}
		slices.Sort(names)
		names = slices.Compact(names)
		v.names[dir] = names
	}
	return names
}

// At returns the same view of the project with another task as its current one.
func (v View) At(task string) View {
	v.p = v.p.At(task)
	return v
}

// Handoff returns the handoff, or a nil document if there is none.
func (v View) Handoff() (File, *handoff.Document, error) {
	if v.p.Handoff == "" {
		return File{}, nil, nil
	}
	file, ok, err := v.anywhere(v.p.Handoff)
	if !ok {
		file.Name, file.Path = v.p.Name(v.p.Handoff), v.p.Handoff
		if info, statErr := os.Stat(file.Path); err == nil && statErr == nil && !info.Mode().IsRegular() {
			err = fmt.Errorf("%s is no regular file; move it away, or name the handoff with --file", file.Name)
		}
		return file, nil, err
	}
	doc, err := file.Document()
	return file, doc, err
}

// Document parses the file as a handoff.
func (f File) Document() (*handoff.Document, error) {
	doc, err := handoff.Parse(f.Data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return doc, nil
}
