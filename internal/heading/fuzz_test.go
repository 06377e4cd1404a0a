package heading

import "testing"

func FuzzKind(f *testing.F) {
	for _, seed := range []string{"3. 🚧 Next steps (in order):", "下一步 / Next", "Décisions — 2026-03-04", "**", "Что не сработало"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, title string) {
		if Kind(title) == "" || Label(title) == "" {
			t.Errorf("%q has no kind, not even other", title)
		}
	})
}
