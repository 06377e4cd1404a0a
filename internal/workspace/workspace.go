// Package workspace puts the product together. It opens a project once, reads
// each source when it is first needed, and has one method for each use. The
// commands and the hooks both call it, and assemble nothing themselves.
package workspace

import (
	"cmp"
	"os"
	"time"

	"handoff/internal/agents"
	"handoff/internal/hear"
	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/internal/state"
)

// Workspace is a project, and perhaps one of its sessions, at one moment.
type Workspace struct {
	*project.Project
	Now time.Time
	// Warn is told of each source that cannot be read. The work goes on without it.
	Warn func(error)

	pick       project.Pick
	configured bool
	files      *project.Contents
	filesErr   error
	local      *state.State
	localErr   error
	followed   session.Ref
	session    *session.Session
	heard      *hear.Heard
	recent     []*session.Session
	age        string
	main       *checkout
}

// Open finds the project that holds dir, and reads none of its files.
func Open(dir string, pick project.Pick, env agents.Env, now time.Time) (*Workspace, error) {
	p, err := project.Locate(dir, env)
	return &Workspace{Project: p, Now: now, Warn: func(error) {}, pick: pick}, err
}

func (w *Workspace) warn(err error) bool {
	if err != nil {
		w.Warn(err)
	}
	return err != nil
}

// ReadSettings is for a command that cannot go on without them. It returns their fault once.
func (w *Workspace) ReadSettings() error {
	if w.configured {
		return nil
	}
	w.configured = true
	return w.Configure(w.pick, cmp.Or(w.followed.ID, w.Env.Caller()))
}

// ReadFiles is for a command that needs every file.
func (w *Workspace) ReadFiles() error {
	if err := w.ReadSettings(); err != nil {
		return err
	}
	files, err := w.Worktree().Contents()
	w.files, w.filesErr, w.local, w.heard = &files, err, nil, nil
	return err
}

// Files returns the handoff and the instruction files, as far as they can be read.
func (w *Workspace) Files() project.Contents {
	if w.files == nil {
		w.warn(w.ReadSettings())
		w.warn(w.ReadFiles())
	}
	return *w.files
}

// Unreadable returns the fault of the files that [Workspace.Files] left out, or nil.
func (w *Workspace) Unreadable() error {
	w.Files()
	return w.filesErr
}

// ReadState is for a command that needs the local state.
func (w *Workspace) ReadState() error {
	if w.local == nil {
		files := w.Files()
		local, err := w.Local().Read()
		local.NoteDeletions(files.Doc, files.Rails)
		w.local, w.localErr = &local, err
	}
	return w.localErr
}

func (w *Workspace) state() *state.State {
	if w.local == nil {
		w.warn(w.ReadState())
	}
	return w.local
}

// Follow makes a session the workspace's own. It is read, through the cache, when it is needed.
func (w *Workspace) Follow(ref session.Ref) {
	w.followed, w.session, w.heard = ref, nil, nil
	w.serve(ref.Agent)
}

// serve notes whose session is read, which may decide the files that bind.
func (w *Workspace) serve(agent string) {
	if w.Agent = agent; w.Config.Guards.OwnFiles {
		w.files, w.main = nil, nil
	}
}

// Choose reads a session, and makes it the workspace's own, and its task the current one
// unless the user picked another. It returns nil if none was named and there is none.
func (w *Workspace) Choose(choice project.Choice, opts session.Options) (s *session.Session, err error) {
	w.session, err = w.Project.Session(choice, w.pick.Task != nil, opts, w.Now)
	if w.heard = nil; w.session != nil && err == nil {
		w.followTask(w.session.ID)
		w.serve(w.session.Agent)
	}
	return w.session, err
}

// HearCaller makes the session whose agent runs this command, if there is one, the workspace's own.
func (w *Workspace) HearCaller() {
	if id := w.Env.Caller(); id != "" {
		if refs := session.Find(w.Env, id); len(refs) > 0 {
			w.session, w.heard = w.load(refs[0]), nil
		}
	}
}

// Session returns the workspace's session, which is empty while there is no transcript.
func (w *Workspace) Session() *session.Session {
	if w.session == nil {
		w.session = w.Reload()
	}
	return w.session
}

// Reload returns the followed session as it is on disk by now.
func (w *Workspace) Reload() *session.Session {
	return cmp.Or(w.load(w.followed), &session.Session{Ref: w.followed})
}

// load returns what was said in a session, or nil. One that its agent has not written yet, or has deleted, is no fault.
func (w *Workspace) load(ref session.Ref) *session.Session {
	if _, err := os.Stat(ref.Path); err != nil {
		return nil
	}
	s, err := session.Load(ref, session.Options{Cache: w.Local().Cache()})
	w.warn(err)
	return s
}
