// Package githook plans the edits that install and remove the pre-commit hook,
// beside whatever hook or hook manager is there. It writes nothing.
package githook

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"handoff/internal/safefile"
)

const (
	hookName = "pre-commit"
	// earlierName has no extension, by which Node would choose a loader.
	earlierName = "pre-commit-before-handoff"
	// legacyName is where the pre-commit tool keeps, and runs, a hook it replaced.
	legacyName = "pre-commit.legacy"
)

// Install plans the hook for the worktree at root, whose hooks git looks for in
// hooksDir. It plans nothing if the hook is there. Notes are steps that only the
// user can take.
func Install(root, hooksDir string) (edits []safefile.Edit, notes []string, err error) {
	edits, notes, err = planCurrent(root, hooksDir)
	if err != nil || !awaitsHusky(root, hooksDir) {
		return edits, notes, err
	}
	later, laterNotes, err := planAheadOfHusky(root)
	return append(edits, later...), append(notes, laterNotes...), err
}

// Installed reports whether a commit would run the check now. It is nil where
// only the user's own set-up can tell.
func Installed(root, hooksDir string) (*bool, error) {
	edits, notes, err := planCurrent(root, hooksDir)
	if err != nil || len(edits) == 0 && len(notes) > 0 {
		return nil, err
	}
	return new(len(edits) == 0), nil
}

// planCurrent plans the hook that git runs now.
func planCurrent(root, hooksDir string) (edits []safefile.Edit, notes []string, err error) {
	if !inRepository(root, hooksDir) {
		return nil, []string{manualNote(filepath.Join(hooksDir, hookName), "lies outside this repository and may serve others")}, nil
	}
	h, err := readHook(hookPath(hooksDir))
	if err != nil {
		return nil, nil, err
	}
	if isHusky(hooksDir) {
		// Husky hands the file to sh, whatever its mode and first line.
		return inline(root, h, addCheck)
	}
	if alreadyRuns(root, h) {
		return nil, nil, nil
	}
	if edits, notes, ok := planLefthook(root, h); ok {
		return edits, notes, nil
	}
	if h.generator() == preCommitTool {
		// `pre-commit install` rewrites its own hook, and leaves this one.
		if h, err = readHook(filepath.Join(hooksDir, legacyName)); err != nil {
			return nil, nil, err
		}
	}
	edits, notes, err = planHook(root, h)
	if len(edits) > 0 && h.generator() != "" {
		notes = append(notes, fmt.Sprintf("%s overwrites %s when it is installed again; run `handoff init` after that, or add `%s` to its configuration",
			h.generator(), h.path, command))
	}
	return edits, notes, err
}

func alreadyRuns(root string, h hook) bool {
	if h.generator() == preCommitTool {
		legacy := peek(filepath.Join(filepath.Dir(h.path), legacyName))
		config := peek(filepath.Join(root, ".pre-commit-config.yaml"))
		if runsCheck(legacy) || runsCheck(config) || bytes.Contains(config, []byte("id: handoff-lint")) {
			return true
		}
	}
	return h.executable && runsCheck(h.content)
}

func planHook(root string, h hook) ([]safefile.Edit, []string, error) {
	shell := h.executable && isShell(h.content)
	switch {
	case !h.exists, shell && !h.link:
		return inline(root, h, addCheck)
	case !h.executable || !usesOwnName(h.content):
		return wrap(h)
	case shell:
		// A script that is linked under several names must keep this one.
		return inline(root, h, addGuardedCheck)
	}
	return nil, []string{manualNote(h.path, "is no shell script and depends on its own name")}, nil
}

// inline adds the check to the hook's own text.
func inline(root string, h hook, add func([]byte) ([]byte, error)) ([]safefile.Edit, []string, error) {
	if runsCheck(h.content) {
		return nil, nil, nil
	}
	if !inRepository(root, h.path) || h.link && h.content == nil {
		return nil, []string{manualNote(h.path, "is a link to no file of this repository")}, nil
	}
	edit := safefile.Edit{Path: h.path, Change: add, What: "add the check to the pre-commit hook"}
	if !h.exists {
		edit.Executable, edit.What = true, "create the pre-commit hook"
	}
	return []safefile.Edit{edit}, nil, nil
}

// wrap moves the hook aside for one that calls it. A hook that was switched off
// stays so.
func wrap(h hook) ([]safefile.Edit, []string, error) {
	earlier := filepath.Join(filepath.Dir(h.path), earlierName)
	if safefile.Exists(earlier) {
		return nil, nil, fmt.Errorf("%s is left from an earlier installation; move or delete it and try again", earlier)
	}
	create := func(old []byte) ([]byte, error) {
		if old != nil {
			return nil, fmt.Errorf("%s is still in place; rename it to %s and try again", h.path, earlierName)
		}
		return wrapper(), nil
	}
	return []safefile.Edit{
		move(h.path, earlier, "keep the earlier hook as "+earlierName),
		{Path: h.path, Change: create, Executable: true, What: "create a pre-commit hook that also runs the earlier one"},
	}, nil, nil
}

func move(from, to, what string) safefile.Edit {
	return safefile.Edit{Path: from, MoveTo: to, What: what, Change: func(old []byte) ([]byte, error) { return old, nil }}
}

func manualNote(path, reason string) string {
	return fmt.Sprintf("%s %s, so it is unchanged; to check commits, have it run `%s` and fail on exit status 1", path, reason, command)
}

// Remove plans the edits that undo [Install]. Lines added since then stay.
func Remove(root, hooksDir string) ([]safefile.Edit, error) {
	edits := removeFromLefthook(root)
	// Husky may have taken over, or left, since the installation.
	paths := []string{hookPath(hooksDir), filepath.Join(hooksDir, legacyName), filepath.Join(root, huskyDir, hookName)}
	if common := commonDir(root); common != "" {
		paths = append(paths, filepath.Join(common, "hooks", hookName))
	}
	var seen []string
	for _, path := range paths {
		if slices.Contains(seen, safefile.RealPath(path)) || !inRepository(root, path) {
			continue
		}
		seen = append(seen, safefile.RealPath(path))
		h, err := readHook(path)
		if err != nil {
			return nil, err
		}
		edits = append(edits, planRemoval(h)...)
	}
	return edits, nil
}

func planRemoval(h hook) []safefile.Edit {
	if !slices.ContainsFunc(splitLines(h.content), isOurs) {
		return nil
	}
	edit := safefile.Edit{Path: h.path, Change: removeCheck, What: "remove the check from the pre-commit hook"}
	if !isUntouched(h.content) {
		return []safefile.Edit{edit}
	}
	edit.What = "remove the pre-commit hook"
	if earlier := filepath.Join(filepath.Dir(h.path), earlierName); isWrapper(h.content) && safefile.Exists(earlier) {
		return []safefile.Edit{edit, move(earlier, h.path, "put the earlier hook back")}
	}
	return []safefile.Edit{edit}
}
