package workspace

import (
	"bytes"
	"cmp"
	"fmt"
	"time"

	"handoff/handoff"
	"handoff/internal/compose"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/internal/state"
)

// NewOptions is what the user gives to `new`, besides the session.
type NewOptions struct {
	Goal, Summary string
	Notes         *handoff.Document
	Reset         bool
	Conversation  bool // write it into the file
	// Chosen is how the session was named, if it was.
	Chosen project.Choice
}

// Report is a new handoff, and what the user should know of it.
type Report struct {
	compose.Result
	Doc     *handoff.Document
	Changed bool
	// Retired holds the lines that the notes call no longer true, and Moved the task that was another session's.
	Retired    []handoff.Item
	Moved      *Task
	NotRetired []compose.Line
}

// ChooseWork is [Workspace.Choose] for a handoff, which needs the agent's work too.
func (w *Workspace) ChooseWork(choice project.Choice) (*session.Session, error) {
	return w.Choose(choice, compose.SessionOptions())
}

// Draft returns the next handoff, and writes nothing.
func (w *Workspace) Draft(opts NewOptions) (Report, error) {
	git := w.git()
	if rivals := w.rivals(opts, w.Session()); len(rivals) > 0 {
		if err := w.leaveOut(rivals); err != nil {
			return Report{}, err
		}
	}
	return w.draft(opts, w.Session(), w.Heard(), git)
}

func (w *Workspace) git() *compose.Git {
	git, err := w.readGit(w.stamp().Head)
	if err != nil {
		w.Warn(fmt.Errorf("the handoff will say nothing of git: %w", err))
		return nil
	}
	return git
}

func (w *Workspace) stamp() (stamp handoff.Stamp) {
	if doc := w.Files().Doc; doc != nil {
		stamp, _ = doc.Stamp()
	}
	return stamp
}

func (w *Workspace) origin() (origin state.Write, known bool) {
	if doc := w.Files().Doc; doc != nil {
		return w.state().Origin(doc)
	}
	return origin, false
}

// writtenAt returns the time in the stamp, or the zero time if it has none or comes from a fast clock.
func (w *Workspace) writtenAt() time.Time {
	if at := w.stamp().At; !at.After(w.Now) {
		return at
	}
	return time.Time{}
}

func (w *Workspace) draft(opts NewOptions, s *session.Session, heard hear.Heard, git *compose.Git) (r Report, err error) {
	const wellBefore = time.Hour
	files := w.Files()
	previous, notes, retired, kept, err := w.withoutUntrue(opts.Notes)
	if err != nil {
		return r, err
	}
	input := compose.Input{
		Previous: previous, Git: git, Session: s, Heard: heard, Local: *w.state(), Earlier: w.notHandedOff(s),
		Goal: opts.Goal, Summary: opts.Summary, Notes: notes, Reset: opts.Reset,
		RailFiles: files.SharedRailFiles(), Standing: files.Standing.Rails, Files: w.citable(s),
		Behind: opts.Chosen == (project.Choice{}) && cmp.Or(s.End(), w.Now).Add(wellBefore).Before(w.writtenAt()),
		Root:   w.Root, Home: w.Env.Home, Now: w.Now,
	}
	if files.Doc != nil && w.stamp().At.IsZero() {
		fresh, _ := w.Freshness(files.Handoff, files.Doc) // git's fault has been reported
		input.Written, input.WrittenAt = fresh.Written, fresh.Commit
	}
	if opts.Conversation {
		input.Conversation = w.passages(s, w.state().Source.Since)
	}
	if r.Result, err = compose.New(input); err == nil {
		r.Retired, r.NotRetired = retired, kept
		r.Doc, err = handoff.Parse(r.Data)
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", files.Handoff.Name, err)
	}
	return r, nil
}

// notHandedOff returns the session that was cleared for s, if `new` has not seen all of it.
func (w *Workspace) notHandedOff(s *session.Session) *session.Session {
	previous, _ := w.Local().Notes(s.ID).Previous()
	if last := len(previous) - 1; last >= 0 && previous[last].Cleared && w.TaskOf(previous[last].ID) == w.Task {
		if earlier := w.load(refOf(previous[last])); earlier != nil && hasContentAfter(earlier, w.state().Position(earlier.ID).Upto) {
			return earlier
		}
	}
	return nil
}

// Write replaces the handoff with the next one.
func (w *Workspace) Write(opts NewOptions) (r Report, err error) {
	git := w.git()
	if err := w.HideLike(w.Handoff, w.Default); err != nil {
		return r, err
	}
	var moved *Task
	changed, err := w.Store.Update(w.Handoff, func(old []byte) ([]byte, error) {
		// Another command may have written since the files were read.
		if !bytes.Equal(old, w.Files().Handoff.Data) {
			if err := cmp.Or(w.ReadFiles(), w.ReadState()); err != nil {
				return nil, err
			}
		}
		if rivals := w.rivals(opts, w.Session()); len(rivals) > 0 {
			if moved, err = w.moveAside(rivals); err != nil {
				return nil, err
			}
		}
		if r, err = w.draft(opts, w.Session(), w.Heard(), git); err == nil && len(r.Retired) > 0 {
			err = w.ToArchive(w.dated(untrueTitle), w.Files().Doc, r.Retired)
		}
		return r.Data, err
	})
	if r.Changed, r.Moved = changed, moved; err != nil {
		return r, err
	}
	w.assign(cmp.Or(w.Session().ID, w.Env.Caller()))
	if err := w.Local().Update(func(local *state.State) { w.remember(local, opts, r) }); err != nil {
		w.Warn(fmt.Errorf("a quoted line that you delete may come back: %w", err))
	}
	return r, nil
}

// remember notes what a write took, granted and ended.
func (w *Workspace) remember(local *state.State, opts NewOptions, r Report) {
	for _, removal := range w.state().Removed {
		local.Remove(removal)
	}
	if s := w.Session(); len(s.Events) > 0 {
		r.Position.Heard = local.Position(s.ID).Heard
		local.SetPosition(r.Position)
		w.learn(local, s, w.Heard())
		stamp, _ := r.Doc.Stamp()
		local.Source.PreviousSession, local.Source.Branch, local.Source.Upto = previousOf(s), stamp.Branch, s.End()
	}
	stays := map[string]bool{}
	for _, section := range r.Doc.Sections() {
		for _, item := range section.Items {
			stays[item.ID()] = true
		}
	}
	// An unsure rail that notes have brought into the file lasts like a sure one.
	for _, line := range w.Heard().Live(phrase.Rail) {
		if !line.Sure && !line.Doubted && stays[line.ID()] {
			local.Keep(w.typedLine(line, w.Session()))
		}
	}
	for _, line := range r.Removed {
		if !stays[line.Item.ID()] {
			local.Remove(state.Removal{ID: line.Item.ID(), At: w.latest()})
		}
	}
	local.Wrote(r.Doc, w.latest(), r.Origin, r.Made)
	for i := range local.Removed {
		local.Removed[i].Pending = false
	}
	if opts.Reset {
		local.Source = state.Source{Since: w.latest()}
	}
	local.CameTicked, local.NotedQuestions, local.Finished = r.CameTicked, r.NotedQuestions, nil
	for _, grant := range r.Granted {
		if opts.Chosen.Transcript == "" { // anyone can write a file that looks like a transcript
			local.Grant(grant.Permission, grant.At)
		}
	}
}
