package hear

import (
	"flag"
	"os"
	"testing"
)

// TestMain fixes the seed of the property tests. -rapid.seed picks another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": "200"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
