// Package proptest makes property tests repeatable.
package proptest

import (
	"flag"
	"strconv"
)

// Seed fixes rapid's seed and the number of cases. Call it from TestMain; -rapid.seed picks another seed.
func Seed(checks int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": strconv.Itoa(checks)} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}
