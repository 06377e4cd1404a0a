package githook

import (
	"bytes"
	"testing"
)

func FuzzLefthook(f *testing.F) {
	for _, seed := range []string{"", "pre-commit:\r", "pre-commit:\r\n  piped: true\r\n", "pre-push:\n  commands:\n    a:\n      run: a", "'pre-commit': # fast\n    commands:\n        a:\n            run: a\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, config []byte) {
		added, err := addToLefthook(config)
		if err != nil || bytes.Contains(config, []byte("handoff")) {
			return
		}
		if restored, err := dropFromLefthook(added); err != nil || !bytes.Equal(restored, config) {
			t.Errorf("%q was restored as %q: %v", config, restored, err)
		}
	})
}
