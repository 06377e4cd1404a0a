package githook

import (
	"path/filepath"

	"handoff/internal/safefile"
)

const huskyDir = ".husky"

// isHusky reports whether hooksDir is the folder that husky 9 generates.
func isHusky(hooksDir string) bool {
	return filepath.Base(hooksDir) == "_" && (filepath.Base(filepath.Dir(hooksDir)) == huskyDir ||
		safefile.Exists(filepath.Join(hooksDir, "h")) || safefile.Exists(filepath.Join(hooksDir, "husky.sh")))
}

// awaitsHusky reports whether the project uses husky, and this clone has not installed it yet.
func awaitsHusky(root, hooksDir string) bool {
	return safefile.IsDir(filepath.Join(root, huskyDir)) && safefile.Exists(filepath.Join(root, "package.json")) &&
		safefile.RealPath(hooksDir) == safefile.RealPath(filepath.Join(commonDir(root), "hooks"))
}

// planAheadOfHusky plans the hook that git will run once husky has set core.hooksPath.
func planAheadOfHusky(root string) ([]safefile.Edit, []string, error) {
	h, err := readHook(filepath.Join(root, huskyDir, hookName))
	if err != nil {
		return nil, nil, err
	}
	edits, notes, err := inline(root, h, addCheck)
	for i := range edits {
		edits[i].What = "add the check to husky's hook, which takes over once husky is installed"
	}
	return edits, notes, err
}
