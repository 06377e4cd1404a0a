package hear

import (
	"testing"

	"handoff/internal/proptest"
)

func TestMain(m *testing.M) {
	proptest.Seed(200)
	m.Run()
}
