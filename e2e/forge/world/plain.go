//go:build !(e2e && unix)

package world

import (
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/githubtest"
)

// Main runs a package's tests.
func Main(m *testing.M) int { return m.Run() }

func withGitea(*testing.T, func(*testing.T, Forge)) {}

func described(*testing.T) func(githubtest.Exchange) error { return nil }
