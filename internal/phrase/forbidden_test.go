package phrase

import "testing"

func TestABareForceFlagIsBannedButNotGranted(t *testing.T) {
	if got := Forbidden("Never use `--force`."); len(got) != 1 || got[0].Pattern != "git push --force" {
		t.Errorf("the ban: got %+v", got)
	}
	if got := Grants("You can use `--force`."); len(got) > 0 {
		t.Errorf("the permission: got %+v", got)
	}
}
