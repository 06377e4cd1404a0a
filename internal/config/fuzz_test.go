package config

import (
	"reflect"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"budget:\n  brief: 900\n", "rules: {secret: off}\nfile: 'a b.md'\n", "%YAML 1.2\n---\n? a\n: !!str |\n b\n", "stale:\n\tdays: [1"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if config, err := Parse(data); err != nil && !reflect.DeepEqual(config, Default()) {
			t.Errorf("a refused file set %+v", config)
		}
	})
}
