//go:build e2e && unix

package world

import (
	"os"
	"sync"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/githubtest"
)

var descriptions = sync.OnceValues(func() (*githubtest.Descriptions, error) {
	return githubtest.Load(os.Getenv("REVIEWCTL_TEST_GITHUB_API"))
})

func described(t *testing.T) func(githubtest.Exchange) error {
	d, err := descriptions()
	check(t, err)
	return d.Check
}
