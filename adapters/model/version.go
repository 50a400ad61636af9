package model

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/sandbox"
)

// Version starts an agent's CLI in the sandbox, without a key, and returns the version that it gives. For other
// reviewers it returns "".
func (r *Reviewer) Version(ctx context.Context, box *sandbox.Sandbox) (string, error) {
	if r.needs.install == "" || len(r.config.Command) > 0 {
		return "", nil
	}
	program, err := r.find(r.needs.program, "")
	if err != nil {
		return "", err
	}
	home, err := os.MkdirTemp("", "reviewctl-version-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(home)
	result, err := box.Run(ctx, sandbox.Command{
		Args: []string{program, "--version"}, Env: environment(home, home, filepath.SplitList(os.Getenv("PATH"))),
		Work: home, Mounts: r.config.Mounts, MaxOutput: 1 << 20,
	})
	if err == nil && result.ExitCode != 0 {
		err = exited(result)
	}
	if err != nil {
		return "", fmt.Errorf("%s does not start (%w); install it again with 'npm install -g %s'", program, err, r.needs.install)
	}
	version, _, _ := strings.Cut(strings.TrimSpace(string(result.Stdout)), "\n")
	return version, nil
}
