//go:build e2e && unix

package forge

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The workflows are pointed at a local copy of the action, so that it and their use of it are checked too.
func TestWorkflowsPassActionlint(t *testing.T) {
	dir := t.TempDir()
	workflows := filepath.Join(dir, ".github", "workflows")
	if err := errors.Join(os.MkdirAll(workflows, 0o755), os.Mkdir(filepath.Join(dir, ".git"), 0o755)); err != nil {
		t.Fatal(err)
	}
	targets := map[string]string{"../../action.yml": dir}
	for _, path := range examples(t) {
		if filepath.Base(path) != "gitlab.yml" {
			targets[path] = workflows
		}
	}
	for path, folder := range targets {
		data, err := os.ReadFile(path)
		local := strings.NewReplacer("your-org/reviewctl@v1.0.0", "./", "./.reviewctl-action", "./").Replace(string(data))
		if err := errors.Join(err, os.WriteFile(filepath.Join(folder, filepath.Base(path)), []byte(local), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("REVIEWCTL_TEST_ACTIONLINT"), "actionlint"))
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("actionlint: %v\n%s", err, output)
	}
}
