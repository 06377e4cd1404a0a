package project

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"handoff/handoff"
	"handoff/internal/agents"
	"handoff/internal/cache"
	"handoff/rails"
)

// Contents is all that a view of the project says.
type Contents struct {
	Handoff      File
	Doc          *handoff.Document // nil if there is no handoff
	Instructions []File
	rails.Set    // of the handoff and the instruction files, in that order
	// Standing is the part of Set that the instruction files hold for the whole project.
	Standing rails.Set
	LeftOut  []LeftOut

	searched []string // where instruction files were looked for
}

// RailOptions returns how this project reads rails.
func (p *Project) RailOptions() rails.Options {
	return rails.Options{NoDerived: !p.Config.Guards.Derived}
}

// Contents reads the handoff and the instruction files. With an error, it still returns what could be read.
func (v View) Contents() (Contents, error) {
	file, doc, handoffErr := v.Handoff()
	found := v.collect()
	c, err := v.p.NewContents(file, doc, found.files)
	c.searched, c.LeftOut = found.searched, append(found.leftOut, c.LeftOut...)
	return c, errors.Join(handoffErr, errors.Join(found.errs...), err)
}

// NewContents reads the rails of the given files.
func (p *Project) NewContents(file File, doc *handoff.Document, instructions []File) (Contents, error) {
	c := Contents{Handoff: file, Doc: doc, Instructions: instructions}
	var errs []error
	var nested rails.Set
	for _, f := range instructions {
		if p.Config.Guards.OwnFiles && p.Agent != "" && !f.Shows(p.Agent, 1) {
			continue
		}
		set, err := p.instructionRails(f)
		errs = append(errs, err)
		if f.isOnRequest(set) {
			c.LeftOut = append(c.LeftOut, LeftOut{f.Name, "Cursor applies it only on request"})
			continue
		}
		if f.Global || f.Folder != "" { // neither answers for the project
			set.HasRails, set.HasPermissions = false, false
		}
		for i := range set.Rails {
			set.Rails[i].Folder = f.Folder
		}
		if f.Folder == "" {
			c.Standing = merge(c.Standing, set)
		} else {
			nested = merge(nested, set)
		}
	}
	if doc != nil {
		file.onDisk = file.onDisk && doc.Text() == string(file.Data) // a draft is not
		c.Set, _ = p.railsOf(file, func() (rails.Set, error) { return rails.ReadHandoff(file.Name, doc, p.RailOptions()), nil })
	}
	c.Set = merge(merge(c.Set, c.Standing), nested)
	return c, errors.Join(append(errs, p.confirm(c.Permissions))...)
}

// instructionRails reads an instruction file's rails once, although most files are the same in each view.
func (p *Project) instructionRails(f File) (set rails.Set, err error) {
	version := fileVersion{f.Name, string(f.Data), p.RailOptions()}
	set, isKnown := p.railsRead[version]
	if !isKnown {
		set, err = p.railsOf(f, func() (rails.Set, error) { return rails.Read(f.Name, f.Data, p.RailOptions()) })
		if err == nil {
			p.railsRead[version] = set
		}
	}
	set.Rails = slices.Clone(set.Rails)
	return set, err
}

type fileVersion struct {
	name, text string
	options    rails.Options
}

// railsOf reads a file's rails, through the cache if it is long and as it is on disk.
func (p *Project) railsOf(f File, read func() (rails.Set, error)) (rails.Set, error) {
	const worthKeeping = 1000 // bytes; a shorter file is parsed as fast as the cache is read
	if len(f.Data) < worthKeeping || !f.onDisk || !p.KeepsRails {
		return read()
	}
	type kept struct {
		Of  [sha256.Size]byte
		Set rails.Set
	}
	zone, _ := time.Now().Zone() // of the dates in permissions
	entry := cache.Open(p.Local().Cache(), fmt.Sprint("rails ", f.Path, f.Name, p.Config.Guards.Derived, zone))
	sum := sha256.Sum256(f.Data)
	if known := cache.Load[kept](entry); known.Of == sum {
		return known.Set, nil
	}
	set, err := read()
	if err == nil {
		cache.Save(entry, kept{sum, set})
	}
	return set, err
}

// isOnRequest reports whether the file is a rule of Cursor's that holds neither always nor for some paths.
func (f File) isOnRequest(set rails.Set) bool {
	isCursors := len(f.Readers) == 1 && f.Readers[0].Agent == agents.Cursor.Name
	hasNoPaths := len(set.Rails) > 0 && len(set.Rails[0].Paths) == 0
	return isCursors && hasNoPaths && bytes.Contains(f.Data, []byte("\nalwaysApply: false"))
}

// IsLoaded reports whether an agent has a rail or permission in every context by itself.
// One in a nested file, or for some paths, comes only once the agent has read a file there.
func (c Contents) IsLoaded(agent string, at rails.Place) bool {
	f := c.File(at.File)
	isForSomePaths := func(r rails.Rail) bool { return r.File == at.File && len(r.Paths) > 0 }
	return f.Folder == "" && f.Shows(agent, at.End) && !slices.ContainsFunc(c.Standing.Rails, isForSomePaths)
}

func merge(a, b rails.Set) rails.Set {
	return rails.Set{
		Rails: append(a.Rails, b.Rails...), Permissions: append(a.Permissions, b.Permissions...), Faults: append(a.Faults, b.Faults...),
		HasRails: a.HasRails || b.HasRails, HasPermissions: a.HasPermissions || b.HasPermissions,
	}
}

// File returns the file with a name, or the zero File.
func (c Contents) File(name string) File {
	if i := slices.IndexFunc(c.Instructions, func(f File) bool { return f.Name == name }); i >= 0 {
		return c.Instructions[i]
	}
	if name == c.Handoff.Name {
		return c.Handoff
	}
	return File{}
}

// SharedRailFiles returns the names of the instruction files that hold rails and are not private.
func (c Contents) SharedRailFiles() []string {
	var names []string
	for _, rail := range c.Standing.Rails {
		if !slices.Contains(names, rail.File) && !c.File(rail.File).Private {
			names = append(names, rail.File)
		}
	}
	return names
}

// confirm marks the permissions that have a receipt.
func (p *Project) confirm(permissions []rails.Permission) error {
	if len(permissions) == 0 {
		return nil
	}
	local, err := p.Local().Read()
	for i := range permissions {
		_, permissions[i].Confirmed = local.GrantedAt(permissions[i])
	}
	return err
}

// Watched returns the files and folders that must change, or appear, for the contents to differ.
func (p *Project) Watched(c Contents) []string {
	paths := append(p.ConfigPaths(), p.Local().Path(), p.Handoff)
	for _, folder := range handoffFolders {
		paths = append(paths, filepath.Join(p.Root, folder))
	}
	for _, f := range c.Instructions {
		paths = append(paths, f.Path)
	}
	paths = append(paths, c.searched...)
	slices.Sort(paths)
	return slices.Compact(paths)
}
