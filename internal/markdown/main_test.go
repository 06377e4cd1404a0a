package markdown_test

import (
	"testing"

	"handoff/internal/proptest"
)

func TestMain(m *testing.M) {
	proptest.Seed(1000)
	m.Run()
}
