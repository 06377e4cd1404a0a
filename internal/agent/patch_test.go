package agent

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"handoff/internal/guard"
)

func TestPatchEdits(t *testing.T) {
	f, g := filepath.Join("/p", "f"), filepath.Join("/p", "g")
	update := func(changes ...guard.Change) []guard.Edit { return []guard.Edit{{Path: f, Changes: changes}} }
	for body, want := range map[string][]guard.Edit{
		"*** Add File: f\n+a\n+\n+b\n  *** Delete File: g":             {{Path: f, Content: new("a\n\nb\n")}, {Path: g, Content: new("")}},
		"*** Update File: f\n a\n-b\n+c\n\n d":                         update(guard.Change{Old: "a\nb\n\nd", New: "a\nc\n\nd"}),
		"*** Update File: f\n@@ one\n-a\n@@\n-b\n+c\n*** End of File":  update(guard.Change{Old: "a"}, guard.Change{Old: "b", New: "c"}),
		"*** Update File: f\n@@\n+a":                                   update(guard.Change{New: "\na\n"}),
		"*** Update File: f\n *** Delete File: g\n+*** Delete File: g": update(guard.Change{Old: "*** Delete File: g", New: "*** Delete File: g\n*** Delete File: g"}),
		"*** Update File: f\n*** Move to: g\n@@\n-a\n+b":               {{Path: g}, {Path: f, Content: new("")}},
		"*** Update File: f":                                           update(),
		"*** Move to: g\n-a\n*** Add File:":                            nil,
	} {
		patch := "*** Begin Patch\n" + body + "\n*** End Patch\n+after"
		for _, text := range []string{patch, strings.ReplaceAll(patch, "\n", "\r\n")} {
			if got := patchEdits(text, "/p"); !reflect.DeepEqual(got, want) {
				t.Errorf("%q: got %+v, want %+v", text, got, want)
			}
		}
	}
}

func TestAPatchInAShellCommand(t *testing.T) {
	const patch = " <<'EOF'\n*** Begin Patch\n*** Delete File: f\n*** End Patch\nEOF"
	for command, want := range map[string]string{"apply_patch": "/p/f", "cd sub && apply_patch": "/p/sub/f", "cat > apply_patch": ""} {
		got := ""
		for _, edit := range shellPatchEdits(command+patch, "/p") {
			got += filepath.ToSlash(edit.Path)
		}
		if got != want {
			t.Errorf("%s: edits %q, want %q", command, got, want)
		}
	}
}
