package project

import (
	"errors"
	"path/filepath"
	"slices"

	"handoff/handoff"
	"handoff/rails"
)

// Contents is all that a view of the project says.
type Contents struct {
	Handoff      File
	Doc          *handoff.Document // nil if there is no handoff
	Instructions []File
	rails.Set    // of the handoff and the instruction files, in that order
	// Standing is the part of Set that the instruction files hold.
	Standing rails.Set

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
	c.searched = found.searched
	return c, errors.Join(handoffErr, errors.Join(found.errs...), err)
}

// NewContents reads the rails of the given files.
func (p *Project) NewContents(file File, doc *handoff.Document, instructions []File) (Contents, error) {
	c := Contents{Handoff: file, Doc: doc, Instructions: instructions}
	var errs []error
	for _, f := range instructions {
		set, err := rails.Read(f.Name, f.Data, p.RailOptions())
		errs = append(errs, err)
		if f.Global { // what one user keeps at home answers for no project
			set.HasRails, set.HasPermissions = false, false
		}
		c.Standing = merge(c.Standing, set)
	}
	if doc != nil {
		c.Set = rails.ReadHandoff(file.Name, doc, p.RailOptions())
	}
	c.Set = merge(c.Set, c.Standing)
	return c, errors.Join(append(errs, p.confirm(c.Permissions))...)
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
