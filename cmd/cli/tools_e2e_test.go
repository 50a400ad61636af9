//go:build e2e

package cli

import "testing"

// With the same cache and flags, Go does not compile its standard library again.
func TestRealTools(t *testing.T) {
	runScripts(t, "../../e2e/tools", "GOCACHE", "GOFLAGS", "CGO_ENABLED")
}
